package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rdmascope.testing.Samples;

/** Nothing that scripts written for the last release rely on may go away. {@code testing/release/README.md} has the details. */
class ReleaseTest {
    private static final Path LIST = Samples.ROOT.resolve("testing/release/surface.txt");

    @Test
    void everythingReleasedIsStillThere() throws IOException {
        String release = System.getProperty("rdmascope.release");
        if (release != null) {
            Files.write(LIST, ReleasedSurface.of(words -> outside(release, words)));
        }
        List<String> gone = new ArrayList<>(Files.readAllLines(LIST));
        assertThat(gone).isNotEmpty();
        gone.removeAll(ReleasedSurface.of(words -> Run.of(words.toArray())));
        assertThat(gone).as("released, and now gone or changed").isEmpty();
    }

    private static Run outside(String program, List<String> words) {
        try {
            Process process = new ProcessBuilder(
                            Stream.concat(Stream.of(program), words.stream()).toList())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Run(process.onExit().join().exitValue(), out, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
