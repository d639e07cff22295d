package org.rdmascope.taps;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.engine.Options;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.rule.TapRule;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Files as tcpdump -C and -G write them, under names that say nothing of their order. */
class ConsecutiveFilesTest {
    private static CaptureFile file(String name, Trace trace) {
        byte[] bytes = trace.pcap();
        return new CaptureFile(name, () -> new ByteArrayInputStream(bytes));
    }

    private static Outcome together(CaptureFile... files) throws IOException {
        Outcome outcome = new Outcome();
        try (FrameSource source = CaptureSet.together(List.of(files), Set.of())) {
            outcome.engine(Options.DEFAULT, null).run(source);
        }
        return outcome;
    }

    private static List<String> said(Outcome outcome) {
        return outcome.findings.stream()
                .map(finding -> finding.rule().id() + " " + finding.count())
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rxe-peer-gone", "rxe-rnr-exhausted", "rxe-loss-before-tap", "siw-loss-before-tap"})
    void aCutAnywhereChangesNoFinding(String name) throws IOException {
        Trace whole = Trace.sample(name);
        List<String> expected = said(whole.analyse());
        assertThat(expected).isNotEmpty();
        for (long cut = 1; cut < whole.last(); cut += 1 + whole.last() / 60) {
            long last = cut;
            Outcome split = together(
                    file("a", whole.keeping(number -> number > last)),
                    file("b", whole.keeping(number -> number <= last)));
            assertThat(said(split)).as("cut after %d", cut).isEqualTo(expected);
            assertThat(split.hops).isEmpty();
        }
    }

    @Test
    void twoTapsOfSeveralFilesEachAreTwoTaps() throws IOException {
        Trace client = Trace.of(Samples.ROOT.resolve("testing/captures/paths/rxe-path-drop.client.pcap.gz"));
        Trace server = Trace.of(Samples.ROOT.resolve("testing/captures/paths/rxe-path-drop.server.pcap.gz"));
        Outcome split = together(
                file("server1", server.keeping(number -> number > 90)),
                file("client", client.keeping(number -> number <= 60)),
                file("server", server.keeping(number -> number <= 90)),
                file("client1", client.keeping(number -> number > 60)));
        assertThat(split.hops).extracting(PathHop::upstream).containsExactlyInAnyOrder("client", "server");
        assertThat(split.only(TapRule.LOST_BETWEEN_TAPS).places())
                .extracting(place -> place.file() + ":" + place.frameInFile())
                .containsExactly("client:13", "client:28", "client:48", "client1:10", "client1:111");
    }
}
