package org.rdmascope.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rdmascope.source.TemporaryFolder;

/** Makes private temporary files. Where open files can be unlinked, not even a killed process leaves them behind. */
public record Scratch(Path parent) {
    /** In the system's temporary folder. */
    public static Scratch standard() {
        return new Scratch(TemporaryFolder.path());
    }

    public NumberLog numbers() throws IOException {
        return new NumberLog(file());
    }

    public RecordLog records() throws IOException {
        return new RecordLog(file(), numbers());
    }

    public TemporaryCapture capture() throws IOException {
        return new TemporaryCapture(file());
    }

    private ScratchFile file() throws IOException {
        try {
            Path folder = Files.createTempDirectory(parent, "rdmascope-");
            Path path = folder.resolve("log");
            try {
                return new ScratchFile(path);
            } finally {
                if (!path.toFile().delete() || !folder.toFile().delete()) {
                    folder.toFile().deleteOnExit();
                    path.toFile().deleteOnExit();
                }
            }
        } catch (IOException e) {
            throw PacketStore.noRoom(parent, e);
        }
    }
}
