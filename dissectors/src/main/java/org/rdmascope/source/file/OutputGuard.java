package org.rdmascope.source.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Keeps outputs from destroying captures. A front end asks before it starts any work. */
public final class OutputGuard {
    private static final Path STANDARD_INPUT = Path.of("/dev/stdin");
    private static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

    private OutputGuard() {}

    /** Throws if the file is an input, or a capture that an output of another kind would replace. */
    public static void check(Path file, OutputKind kind, List<Path> inputs) throws IOException {
        refuseInput(file, inputs);
        try {
            refuseOtherKind(file, kind);
        } catch (IOException e) {
            throw FileErrors.cannotWrite(file, e);
        }
    }

    /** Throws if the shell has pointed standard output at an input. */
    public static void checkStandardOutput(List<Path> inputs) throws IOException {
        refuseInput(STANDARD_OUTPUT, inputs);
    }

    /** Whether the file is one of these or standard input, under any name. */
    public static boolean isInput(Path file, List<Path> inputs) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        for (Path input : inputs) {
            if (isSame(file, input)) {
                return true;
            }
        }
        return isSame(file, STANDARD_INPUT);
    }

    private static boolean isSame(Path file, Path other) throws IOException {
        return Files.exists(other) && Files.isSameFile(file, other);
    }

    private static void refuseInput(Path file, List<Path> inputs) throws IOException {
        if (isInput(file, inputs)) {
            throw new IOException("will not write " + file + ": it is the capture being read");
        }
    }

    static void refuseOtherKind(Path file, OutputKind kind) throws IOException {
        if (!kind.isCapture() && Captures.isCapture(file)) {
            throw new IOException("it is a capture, and would be lost; choose another name");
        }
    }
}
