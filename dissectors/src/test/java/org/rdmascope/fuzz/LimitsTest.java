package org.rdmascope.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Finding;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.output.report.Report;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.Captures;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.Operation;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** What docs/limits.md promises. */
class LimitsTest {
    private static final int LARGEST_PACKET = 1 << 20;
    private static final Budgets BUDGETS = new Budgets();

    @ParameterizedTest
    @EnumSource(CaptureFormat.class)
    void theLargestPacketIsReadAndSavedAndOneByteMoreIsRefused(CaptureFormat format) throws IOException {
        Trace largest = new Trace();
        largest.add(LinkType.ETHERNET, new byte[LARGEST_PACKET]);
        assertThat(Frames.of(Frames.saved(Frames.of(largest.pcap()), format)).get(0).captured)
                .isEqualTo(LARGEST_PACKET);
        largest.add(LinkType.ETHERNET, new byte[LARGEST_PACKET + 1]);
        assertThatThrownBy(() -> Frames.of(Frames.saved(largest.frames(), format)))
                .hasMessageContainingAll("after packet 1", "the limit is " + LARGEST_PACKET);
    }

    @Test
    void decompressionWithoutEndNeedsNoMemory(@TempDir Path folder) throws IOException, InterruptedException {
        assertThat(SmallHeap.run(folder, EndlessInput.class, "frames", "64")).isEqualTo((64 << 20) / 16 + " frames");
        assertThat(SmallHeap.run(folder, EndlessInput.class, "block", "1024"))
                .contains("cut short before its first packet");
    }

    @Test
    void aCompressedFileThatAsksForAHugeDictionaryIsRefused() throws IOException {
        byte[] xz = Containers.compressed(new Trace().pcap(), out -> new XZOutputStream(out, new LZMA2Options(0)));
        xz[16] = 37; // The block's header, from byte 12, now asks for 1.5 GiB.
        CRC32 crc = new CRC32();
        crc.update(xz, 12, 8);
        ByteBuffer.wrap(xz).order(ByteOrder.LITTLE_ENDIAN).putInt(20, (int) crc.getValue());
        assertThatThrownBy(() -> Frames.of(xz))
                .isInstanceOf(CaptureException.class)
                .hasMessageContaining("limit");
        byte[] zstdWithAWindowOf1GiB = Bytes.ofHex("28b52ffd 00 a0 000000");
        assertThatThrownBy(() -> Frames.of(zstdWithAWindowOf1GiB))
                .isInstanceOf(CaptureException.class)
                .hasMessageContaining("memory");
    }

    /** Fuzzing found the decompressor's native memory piling up. Only the decompressor closes the file here. */
    @Test
    void aCompressedFileThatIsRefusedIsReleased() {
        AtomicBoolean closed = new AtomicBoolean();
        InputStream file = new ByteArrayInputStream(Zstd.compress(new byte[] {1, 2, 3})) {
            @Override
            public void close() {
                closed.set(true);
            }
        };
        assertThatThrownBy(() -> Captures.open(file)).hasMessageContaining("not a capture");
        assertThat(closed).isTrue();
    }

    @Test
    void tunnelsInTunnelsAreFollowedOnlySoFar() {
        byte[] packet = new byte[0];
        for (int depth = 0; depth < 2000; depth++) {
            packet = new Bytes()
                    .number(0x4500, 2)
                    .number(24L + packet.length, 2)
                    .add(Bytes.ofHex("0000 4000 402f 0000 c0000201 c0000202 0000 0800"))
                    .add(packet)
                    .toArray();
        }
        assertThat(Frames.field(Frames.fromHex(LinkType.RAW_IP, HexFormat.of().formatHex(packet)), "_ws.malformed"))
                .contains("more than 32 nested");
    }

    /** The summaries of the findings that report a budget, for traffic too large to keep. */
    private static List<String> limitsReached(Consumer<Trace> traffic) {
        List<String> reached = new ArrayList<>();
        Bus results = new Bus().on(Finding.class, finding -> {
            if (finding.rule() == CaptureRule.ANALYSIS_LIMIT) {
                reached.add(finding.summary());
            }
        });
        Engine engine = new Engine(Options.DEFAULT, results, null);
        engine.events().on(CaptureEnded.class, ended -> EveryOutput.failOnBugs(ended.capture()));
        traffic.accept(new Trace(engine::accept, 100));
        engine.finish(OptionalLong.empty());
        return reached;
    }

    @Test
    void readsThatAreNeverAnsweredReachTheirBudgetAndSaySo() {
        assertThat(limitsReached(trace -> {
                    Dialogue dialogue = new RoceDialogue(trace).connect(16);
                    dialogue.read(ACTIVE, 0x1501, 0, new byte[8]);
                    LongStream.rangeClosed(0, BUDGETS.operations.limit())
                            .forEach(i -> dialogue.requestRead(ACTIVE, 0x1501, 0, 8));
                }))
                .anyMatch(summary -> summary.contains(BUDGETS.operations.what()));
    }

