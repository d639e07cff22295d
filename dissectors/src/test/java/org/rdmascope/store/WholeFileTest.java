package org.rdmascope.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.source.file.OutputKind;

class WholeFileTest {
    @Test
    void aFailureLeavesTheOldFileAndNothingElse(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("kept"), "before");
        IOException failure = assertThrows(
                IOException.class,
                () -> WholeFile.write(file, OutputKind.TEXT_OR_TABLE, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }));
        assertEquals("cannot write " + file + ": No space left on device", failure.getMessage());
        assertThat(file).hasContent("before");
        assertThat(folder.toFile().list()).containsExactly("kept");
    }
}
