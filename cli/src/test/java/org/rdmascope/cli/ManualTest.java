package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.testing.Samples;

/** The walks of the manual are run, and must print what it quotes. */
class ManualTest {
    private static final Pattern STEP =
            Pattern.compile("^    \\./rdmascope (.*)\\n(?:\\n```text\\n((?s:.*?))```)?", Pattern.MULTILINE);

    @Test
    void everyWalkPrintsWhatItQuotes(@TempDir Path folder) throws IOException {
        List<MatchResult> steps = STEP.matcher(Files.readString(Samples.ROOT.resolve("docs/problems.md")))
                .results()
                .toList();
        assertThat(steps).hasSizeGreaterThan(10);
        for (MatchResult step : steps) {
            Run run = Run.of(Stream.of(step.group(1).split(" ", -1))
                    .map(word -> word.contains("captures/")
                            ? Samples.ROOT.resolve(word)
                            : word.endsWith(".pcapng") ? folder.resolve(word) : word)
                    .toArray());
            assertThat(run.status()).as(step.group(1)).isZero();
            assertThat(run.out())
                    .as(step.group(1))
                    .isNotBlank()
                    .contains(Objects.requireNonNullElse(step.group(2), ""));
        }
    }
}
