package org.rdmascope.packet.decode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.Captures;
import org.rdmascope.testing.Samples;
import org.rdmascope.text.Hex;

/** Whatever the short way makes of a frame, the general way makes the same. */
class ShortDecoderTest {
    private static final int HEADERS = 80;

    private final ShortDecoder brief = new ShortDecoder(new RecentAddresses(), true);
    private final ShortDecoder unchecked = new ShortDecoder(new RecentAddresses(), false);
    private final PacketDecoder general = new PacketDecoder(Set.of(), true);
    private final PacketDecoder generalUnchecked = new PacketDecoder(Set.of(), false);
    private int taken;
    private int refused;

    private static List<Frame> frames(Path capture) throws IOException {
        List<Frame> all = new ArrayList<>();
        try (FrameSource source = Captures.open(capture)) {
            for (Frame frame = new Frame(); source.next(frame); ) {
                all.add(frame.copy());
            }
        }
        return all;
    }

    private void compare(Frame frame) throws IllegalAccessException {
        compare(frame, brief, general);
        compare(frame, unchecked, generalUnchecked);
    }

    private void compare(Frame frame, ShortDecoder one, PacketDecoder other) throws IllegalAccessException {
        IbPacket packet = one.decode(frame);
        if (packet == null) {
            refused++;
            return;
        }
        taken++;
        Packet expected = other.decode(frame, new Dissection(true));
        assertThat(other.outcome()).isEqualTo(Cursor.State.READING);
        assertThat(other.mirror()).isNull();
        assertThat(expected).isInstanceOf(IbPacket.class);
        for (Field field : IbPacket.class.getFields()) {
            if (!field.getName().equals("labelPrint") && !Objects.equals(field.get(packet), field.get(expected))) {
                throw new AssertionError(field.getName() + " differs in " + Hex.bytes(frame.bytes));
            }
        }
    }

    private static Frame tagged(Frame frame, int tag) {
        Frame copy = frame.copy();
        copy.bytes = ByteBuffer.allocate(frame.captured + 4)
                .put(frame.bytes, 0, 12)
                .putShort((short) 0x8100)
                .putShort((short) tag)
                .put(frame.bytes, 12, frame.captured - 12)
                .array();
        copy.captured += 4;
        copy.length += 4;
        return copy;
    }

    private static Frame damaged(Frame frame, Random random) {
        Frame copy = frame.copy();
        for (int i = random.nextInt(3); i > 0; i--) {
            int at = random.nextInt(Math.min(HEADERS, copy.captured));
            copy.bytes[at] = (byte) (random.nextBoolean() ? random.nextInt() : copy.bytes[at] ^ 1 << random.nextInt(8));
        }
        if (random.nextInt(4) == 0) {
            copy.captured = random.nextInt(copy.captured + 8);
            copy.length = random.nextBoolean() ? copy.captured : Math.max(copy.length, copy.captured);
            copy.bytes = Arrays.copyOf(copy.bytes, copy.captured);
        }
        return copy;
    }

    @Test
    void onEverySampleWithAndWithoutATag() throws IOException, IllegalAccessException {
        for (Path sample : Samples.all()) {
            for (Frame frame : frames(sample)) {
                compare(frame);
                compare(tagged(frame, (int) frame.number * 40_503));
            }
        }
        assertThat(taken).isGreaterThan(10_000);
        assertThat(refused).isGreaterThan(1000);
    }

    @Test
    void onDamagedFrames() throws IOException, IllegalAccessException {
        Random random = new Random(1);
        for (Path sample : Samples.all()) {
            List<Frame> frames = frames(sample);
            for (int i = 0; i < 10_000; i++) {
                Frame frame = frames.get(random.nextInt(frames.size()));
                compare(damaged(random.nextInt(4) == 0 ? tagged(frame, random.nextInt()) : frame, random));
            }
        }
        assertThat(taken).isGreaterThan(50_000);
        assertThat(refused).isGreaterThan(50_000);
    }
}
