package org.rdmascope.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Connections that end with no sign on the wire are let go. All traffic is synthetic. */
class StillnessTest {
    private static final byte[] DATA = new byte[8];
    private static final int TIME_TO_LIVE = Trace.IP + 8;
    private static final long MINUTE = 60 * Trace.SECOND;

    private final Bus results = new Bus();
    private final List<ConnectionResult> closed = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Engine engine = new Engine(
            Options.DEFAULT, results.on(ConnectionResult.class, closed::add).on(Finding.class, findings::add), null);
    private long now;
    private int routers;
    private final Trace trace = new Trace(
            frame -> {
                now = frame.time;
                frame.bytes[TIME_TO_LIVE] = (byte) (64 - routers);
                engine.accept(frame);
            },
            5_000);

    private RoceDialogue dialogue(int number) {
        RoceDialogue link = new RoceDialogue(trace, 1, 2, 0x100 + number, 0x10_0000 + number);
        link.psn.put(Side.ACTIVE, 1000 * number);
        return link;
    }

    private static void write(RoceDialogue link) {
        link.write(Side.ACTIVE, 0x11, 0x1000, DATA);
    }

    private void idle(int minutes) {
        for (int i = 0; i < minutes; i++) {
            trace.pause(MINUTE);
            now += MINUTE;
            engine.idle(now);
        }
    }

    @Test
    void oneThatGaveUpIsClosedAndItsFindingEndsWhileAnIdleOneStays() {
        RoceDialogue healthy = dialogue(0);
        healthy.connect(4);
        write(healthy);
        RoceDialogue dying = dialogue(1);
        dying.connect(4);
        write(dying);
        dying.acknowledging = false;
        int psn = dying.psn.get(Side.ACTIVE);
        for (int i = 0; i < 8; i++) {
            dying.psn.put(Side.ACTIVE, psn);
            write(dying);
            trace.pause(70 * Trace.MILLISECOND);
        }
        idle(9);
        assertThat(closed).isEmpty();
        idle(24 * 60);
        assertThat(closed).extracting(ConnectionResult::state).containsExactly(ConnectionState.FAILED);
        assertThat(findings).extracting(Finding::rule).containsExactly(DeliveryRule.NO_RESPONSE);
        write(healthy);
        engine.finish(OptionalLong.empty());
        assertThat(closed).hasSize(2);
        assertThat(findings).hasSize(1);
    }

    @Test
    void onlyTheSurplusOfThoseWithNoSetupIsClosedAndOneThatWasOnlyIdleRaisesNothing() {
        List<RoceDialogue> all =
                IntStream.range(0, 1030).mapToObj(this::dialogue).toList();
        all.forEach(StillnessTest::write);
        write(all.get(0));
        idle(55);
        assertThat(closed).isEmpty();
        idle(30);
        assertThat(closed).extracting(ConnectionResult::id).containsExactly(2, 3, 4, 5, 6, 7);
        all.forEach(StillnessTest::write);
        engine.finish(OptionalLong.empty());
        assertThat(closed).hasSize(1036);
        assertThat(findings).allMatch(finding -> finding.severity() == Severity.INFO);
    }

    @Test
    void aNoteEndsWhenItHasNotComeAgainForLong() {
        RoceDialogue link = dialogue(0);
        link.connect(4);
        IntStream.range(0, 5).forEach(unused -> write(link));
        routers = 1;
        IntStream.range(0, 5).forEach(unused -> write(link));
        idle(29);
        assertThat(findings).isEmpty();
        idle(3);
        assertThat(findings).extracting(Finding::rule).containsOnly(ChangeRule.HEADER_CHANGED);
    }

    static List<Path> samples() {
        return Samples.all();
    }

    /** Each alarm with its cause, then each connection's state, after the link has been silent for so long. */
    private static List<String> afterSilence(Path capture, int minutes) {
        StillnessTest run = new StillnessTest();
        List<Frame> frames = Trace.of(capture).frames();
        frames.forEach(run.engine::accept);
        run.now = frames.stream().mapToLong(frame -> frame.time).max().orElse(0);
        run.idle(minutes);
        run.engine.watchedUntil(run.now);
        run.engine.finish(OptionalLong.empty());
        return Stream.concat(
                        run.findings.stream()
                                .filter(finding -> finding.severity() != Severity.INFO)
                                .map(finding -> finding.rule().id() + " from "
                                        + (finding.cause() == null
                                                ? "nothing"
                                                : finding.cause().rule().id()))
                                .distinct()
                                .sorted(),
                        run.closed.stream()
                                .map(connection -> connection.id() + " " + connection.state())
                                .sorted())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void whatIsLetGoInHoursOfSilenceChangesNoDiagnosis(Path capture) {
        assertThat(afterSilence(capture, 200)).isEqualTo(afterSilence(capture, 8));
    }
}
