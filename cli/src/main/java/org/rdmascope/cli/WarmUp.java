package org.rdmascope.cli;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.engine.Engine;
import org.rdmascope.wire.gen.Fields;

/**
 * Runs the common commands, so that the launcher can archive the classes that they load. The arguments are a folder to
 * export to, and then the captures.
 */
public final class WarmUp {
    private WarmUp() {}

    public static void main(String[] arguments) throws IOException, URISyntaxException, ClassNotFoundException {
        Console console = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintWriter(Writer.nullWriter()),
                false);
        Parser.configure();
        Preloader preloader = new Preloader(true);
        preloader.start();
        preloader.await();
        for (Class<?> module : List.of(Main.class, Engine.class, Fields.class)) {
            loadAllBeside(module);
        }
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

    /** A capture with a fault needs classes that no sample here does, and the first that is not archived has every jar opened. */
    private static void loadAllBeside(Class<?> member) throws IOException, URISyntaxException, ClassNotFoundException {
        URI location =
                member.getProtectionDomain().getCodeSource().getLocation().toURI();
        try (JarFile jar = new JarFile(new File(location))) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().startsWith("org/") && entry.getName().endsWith(".class")) {
                    String name = entry.getName().replace(".class", "").replace('/', '.');
                    Class.forName(name, false, member.getClassLoader());
                }
            }
        }
    }
}
