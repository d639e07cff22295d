package org.rdmascope.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.taps.CaptureSet;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** A bound on a look-ahead or a memory of the past leaves the results right, or is reported. All traffic is synthetic. */
class BoundsTest {
    private static final byte[] DATA = new byte[8];

    private final Trace trace = new Trace();

    private RoceDialogue dialogue(int number) {
        return new RoceDialogue(trace, 1, 2, 0x100 + number, 0x10_0000 + number);
    }

    /** Returns the frame of its WRITE. */
    private long writeAndClose(RoceDialogue dialogue) {
        dialogue.write(Side.ACTIVE, 0x11, 0x1000, DATA);
        long write = trace.last() - 1;
        dialogue.disconnect();
        return write;
    }

    private List<String> limits() {
        return trace.analyse().findings.stream()
                .filter(finding -> finding.rule() == CaptureRule.ANALYSIS_LIMIT)
                .map(Finding::summary)
                .toList();
    }

    @Test
    void latePacketsOfConnectionsThatClosedTogetherStartNoNewOnes() {
        List<RoceDialogue> all =
                IntStream.range(0, 10_000).mapToObj(this::dialogue).toList();
        all.forEach(dialogue -> dialogue.connect(4));
        all.stream().map(this::writeAndClose).toList().forEach(trace::repeat);
        Outcome outcome = trace.analyse();
        assertThat(outcome.connections).hasSize(10_000);
        assertThat(outcome.findings).isEmpty();
    }

    @Test
    void aLatePacketOfAForgottenConnectionIsReported() {
        List<Long> writes = new ArrayList<>();
        for (int i = 0; i < 8300; i++) {
            RoceDialogue next = dialogue(i);
            next.connect(4);
            writes.add(writeAndClose(next));
        }
        assertThat(limits()).isEmpty();
        trace.repeat(writes.get(0));
        assertThat(limits()).singleElement().asString().contains("8192 closed connections");
    }

    @Test
    void answersToQueuePairsThatWerePushedOutAreReported() {
        List<RoceDialogue> all =
                IntStream.range(0, 1100).mapToObj(this::dialogue).toList();
        for (int i = 0; i < all.size(); i++) {
            all.get(i).packet(Side.ACTIVE, RoceDialogue.SEND_ONLY, 1000 * i, DATA);
        }
        assertThat(limits()).isEmpty();
        all.get(0).acknowledge(Side.PASSIVE, 0x1f, 0);
        assertThat(limits()).singleElement().asString().contains("1024 unpaired queue pairs");
    }

    @Test
    void aFrameWithTooManyFieldsSaysSo() {
        Dissection dissection = new Dissection(true);
        for (int i = 0; i < 70_000; i++) {
            dissection.addText(Fields.RDMA_TAP, "tap");
        }
        assertThat(dissection.size()).isEqualTo(65_536);
        assertThat(dissection.text(65_535)).contains("the rest is not shown");
    }

    /** Its second interface's clock is 300 ms ahead, so those frames are analysed long before their turn. */
    @Test
    void onePassListsEachFrameWithItsFieldsWhereverItIsAnalysed() throws IOException {
        CaptureFile file =
                CaptureFile.of(Samples.ROOT.resolve("testing/captures/paths/synthetic-300-ms-apart.pcapng.zst"));
        List<Long> listed = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        PacketListener listener = (frame, dissection) -> {
            listed.add(frame.number);
            IntStream.range(0, dissection.size())
                    .filter(item -> !dissection.isHeader(item))
                    .forEach(item -> fields.add(dissection.field(item)));
        };
        try (FrameSource source = CaptureSet.alone(file, Set.of())) {
            new Engine(Options.DEFAULT, new Bus(), listener).run(source);
        }
        assertThat(listed).isSorted().hasSize(80_002);
        assertThat(Collections.frequency(fields, Fields.RDMA_KEY)).isEqualTo(30_002);
        assertThat(Collections.frequency(fields, Fields.RDMA_TAP)).isEqualTo(80_002);
    }
}
