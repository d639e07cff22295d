package org.rdmascope.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.PacketDecoder;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/**
 * The input scripts an iWARP connection, as {@link Records}. The first chooses the start-up frames. Each other is a
 * step, a segment size and bytes, which are sent bare or as an FPDU with valid markers and CRC, and which the capture
 * may then lose, cut, repeat or reorder.
 */
final class MpaTarget implements FuzzTarget {
    private static final int FROM_PASSIVE = 1;
    private static final int BARE = 2;
    private static final int ACKNOWLEDGED = 4;
    private static final int NO_START_FRAMES = 1;
    private static final int STARTED_LATE = 2;
    private static final int MOST_FRAMES = 600;

    private final Inspector inspector = new Inspector();

    @Override
    public void run(byte[] input) throws IOException {
        List<byte[]> records = Records.split(input);
        byte[] start = records.get(0);
        Trace sent = new Trace();
        IwarpDialogue dialogue = new IwarpDialogue(sent).openTcp(7471);
        if ((Records.byteAt(start, 0) & NO_START_FRAMES) == 0) {
            dialogue.startFrame(
                    Side.ACTIVE, Records.byteAt(start, 1), Records.byteAt(start, 3), Records.from(start, 4));
            dialogue.startFrame(
                    Side.PASSIVE, Records.byteAt(start, 2), Records.byteAt(start, 3), Records.from(start, 4));
        }
        Trace seen = sent.keeping(number -> (Records.byteAt(start, 0) & STARTED_LATE) == 0);
        for (int i = 1; i < records.size() && sent.last() < MOST_FRAMES; i++) {
            int before = (int) sent.last();
            send(dialogue, records.get(i));
            capture(
                    new ArrayList<>(sent.frames().subList(before, (int) sent.last())),
                    Records.byteAt(records.get(i), 0) >> 4,
                    seen);
        }
        DissectedFrame packet = new DissectedFrame();
        EveryOutput.of(seen.frames(), Options.DEFAULT, (frame, dissection) -> {
                    if (frame.number % 8 == Records.byteAt(start, 0) >> 5) {
                        inspector.inspect(packet.advance(frame, dissection));
                    }
                })
                .texts()
                .values()
                .forEach(Inspector::checkHarmless);
    }

    private static void send(IwarpDialogue dialogue, byte[] record) {
        int step = Records.byteAt(record, 0);
        int size = Records.byteAt(record, 1);
        Side from = (step & FROM_PASSIVE) != 0 ? Side.PASSIVE : Side.ACTIVE;
        dialogue.segmentSize = size == 0 ? 1448 : Math.max(size, record.length / MOST_FRAMES);
        if (record.length == 2) {
            dialogue.control(from, size);
        } else if ((step & BARE) != 0) {
            dialogue.bytes(from, Records.from(record, 2));
        } else {
            dialogue.fpdu(from, Records.from(record, 2));
        }
        if ((step & ACKNOWLEDGED) != 0) {
            dialogue.control(from.peer(), 0);
        }
    }

    private static void capture(List<Frame> frames, int mishap, Trace seen) {
        if (frames.isEmpty()) {
            return;
        }
        switch (mishap) {
            case 1 -> frames.remove(0);
            case 2 -> frames.remove(frames.size() / 2);
            case 3 -> Collections.reverse(frames);
            case 4 -> frames.addAll(List.copyOf(frames));
            case 5, 6, 7 -> frames.forEach(frame -> frame.captured = Math.min(frame.captured, 11 * mishap));
            default -> {}
        }
        frames.forEach(seen::add);
    }

    /** The segments of the iWARP samples, with each choice of markers and CRC, and with no start. */
    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (Path sample : Samples.all()) {
            List<byte[]> steps = steps(Frames.of(sample));
            for (String start : steps.isEmpty()
                    ? List.<String>of()
                    : List.of("00 10 10 02 00100010", "00 c0 c0 01", "02 40 40 01", "02 c0 c0 01")) {
                List<byte[]> records = new ArrayList<>(steps);
                records.add(0, Bytes.ofHex(start));
                seeds.add(Records.join(records));
            }
        }
        return seeds;
    }

    private static List<byte[]> steps(List<Frame> frames) {
        List<byte[]> steps = new ArrayList<>();
        PacketDecoder decoder = new PacketDecoder(Set.of(), false);
        for (Frame frame : frames) {
            if (steps.size() < 24
                    && decoder.decode(frame, new Dissection(false)) instanceof TcpSegment segment
                    && segment.payload.captured() > 6) {
                byte[] fpdu = segment.payload.toArray();
                int length = 256 * Records.byteAt(fpdu, 0) + Records.byteAt(fpdu, 1);
                if (length + 6 <= fpdu.length && length >= 14) {
                    int step = ACKNOWLEDGED | (segment.sourcePort < segment.destinationPort ? FROM_PASSIVE : 0);
                    steps.add(new Bytes()
                            .number(step, 1)
                            .zeros(1)
                            .add(Arrays.copyOfRange(fpdu, 2, 2 + Math.min(length, 300)))
                            .toArray());
                }
            }
        }
        return steps;
    }
}