    @Test
    void queuePairsThatFindNoPartnerReachTheirBudgetAndSaySo() {
        assertThat(limitsReached(trace -> {
                    for (int qp = 0; qp <= BUDGETS.unpaired.limit(); qp++) {
                        new RoceDialogue(trace, 1, 2, 0x11, 0x100 + qp).requestRead(ACTIVE, 0x1501, 0, 8);
                    }
                }))
                .anyMatch(summary -> summary.contains(BUDGETS.unpaired.what()));
    }

    @Test
    void commandsThatAreNeverAnsweredReachTheirBudgetsAndSaySo() {
        assertThat(limitsReached(trace -> {
                    Dialogue dialogue = new RoceDialogue(trace)
                            .connect(
                                    IserMessages.PORT,
                                    16,
                                    IserMessages.privateData(true),
                                    IserMessages.privateData(true));
                    LongStream.rangeClosed(1, BUDGETS.commands.limit() + 2)
                            .forEach(i -> dialogue.send(ACTIVE, IserMessages.read(i, i << 8, 0, 512)));
                }))
                .anyMatch(summary -> summary.contains(BUDGETS.commands.what()))
                .anyMatch(summary -> summary.contains(BUDGETS.keys.what()));
    }

    @Test
    void bytesBehindAHoleThatNeverFillsReachTheirBudgetAndSaySo() {
        assertThat(limitsReached(trace -> {
                    AtomicBoolean losing = new AtomicBoolean();
                    IwarpDialogue dialogue = new IwarpDialogue(new Trace(
                            frame -> {
                                if (!losing.getAndSet(false)) {
                                    trace.add(frame);
                                }
                            },
                            100));
                    dialogue.connect(16).write(PASSIVE, 1, 0, new byte[8]);
                    dialogue.acknowledging = false;
                    losing.set(true);
                    LongStream.rangeClosed(0, BUDGETS.heldBytes.limit() >> 20)
                            .forEach(i -> dialogue.write(ACTIVE, 1, 0, new byte[1 << 20]));
                }))
                .anyMatch(summary -> summary.contains(BUDGETS.heldBytes.what()));
    }

    @Test
    void aFullHeapClosesTheStillestConnectionAndNotTheOldest(@TempDir Path folder)
            throws IOException, InterruptedException {
        assertThat(SmallHeap.run(folder, OneBusyConnection.class).lines())
                .containsExactly("2 was given up", "1 is whole");
    }

    @Test
    void aSmallHeapLowersTheBudgetsAndTheFindingNamesIt(@TempDir Path folder) throws IOException, InterruptedException {
        assertThat(SmallHeap.run(folder, Hoarding.class, "40000"))
                .containsPattern("the Java heap of 4.* was full at [0-9,]+ open connections")
                .contains("tracked memory keys", "open commands", "unanswered operations")
                .doesNotContain("bug in rdmascope");
    }

    @Test
    void whatFitsInASmallHeapIsNotLimited(@TempDir Path folder) throws IOException, InterruptedException {
        assertThat(SmallHeap.run(folder, Hoarding.class, "400"))
                .endsWith("finished")
                .doesNotContain("heap", "limit of");
    }

    @Test
    void theManualStatesEveryBudget() throws IOException {
        String manual = Files.readString(Samples.ROOT.resolve("docs/limits.md")).toLowerCase(Locale.ROOT);
        for (Budget budget : BUDGETS.all()) {
            assertThat(manual)
                    .containsIgnoringCase(String.format(Locale.ROOT, "| %s | %,d |", budget.what(), budget.limit()));
        }
    }

    /** A check fails on every operation here, whether it comes with a packet, with the passing of time or at the end. */
    @ParameterizedTest
    @ValueSource(strings = {"rxe-peer-gone", "rxe-rnr-exhausted", "siw-mid-connection", "rxe-perftest-multi-qp"})
    void aBugOfOursIsReportedAsOursAndTheRunGoesOn(String sample) {
        Report report = new Report(sample);
        Bus results = new Bus();
        report.watch(results);
        List<Frame> frames = Trace.sample(sample).frames();
        List<Long> delivered = new ArrayList<>();
        Engine engine = new Engine(Options.DEFAULT, results, (frame, dissection) -> delivered.add(frame.number));
        engine.events().on(Operation.class, operation -> {
            throw new IllegalStateException("planted");
        });
        frames.forEach(engine::accept);
        engine.finish(OptionalLong.empty());
        assertThat(delivered).hasSameSizeAs(frames);
        assertThat(report.findings())
                .anyMatch(finding -> finding.rule() == CaptureRule.INTERNAL_ERROR
                        && finding.summary().contains("planted"));
    }
}
