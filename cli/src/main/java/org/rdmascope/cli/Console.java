package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** The three standard streams, so that tests can run a command in their own process. {@code out} is not buffered. */
record Console(InputStream in, OutputStream out, PrintWriter err, boolean isTerminal) {
    static Console system() {
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new StandardOutput(),
                new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
                Boolean.getBoolean("rdmascope.terminal"));
    }

    void print(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    void complain(String message) {
        err.println("rdmascope: " + message);
    }
}
