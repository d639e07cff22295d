package org.rdmascope.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.testing.Trace.MILLISECOND;
import static org.rdmascope.testing.Trace.SECOND;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.taps.CaptureSet;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/** Changes to a faulty capture that must not change its diagnosis. */
class InvarianceTest {
    private static final int DELETIONS = Integer.getInteger("rdmascope.tries", 20);

    private record Alarm(String id, Severity severity, String cause) {}

    static Stream<Fault> faults() {
        return Fault.all();
    }

    private static Set<Alarm> alarms(Outcome outcome) {
        return outcome.alarms().stream()
                .map(alarm -> new Alarm(
                        alarm.rule().id(),
                        alarm.severity(),
                        alarm.causedBy() == null ? "" : alarm.causedBy().id()))
                .collect(Collectors.toSet());
    }

    /** With 200 acknowledged WRITEs between two other hosts, evenly spread. */
    private static Trace withOthers(Trace trace, long from, long to) {
        long step = Math.max((to - from) / 200, 2);
        List<Frame> others = new ArrayList<>();
        RoceDialogue roce = new RoceDialogue(new Trace(others::add, 0), 201, 202, 0x7701, 0x7702);
        for (int write = 0; write < 200; write++) {
            roce.write(Side.ACTIVE, 0x7701, 0, new byte[64]);
            others.get(2 * write).time = from + write * step;
            others.get(2 * write + 1).time = from + write * step + Math.min(step / 2, 20_000);
        }
        return trace.mergedWith(others);
    }

    private static Trace followedByOthers(Trace trace, long nanos) {
        return withOthers(trace, trace.lastTime() + MILLISECOND, trace.lastTime() + nanos);
    }

    /** In the scenarios that are left out, a frame that no finding lists is the only evidence, such as a lost packet's first copy. */
    static Stream<Fault> faultsWithEvidenceToSpare() {
        return Fault.except(
                Fault.all(),
                "connect-rejected: nothing listened",
                "mpa-violation: first FPDU",
                "read-depth-exceeded:",
                "key-used-after-completion:",
                "key-wrong-direction:",
                "invalidation-not-agreed:",
                "packet-loss: ROCEV2 after a time-out",
                "packet-loss: IWARP after a time-out",
                "ce-without-cnp:",
                "unexplained: unanswered",
                "needless-retransmission: lost or held up",
                "receive-window-limited:");
    }

    @ParameterizedTest
    @MethodSource("faultsWithEvidenceToSpare")
    void aMissedFrameDoesNotMakeItClean(Fault fault) {
        Trace trace = fault.trace();
        Set<Long> evidence = Fault.evidence(trace.analyse());
        List<Long> others = new ArrayList<>(LongStream.rangeClosed(1, trace.last())
                .filter(frame -> !evidence.contains(frame))
                .boxed()
                .toList());
        Collections.shuffle(others, fault.random());
        assertThat(others.stream()
                        .limit(DELETIONS)
                        .filter(frame -> trace.without(frame).analyse().verdict.kind() == Verdict.Kind.CLEAN))
                .as("frames without which it is clean")
                .isEmpty();
    }

    private static CaptureFile file(String name, Trace trace) {
        byte[] bytes = trace.pcap();
        return new CaptureFile(name, () -> new ByteArrayInputStream(bytes));
    }

    /** Two files that hold only repeats of one set-up are taken for two taps. */
    static Stream<Fault> faultsToSplit() {
        return Fault.except(Fault.all(), "reply-unconfirmed: the replies do not reach it");
    }

    @ParameterizedTest
    @MethodSource("faultsToSplit")
    void twoConsecutiveFilesGiveTheSameAlarms(Fault fault) throws IOException {
        Trace trace = fault.trace();
        Outcome whole = trace.analyse();
        Random random = fault.random();
        List<Long> evidence = new ArrayList<>(Fault.evidence(whole));
        Collections.shuffle(evidence, random);
        for (long cut : Stream.concat(
                        Stream.of(1 + random.nextLong(trace.last())),
                        evidence.stream().limit(2))
                .toList()) {
            Outcome split = new Outcome();
            try (FrameSource source = CaptureSet.together(
                    List.of(
                            file("x.pcap", trace.keeping(frame -> frame <= cut)),
                            file("x.pcap1", trace.keeping(frame -> frame > cut))),
                    Set.of())) {
                split.engine(Options.DEFAULT, null).run(source);
            }
            assertThat(alarms(split)).as("cut after frame %d", cut).isEqualTo(alarms(whole));
        }
    }

    /** In the one that is left out, the bystanders begin the window in which flows are compared, and a corrupted flow is then called slow. */
    static Stream<Fault> faultsToSurround() {
        return Fault.except(Fault.all(), "siw-middlebox-corrupts");
    }

    @ParameterizedTest
    @MethodSource("faultsToSurround")
    void bystandersChangeNoAlarm(Fault fault) {
        Trace trace = fault.trace();
        assertThat(alarms(withOthers(trace, trace.frames().get(0).time, trace.lastTime() - MILLISECOND)
                        .analyse()))
                .isEqualTo(alarms(trace.analyse()));
    }

    /** A warning may become an error, as a wait grows. */
    @ParameterizedTest
    @MethodSource("faults")
    void twoMoreMinutesLeaveEachErrorWithItsCause(Fault fault) {
        Trace trace = fault.trace();
        assertThat(alarms(followedByOthers(trace, 120 * SECOND).analyse()))
                .isNotEmpty()
                .containsAll(alarms(trace.analyse()).stream()
                        .filter(alarm -> alarm.severity() == Severity.ERROR)
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("faults")
    void eachRootCauseIsAnnouncedWhileTheCaptureRuns(Fault fault) {
        Trace trace = followedByOthers(fault.trace(), 11 * SECOND);
        List<Rule> announced = new ArrayList<>();
        Engine engine = Announcements.into(announced);
        trace.frames().forEach(engine::accept);
        List<Rule> beforeTheEnd = List.copyOf(announced);
        engine.finish(OptionalLong.empty());
        assertThat(trace.analyse().alarms().stream()
                        .filter(alarm -> alarm.cause() == null)
                        .map(Finding::rule))
                .isNotEmpty()
                .isSubsetOf(beforeTheEnd);
    }
}
