package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.testing.Trace.MILLISECOND;
import static org.rdmascope.testing.Trace.SECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.Finding;
import org.rdmascope.testing.Fabric;
import org.rdmascope.testing.Trace;

/** Findings that are announced seconds after their frames, on a link where others keep talking. */
class RecordCommandTest {
    @TempDir
    Path folder;

    static Stream<Arguments> lateFindings() {
        return Stream.of(Arguments.of("pfc-storm", storm()), Arguments.of("no-response", deadTarget()));
    }

    private static Fabric busyLink() {
        Fabric fabric = new Fabric();
        fabric.flow(8, 9).steady(7000, 1024, 2 * MILLISECOND);
        return fabric;
    }

    private static Trace storm() {
        Fabric fabric = new Fabric();
        fabric.flow(1, 2).steady(100, 1024, 100 * Fabric.MICROSECOND);
        fabric.keepPaused(2, 10 * MILLISECOND, 500 * MILLISECOND, MILLISECOND / 2);
        Fabric.Flow others = fabric.flow(8, 9);
        others.roce.trafficClass.replaceAll((side, was) -> 0);
        others.steady(7000, 1024, 2 * MILLISECOND);
        return fabric.trace();
    }

    private static Trace deadTarget() {
        Fabric fabric = busyLink();
        Fabric.Flow flow = fabric.flow(1, 2).steady(20, 64, MILLISECOND);
        int psn = flow.roce.psn.get(ACTIVE);
        for (int attempt = 0; attempt < 8; attempt++) {
            flow.at(SECOND + 67 * MILLISECOND * attempt).roce.psn.put(ACTIVE, psn);
            flow.roce.write(ACTIVE, 0x1234, 0, new byte[64]);
        }
        return fabric.trace();
    }

    private Run record(Trace trace, String id, double megabytes) throws IOException {
        Path capture = Files.write(folder.resolve("whole.pcap"), trace.pcap());
        return Run.of("record", capture, "--on", id, "--keep", megabytes, "-w", folder.resolve("saved.pcapng"));
    }

    private static List<Long> timesOf(Trace trace, String id) {
        Finding finding = trace.analyse().alarms().stream()
                .filter(alarm -> alarm.rule().id().equals(id))
                .findFirst()
                .orElseThrow();
        return finding.frames().stream()
                .map(frame -> trace.frames().get((int) (frame - 1)).time)
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("lateFindings")
    void theFileGivesTheFindingThoughItsFramesHadLeftTheRing(String id, Trace trace) throws IOException {
        Run run = record(trace, id, 1);
        assertThat(run.out()).contains(" for " + id + ": ").doesNotContain("--keep");
        Trace saved = Trace.of(folder.resolve("saved.pcapng"));
        assertThat(timesOf(saved, id)).isEqualTo(timesOf(trace, id));
        assertThat(saved.analyse().alarms()).hasSameSizeAs(trace.analyse().alarms());
        assertThat(Files.size(folder.resolve("saved.pcapng"))).isLessThan(3_000_000);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("lateFindings")
    void aRingThatIsTooSmallIsSaidToBe(String id, Trace trace) throws IOException {
        Run run = record(trace, id, 0.001);
        assertThat(run.out())
                .containsPattern("too small for frames? "
                        + trace.analyse().verdict.finding().firstFrame() + "\\b")
                .contains("raise --keep")
                .doesNotContain(" for " + id);
        assertThat(Trace.of(folder.resolve("saved.pcapng")).frames())
                .extracting(frame -> frame.time)
                .doesNotContain(timesOf(trace, id).get(0));
    }
}
