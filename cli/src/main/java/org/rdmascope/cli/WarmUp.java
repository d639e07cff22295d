package org.rdmascope.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Arrays;
import org.rdmascope.cli.terminal.Console;

/**
 * Runs the common commands, so that the launcher can archive the classes that they load. The arguments are a folder to
 * export to, and then the captures.
 */
public final class WarmUp {
    private WarmUp() {}

    public static void main(String[] arguments) {
        Console console = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintWriter(Writer.nullWriter()),
                false);
        Parser.configure();
        Preloader preloader = new Preloader(true);
        preloader.start();
        preloader.await();
        Main.run(console, "export", arguments[1], "-o", arguments[0]);
        for (String capture : Arrays.copyOfRange(arguments, 1, arguments.length)) {
            Main.run(console, "analyze", capture);
            Main.run(console, "analyze", capture, "--details");
            Main.run(console, "connections", capture, "--format", "json");
            Main.run(console, "io", capture);
            Main.run(console, "operations", capture, "--format", "csv");
            Main.run(console, "-r", capture);
            Main.run(console, "-r", capture, "-V", "-2", "-c", "20");
            Main.run(
                    console, "-r", capture, "-Y", "ip.ttl > 0 and ip.proto in {6, 17}", "-T", "fields", "-e", "ip.src");
        }
    }
}
