package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Side;
import org.rdmascope.model.Verdict;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;
import org.rdmascope.text.Words;

/** What the default report promises, on every capture of the project. */
class ShortReportTest {
    private static final int SCREEN = 25;
    private static final int HEALTHY = 16;
    private static final int MARGIN = 16;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS").withZone(ZoneOffset.UTC);

    static Stream<Path> captures() throws IOException {
        try (Stream<Path> incidents = Files.list(Samples.incident("any").getParent())) {
            return Stream.of(Samples.all().stream(), Samples.compressed().stream(), incidents.sorted())
                    .flatMap(files -> files)
                    .filter(file -> file.toString().contains(".pcap"))
                    .toList()
                    .stream();
        }
    }

    private static String joined(List<String> lines) {
        return String.join(" ", lines).replaceAll(" +", " ");
    }

    @ParameterizedTest
    @MethodSource("captures")
    void theFirstScreenSaysItAllAndOnce(Path capture) {
        Verdict verdict = Trace.of(capture).analyse().verdict;
        List<String> lines = Run.of("analyze", capture).lines();
        String screen = joined(lines.subList(0, Math.min(SCREEN, lines.size())));
        assertThat(screen).containsOnlyOnce(verdict.headline());
        Stream.concat(verdict.reasons().stream(), verdict.unchecked().stream())
                .forEach(doubt -> assertThat(joined(lines)).containsOnlyOnce(doubt));
        assertThat(sentences(lines)).doesNotHaveDuplicates();
        Finding fault = verdict.finding();
        if (verdict.kind() == Verdict.Kind.CLEAN) {
            assertThat(lines).hasSizeLessThanOrEqualTo(HEALTHY);
        } else if (fault != null) {
            assertThat(joined(lines)).containsOnlyOnce(fault.summary());
            assertThat(lines)
                    .anyMatch(line -> line.startsWith(
                            fault.severity() + "  " + fault.rule().id()));
            assertThat(screen)
                    .containsPattern("When (from )?\\d\\d:\\d\\d:\\d\\d\\.\\d{3} .*UTC, .*s into the capture")
                    .containsPattern("Evidence frames? \\d")
                    .contains(
                            fault.atFault() == null
                                    ? "At fault the capture does not show who"
                                    : fault.atFault().toString(),
                            "At fault ",
                            "Next " + fault.advice());
            if (fault.applicationError() != null) {
                assertThat(screen).contains("Seen as " + fault.applicationError());
            }
        }
    }

    /** Those of five words or more, from the lines as they were before they were wrapped. */
    private static List<String> sentences(List<String> lines) {
        List<String> texts = new ArrayList<>();
        for (String line : lines) {
            boolean isLabelled = line.matches("  [A-Z].{12} \\S.*");
            if (line.startsWith(" ".repeat(MARGIN)) && !line.strip().matches("(ERROR|WARNING|INFO) .*")) {
                texts.add(texts.remove(texts.size() - 1) + " " + line.strip());
            } else if (!line.startsWith("  At fault")) {
                texts.add(isLabelled ? line.substring(MARGIN) : line.strip());
            }
        }
        return texts.stream()
                .flatMap(Pattern.compile("\\.( |$)")::splitAsStream)
                .filter(sentence -> sentence.split(" +", -1).length >= 5 && !sentence.matches("(ERROR|WARNING) .*"))
                .toList();
    }

    @Test
    void theTimeIsTheFindingsOwn() {
        Path capture = Samples.named("rxe-peer-gone");
        Trace trace = Trace.of(capture);
        long began = trace.analyse().verdict.finding().span().from();
        assertThat(Run.of("analyze", capture).out())
                .contains(
                        Instant.ofEpochSecond(0, began).toString().substring(0, 10),
                        "from " + TIME.format(Instant.ofEpochSecond(0, began)),
                        Words.duration(began - trace.frames().get(0).time) + " into the capture");
    }

    @Test
    void aHungDiskHasItsConsequencesBelowItAndNoFigureOfTheVerdictAgain() {
        Path capture = Samples.incident("siw-nvme-hung-disk");
        String headline = Trace.of(capture).analyse().verdict.headline();
        String report = joined(Run.of("analyze", capture).lines());
        String below = report.substring(report.indexOf(headline) + headline.length());
        assertThat(below)
                .containsSubsequence("command-incomplete", "Next", "Led to", "session-interrupted")
                .doesNotContain(Pattern.compile("[\\d.]+ m?s\\b")
                        .matcher(headline)
                        .results()
                        .map(MatchResult::group)
                        .map(figure -> " " + figure)
                        .toArray(String[]::new));
    }

    @Test
    void likeFindingsFoldAndUnlikeOnesDoNot() {
        Trace trace = new Trace();
        for (int i = 0; i < 7; i++) {
            RoceDialogue roce = new RoceDialogue(trace, 1, 2, 0x100 + i, 0x200 + i)
                    .connect(7471, 4, Dialogue.NOTHING, Dialogue.NOTHING);
            roce.write(Side.ACTIVE, 0x1501, 0, new byte[8]);
            roce.requestRead(Side.ACTIVE, 0x9900 + i, 0, 8);
            roce.refuseAccess(Side.PASSIVE);
        }
        assertThat(Run.withInput(trace.pcap(), "analyze", "-").out())
                .containsOnlyOnce("remote-access-error")
                .contains("ERROR  remote-access-error x7, connection 1 and 6 more")
                .containsOnlyOnce("  Connection ");
        assertThat(Run.of("analyze", Samples.incident("siw-iser-bad-sectors")).out())
                .contains("READ(10)", "WRITE(10)");
    }

    @Test
    void theDetailsKeepTheOpeningAndAddTheRest() {
        Path capture = Samples.incident("siw-nfs-restart");
        String[] sections = {"Meaning", "Session (rpc)", "Read depth ", "Slowest", "What was checked"};
        assertThat(Run.of("analyze", capture).out()).doesNotContain(sections);
        assertThat(Run.of("analyze", capture, "--details").out())
                .containsSubsequence("Verdict", "When", "At fault", "Evidence", "Next", "caused by")
                .containsSubsequence(sections);
    }

    @Test
    void anOpenVerdictSaysHowToGetABetterCapture() {
        byte[] whole = Trace.sample("rxe-nvme").pcap();
        byte[] cut = Arrays.copyOf(whole, whole.length - 20);
        assertThat(Run.withInput(cut, "analyze", "-").out())
                .containsSubsequence("inconclusive", "INFO  capture-damaged", "Next", "Copy the file again");
    }
}
