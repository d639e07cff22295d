package org.rdmascope.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** The three standard streams, so that tests can run a command in their own process. {@code out} is not buffered. */
public record Console(InputStream in, OutputStream out, PrintWriter err, boolean isTerminal, StatusLine status) {
    public Console(InputStream in, OutputStream out, PrintWriter err, boolean isTerminal) {
        this(in, out, err, isTerminal, new StatusLine(err, false));
    }

    public static Console system() {
        PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
        StatusLine status = new StatusLine(err, errorGoesToTerminal());
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new StandardOutput(status),
                err,
                Boolean.getBoolean("rdmascope.terminal"),
                status);
    }

    /** Java has no way to ask, but Linux says which device the descriptor names. */
    private static boolean errorGoesToTerminal() {
        try {
            String device = new File("/proc/self/fd/2").getCanonicalPath();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException e) {
            return false;
        }
    }

    /**
     * Whether printing throws {@link StandardOutput.Closed} once the reader has gone. At first it does not: the text is
     * dropped, and the command goes on to write its files and to give its status.
     */
    public void endWithReader(boolean ends) {
        if (out instanceof StandardOutput standard) {
            standard.endWithReader(ends);
        }
    }

    public void print(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    public void complain(String message) {
        status.clear();
        err.println("rdmascope: " + message);
    }
}
