package org.rdmascope.taps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.diagnosis.delivery.BlockageCause;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.rule.Area;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.TapRule;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Recordings on both sides of a faulty switch, as they are and as other taps would have saved them. */
class TapsTest {
    private static final String CLIENT = "192.0.2.1";
    private static final long OFFSET = 3_217_000_000L;

    private static Trace side(String name, String side) {
        return Trace.of(Samples.ROOT.resolve("testing/captures/paths/" + name + "." + side + ".pcap.gz"));
    }

    private static CaptureFile file(String name, Trace trace, boolean isPipe) {
        byte[] bytes = trace.pcap();
        return new CaptureFile(name, () -> new ByteArrayInputStream(bytes), isPipe);
    }

    private static Outcome together(List<CaptureFile> files) throws IOException {
        Outcome outcome = new Outcome();
        try (FrameSource source = CaptureSet.together(files, Set.of())) {
            outcome.engine(Options.DEFAULT, null).run(source);
        }
        return outcome;
    }

    private static Outcome together(Trace client, Trace server) throws IOException {
        return together(List.of(file("server", server, false), file("client", client, false)));
    }

    private static Outcome recorded(String name) throws IOException {
        return together(side(name, "client"), side(name, "server"));
    }

    private static PathHop forward(Outcome outcome) {
        return outcome.hops.stream()
                .filter(hop -> hop.from().toString().equals(CLIENT))
                .findFirst()
                .orElseThrow();
    }

    private static Trace changed(Trace trace, Consumer<Frame> change) {
        Trace copy = trace.keeping(number -> true);
        copy.frames().forEach(change);
        return copy;
    }

    @ParameterizedTest
    @ValueSource(strings = {"rxe-path-clean", "siw-path-clean", "siw-path-tap-loss"})
    void aHealthyPathHasEachOperationOnceAndNoAlarm(String name) throws IOException {
        Outcome outcome = recorded(name);
        assertThat(outcome.alarms()).isEmpty();
        assertThat(outcome.connections).hasSize(1);
        assertThat(outcome.operations).hasSize(20);
        assertThat(forward(outcome).upstream()).isEqualTo("client");
        assertThat(forward(outcome).timing().clockOffset()).isCloseTo(OFFSET, within(Trace.MILLISECOND));
    }

    @ParameterizedTest
    @CsvSource({
        "rxe-path-drop, lost-between-taps",
        "rxe-path-drop-back, lost-between-taps",
        "rxe-path-mtu, lost-between-taps",
        "siw-path-drop, lost-between-taps",
        "rxe-path-drop-and-tap-loss, lost-between-taps",
        "rxe-path-corrupt, corrupted-between-taps",
        "rxe-path-sender-drop, lost-before-taps",
        "rxe-path-receiver-drop, lost-after-taps",
        "rxe-path-spray, reordered-between-taps",
        "siw-path-spray, reordered-between-taps"
    })
    void thePlaceOfTheFaultIsTheOnlyCause(String name, String cause) throws IOException {
        assertThat(recorded(name).alarms())
                .filteredOn(finding -> finding.causedBy() == null)
                .extracting(finding -> finding.rule().id())
                .containsOnly(cause);
    }

    @Test
    void lostFramesAreNamedInTheirOwnFile() throws IOException {
        Outcome outcome = recorded("rxe-path-drop");
        assertThat(forward(outcome).missing().lost().frames()).containsExactly(13L, 28L, 48L, 70L, 171L);
        assertThat(outcome.only(TapRule.LOST_BETWEEN_TAPS).places())
                .extracting(place -> place.file() + place.frameInFile())
                .containsExactly("client13", "client28", "client48", "client70", "client171");
    }

    @Test
    void whatTheLostHaveInCommonIsSaid() throws IOException {
        assertThat(recorded("rxe-path-mtu").only(TapRule.LOST_BETWEEN_TAPS).summary())
                .startsWith("32 packets")
                .contains("1024 bytes", "MTU");
    }

    @Test
    void theSendersTapAloneLeavesTheMtuAmongTheSuspects() {
        assertThat(side("rxe-path-mtu", "client").analyse().verdict.finding().advice())
                .contains("MTU", "its link are up");
    }

    @Test
    void aSnapLengthLeavesCorruptionOpen() throws IOException {
        Outcome outcome = together(
                side("rxe-path-corrupt", "client"),
                side("rxe-path-corrupt", "server").snapped(128));
        assertThat(outcome.only(TapRule.LOST_AFTER_TAPS).summary()).contains("or corrupted earlier");
    }

    @Test
    void aFullerCopyBringsNoForeignMacAddress() throws IOException {
        assertThat(together(side("rxe-path-mtu", "client").snapped(128), side("rxe-path-mtu", "server"))
                        .rules())
                .doesNotContain(BlockageCause.WRONG_MAC_ADDRESS);
    }

