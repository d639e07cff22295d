package org.rdmascope.source;

import java.nio.file.Path;

/** Where spools and indexes go. Java itself ignores TMPDIR. */
public final class TemporaryFolder {
    private TemporaryFolder() {}

    public static Path path() {
        String chosen = System.getenv("TMPDIR");
        return Path.of(chosen == null || chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen);
    }
}
