package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import org.rdmascope.cli.terminal.Console;

/** The outcome of a command line, run in the test's own process. */
record Run(int status, String out, String err) {
    static Run of(Object... arguments) {
        return withInput(new byte[0], arguments);
    }

    static Run withInput(byte[] input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        Console console = new Console(new ByteArrayInputStream(input), out, new PrintWriter(err, true), false);
        int status = Main.run(console, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString());
    }

    List<String> lines() {
        return out.lines().toList();
    }
}