    @ParameterizedTest
    @ValueSource(longs = {-5 * 3600, -3, 0, 9 * 3600})
    void anyClockGivesTheSameLoss(long seconds) throws IOException {
        Trace server = changed(side("rxe-path-drop", "server"), frame -> frame.time += seconds * Trace.SECOND);
        PathHop hop = forward(together(side("rxe-path-drop", "client"), server));
        assertThat(hop.missing().lost().frames()).containsExactly(13L, 28L, 48L, 70L, 171L);
        assertThat(hop.timing().clockOffset()).isCloseTo(OFFSET + seconds * Trace.SECOND, within(Trace.MILLISECOND));
    }

    private static void tag(Frame frame) {
        frame.bytes = new Bytes()
                .add(Arrays.copyOf(frame.bytes, 12))
                .number(0x8100_6005L, 4)
                .add(Arrays.copyOfRange(frame.bytes, 12, frame.captured))
                .toArray();
        frame.captured += 4;
        frame.length += 4;
    }

    @Test
    void aTaggedAndSnappedPipeIsMatchedToo() throws IOException {
        Trace server = changed(side("rxe-path-drop", "server"), TapsTest::tag).snapped(96);
        Outcome outcome =
                together(List.of(file("client", side("rxe-path-drop", "client"), false), file("pipe", server, true)));
        assertThat(forward(outcome).missing().lost().count()).isEqualTo(5);
        assertThat(outcome.operations).hasSize(20);
    }

    @Test
    void oneTapFillsTheGapsOfTheOther() throws IOException {
        Outcome outcome = together(
                side("rxe-path-clean", "client").keeping(number -> number % 7 != 5), side("rxe-path-clean", "server"));
        assertThat(outcome.rules()).doesNotContain(CaptureRule.CAPTURE_LOSS);
        assertThat(outcome.alarms()).isEmpty();
        assertThat(outcome.operations).hasSize(20);
    }

    @Test
    void threeTapsAreOrderedAlongThePath() throws IOException {
        // A tap just behind the client's, by a clock of its own.
        Trace middle = changed(
                side("rxe-path-drop", "client"),
                frame -> frame.time += 60 * Trace.SECOND + (frame.bytes[Trace.IP + 15] == 1 ? 5000 : -5000));
        Outcome outcome = together(List.of(
                file("server", side("rxe-path-drop", "server"), false),
                file("middle", middle, false),
                file("client", side("rxe-path-drop", "client"), false)));
        assertThat(outcome.hops)
                .filteredOn(hop -> hop.from().toString().equals(CLIENT))
                .extracting(hop -> hop.upstream() + " " + hop.downstream() + " "
                        + hop.missing().lost().count())
                .containsExactly("client middle 0", "middle server 5");
    }

    @Test
    void capturesOfDifferentTrafficAreReadAsOne() throws IOException {
        Outcome outcome = together(side("rxe-path-clean", "client"), side("siw-path-clean", "client"));
        assertThat(outcome.hops).isEmpty();
        assertThat(outcome.connections).hasSize(2);
    }

    @Test
    void aSamplingMirrorIsRecognisedAndHidesTheChecks() {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(7000, 4, new byte[0], new byte[0]);
        for (int i = 0; i < 100; i++) {
            link.write(Side.ACTIVE, 0x100, 0, new byte[32_768]);
        }
        Random random = new Random(1);
        Outcome outcome = link.trace.keeping(number -> random.nextInt(20) == 0).analyse();
        assertThat(outcome.alarms()).isEmpty();
        assertThat(outcome.only(CaptureRule.CAPTURE_SAMPLED).summary())
                .containsPattern("about 1 packet in (1[5-9]|2[0-5])");
        assertThat(outcome.result.coverage().checks().get(Area.STALLS).unchecked())
                .containsKey("sampling hides it");
        assertThat(link.trace
                        .keeping(number -> random.nextInt(20) != 0)
                        .analyse()
                        .rules())
                .doesNotContain(CaptureRule.CAPTURE_SAMPLED);
    }

    @Test
    void marksAndRemarksAreCounted() throws IOException {
        PathHop.Changes changes = forward(recorded("rxe-path-remark")).changes();
        assertThat(changes.ceMarked()).isEqualTo(15);
        assertThat(changes.dscpChanged()).isEqualTo(98);
    }

    @Test
    void aChangedDscpIsANote() throws IOException {
        assertThat(recorded("rxe-path-remark").findings)
                .filteredOn(finding -> finding.rule() == TapRule.REMARKED_BETWEEN_TAPS)
                .extracting(Finding::severity, Finding::count)
                .contains(tuple(Severity.INFO, 98L));
        assertThat(recorded("rxe-path-clean").rules())
                .doesNotContain(TapRule.REMARKED_BETWEEN_TAPS, TapRule.TAPS_NOT_MATCHED);
    }

