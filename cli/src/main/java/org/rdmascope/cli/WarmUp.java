package org.rdmascope.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import org.rdmascope.cli.terminal.Console;

/** Runs the common commands on the given captures, so that the launcher can archive the classes that they load. */
public final class WarmUp {
    private WarmUp() {}

    public static void main(String[] captures) {
        Console console = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintWriter(Writer.nullWriter()),
                false);
        Main.configureParser();
        for (String capture : captures) {
            Main.run(console, "analyze", capture);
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
