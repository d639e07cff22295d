package org.rdmascope.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.analysis.Change;
import org.rdmascope.model.Bus;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.report.TextReport;
import org.rdmascope.output.table.Tables;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.BenchmarkTraffic;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The short path of a settled connection gives every row and report that the general path does. */
class SettledPathTest {
    /** The last byte of each MAC address, and over plain IPv4 the DSCP with ECN, and the TTL. No ICRC covers them. */
    private static final int[] LABELS = {5, 11, 15, 22};

    static List<Path> samples() {
        return Samples.all();
    }

    private static List<Object> results(List<Frame> frames, boolean isShort) {
        Bus results = new Bus();
        Report report = new Report("capture");
        report.watch(results);
        List<Object> all = new ArrayList<>();
        Stream.of(Tables.values()).forEach(table -> results.on(table.table().rowType(), all::add));
        // With a listener the general decoder reads each frame, and then no stage takes its labels to be as before.
        @Nullable PacketListener listener = isShort ? null : (frame, dissection) -> {};
        Engine engine = new Engine(Options.DEFAULT, results, listener);
        engine.events().on(Change.class, change -> all.add(List.of(change.span(), change.frame())));
        frames.forEach((isShort ? engine : engine.withoutShortPath())::accept);
        engine.finish(OptionalLong.empty());
        all.add(TextReport.detailed(report, false));
        return all;
    }

    private static void compare(List<Frame> frames) {
        assertThat(results(frames, true)).containsExactlyElementsOf(results(frames, false));
    }

    /** Loses, doubles, swaps, delays, snaps, corrupts and relabels frames, some for a while. */
    private static List<Frame> damaged(List<Frame> clean, Random random) {
        List<Frame> frames = new ArrayList<>();
        int rarity = 20 << random.nextInt(6);
        int label = 0;
        int change = 0;
        long delay = 0;
        for (Frame original : clean) {
            Frame frame = original.copy();
            frames.add(frame);
            switch (random.nextInt(rarity)) {
                case 0 -> frames.remove(frame);
                case 1 ->
                    frames.add(frames.get(Math.max(0, frames.size() - 1 - random.nextInt(8)))
                            .copy());
                case 2 ->
                    Collections.swap(frames, frames.size() - 1, Math.max(0, frames.size() - 2 - random.nextInt(3)));
                case 3 -> delay += 1L << random.nextInt(34);
                case 4 -> frame.captured = Math.min(frame.captured, 54 + random.nextInt(40));
                case 5 -> frame.bytes[random.nextInt(frame.captured)] ^= (byte) (1 << random.nextInt(8));
                case 6, 7 -> {
                    label = LABELS[random.nextInt(LABELS.length)];
                    change = random.nextBoolean() ? 0 : 1 + random.nextInt(15);
                }
                default -> {}
            }
            frame.bytes[label] ^= (byte) change;
            frame.time += delay;
        }
        for (int i = 0; i < frames.size(); i++) {
            frames.get(i).number = i + 1L;
            frames.get(i).numberInFile = i + 1L;
        }
        return frames;
    }

    @ParameterizedTest
    @MethodSource("samples")
    void onASampleAndOnDamagedCopies(Path sample) throws IOException {
        List<Frame> frames = Frames.of(sample);
        compare(frames);
        Random random = new Random(sample.getFileName().toString().hashCode());
        for (int i = 0; i < 3; i++) {
            compare(damaged(frames, random));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"roce", "nvme", "iser"})
    void onLongSyntheticRunsWithDamage(String kind) {
        List<Frame> frames = new ArrayList<>();
        BenchmarkTraffic.generate(kind, 6000, new Trace(frame -> frames.add(frame.copy()), 500));
        Random random = new Random(1);
        for (int i = 0; i < 12; i++) {
            compare(damaged(frames, random));
        }
    }
}