    @Test
    void copiesThatComeTooLateToBeMatchedAreStillAnalysedOnce() throws IOException {
        Trace client = new Trace();
        Dialogue link = new RoceDialogue(client).connect(4);
        for (int write = 0; write < 1500; write++) {
            link.write(Side.ACTIVE, 0x100, 8L * write, new byte[8]);
            client.pause(10 * Trace.MILLISECOND);
        }
        Trace server = changed(
                client,
                frame -> frame.time += (frame.bytes[Trace.IP + 15] == 1 ? 2000 : -2000)
                        + (frame.number > 1000 ? 7 * Trace.SECOND : 0));
        Outcome outcome = together(client, server);
        assertThat(outcome.only(TapRule.TAPS_NOT_MATCHED).severity()).isEqualTo(Severity.INFO);
        assertThat(outcome.alarms()).isEmpty();
        assertThat(outcome.operations).hasSize(1500);
    }

    @Test
    void aClockThatIsSetLosesNothing() throws IOException {
        Outcome outcome = together(
                side("rxe-path-clean", "client"),
                changed(
                        side("rxe-path-clean", "server"),
                        frame -> frame.time += frame.number > 80 ? Trace.SECOND / 2 : 0));
        assertThat(outcome.alarms()).isEmpty();
        assertThat(outcome.operations).hasSize(20);
        assertThat(forward(outcome).timing().clockSteps()).isEqualTo(1);
    }

    /** Joins each two segments of the client that follow on from each other, as a receiver's offload does. */
    private static Trace coalesced(Trace trace) {
        Trace joined = new Trace();
        for (Frame frame : trace.frames()) {
            Frame before = joined.last() == 0
                    ? frame
                    : joined.frames().get(joined.frames().size() - 1);
            int sequence = Trace.IP + 24;
            boolean follows = payload(before) > 1000
                    && payload(before) < 2000
                    && payload(frame) > 0
                    && ByteBuffer.wrap(frame.bytes).getInt(sequence)
                            == ByteBuffer.wrap(before.bytes).getInt(sequence) + payload(before);
            if (!follows) {
                joined.add(frame);
                continue;
            }
            before.bytes = new Bytes()
                    .add(before.bytes)
                    .add(Arrays.copyOfRange(frame.bytes, frame.length - payload(frame), frame.length))
                    .toArray();
            before.captured = before.bytes.length;
            before.length = before.bytes.length;
            ByteBuffer.wrap(before.bytes).putChar(Trace.IP + 2, (char) (before.length - Trace.IP));
        }
        return joined;
    }

    private static int payload(Frame frame) {
        return frame.length - Trace.IP - 20 - 4 * ((frame.bytes[Trace.IP + 32] & 0xf0) >> 4);
    }

    @Test
    void segmentsThatAnOffloadJoinedAreMatchedByTheirBytes() throws IOException {
        Trace server = side("siw-path-drop", "server");
        assertThat(coalesced(server).last()).isLessThan(server.last() - 10);
        Outcome outcome = together(side("siw-path-drop", "client"), coalesced(server));
        assertThat(forward(outcome).missing().all().frames()).containsExactly(8L, 52L, 67L, 155L);
        assertThat(outcome.operations).hasSize(20);
    }

    private static Trace mutated(Trace trace, Random random) {
        double share = Math.pow(random.nextDouble(), 3) / 2;
        Trace copy = trace.keeping(number -> random.nextDouble() >= share)
                .duplicating(number -> random.nextDouble() < share);
        for (Frame frame : copy.frames()) {
            if (random.nextDouble() < share) {
                frame.bytes[random.nextInt(Math.min(80, frame.captured))] ^= (byte) (1 << random.nextInt(8));
            }
            if (random.nextDouble() < share / 4) {
                frame.time += (long) (random.nextGaussian() * Math.pow(10, random.nextInt(11)));
            }
            if (random.nextDouble() < share / 4) {
                frame.captured = 1 + random.nextInt(frame.captured);
            }
        }
        return copy;
    }

    /** The listener stands after the merger, and {@link Outcome} fails on a bug of the engine. */
    @ParameterizedTest
    @ValueSource(strings = {"rxe-path-drop", "rxe-path-spray", "siw-path-drop", "siw-path-spray"})
    void damagedTapsLoseNoFrame(String name) throws IOException {
        Trace client = side(name, "client");
        Trace server = side(name, "server");
        for (int seed = 0; seed < Integer.getInteger("rdmascope.tries", 50); seed++) {
            Random random = new Random(seed * 7919L);
            Trace one = mutated(client, random);
            Trace other = mutated(server, random);
            List<Long> merged = new ArrayList<>();
            try (FrameSource source =
                    CaptureSet.together(List.of(file("server", other, false), file("client", one, false)), Set.of())) {
                new Outcome()
                        .engine(Options.DEFAULT, (frame, dissection) -> merged.add(frame.number))
                        .run(source);
            }
            assertThat(merged)
                    .as("seed %d", seed)
                    .isEqualTo(LongStream.rangeClosed(1, one.last() + other.last())
                            .boxed()
                            .toList());
        }
    }
}
