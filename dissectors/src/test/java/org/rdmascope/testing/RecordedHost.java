package org.rdmascope.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.UnaryOperator;

/** Programs that stand in for a host's own. */
public final class RecordedHost {
    public static final Path FOLDER =
            Samples.ROOT.resolve("testing/captures/live").toAbsolutePath().normalize();

    private RecordedHost() {}

    /** An {@code rdma} that prints what the real one printed on a host such as {@code rxe.client}. */
    public static Path rdma(Path folder, String host) throws IOException {
        return rdma(folder, host, UnaryOperator.identity());
    }

    public static Path rdma(Path folder, String host, UnaryOperator<String> change) throws IOException {
        String recorded = Files.readString(FOLDER.resolve(host + ".resources.txt"));
        Path rdma = program(folder, "rdma", "grep -a -A1 -Fx \"\\$ rdma $*\" \"$0.txt\" | tail -n 1");
        Files.writeString(folder.resolve("rdma.txt"), change.apply(recorded));
        return rdma;
    }

    public static Path program(Path folder, String name, String script) throws IOException {
        Path file = Files.writeString(Files.createDirectories(folder).resolve(name), "#!/bin/sh\n" + script + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
