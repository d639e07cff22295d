package org.rdmascope.testing;

import java.util.Arrays;
import java.util.List;
import org.rdmascope.source.Frame;

/** Synthetic sFlow datagrams from the switch 192.0.2.9. */
public final class SflowDatagrams {
    /** A flow sample's output interface, if the packet was dropped; the reason is added to it. */
    public static final long DISCARDED = 1L << 30;

    private static final int SAMPLED_BYTES = 128;

    private SflowDatagrams() {}

    /** One packet in 1,000, which came in by interface 3. */
    public static byte[] sample(Frame frame, boolean expanded, long output) {
        Bytes head = new Bytes().zeros(expanded ? 12 : 8).number(1000, 4).zeros(8);
        return expanded
                ? withHeaderOf(
                        frame, 3, head.number(3, 8).number(output >> 30, 4).number(output % DISCARDED, 4))
                : withHeaderOf(frame, 1, head.number(3, 4).number(output, 4));
    }

    /** A drop notification, for a packet from interface 3 to interface 4. */
    public static byte[] discard(Frame frame, int reason) {
        return withHeaderOf(
                frame, 5, new Bytes().zeros(16).number(3, 4).number(4, 4).number(reason, 4));
    }

    private static byte[] withHeaderOf(Frame frame, int format, Bytes sample) {
        int kept = Math.min(frame.captured, SAMPLED_BYTES) & ~3;
        sample.number(1, 4)
                .number(1, 4)
                .number(16L + kept, 4)
                .number(1, 4)
                .number(frame.length + 4L, 4)
                .number(4, 4)
                .number(kept, 4)
                .add(Arrays.copyOf(frame.bytes, kept));
        return new Bytes()
                .number(format, 4)
                .number(sample.size(), 4)
                .add(sample.toArray())
                .toArray();
    }

    /** The Ethernet frame. {@code ipv6} is for the agent's address. */
    public static byte[] datagram(boolean ipv6, List<byte[]> samples) {
        Bytes body = new Bytes()
                .number(5, 4)
                .number(ipv6 ? 2 : 1, 4)
                .zeros(ipv6 ? 12 : 0)
                .number(0xc000_0209L, 4)
                .zeros(12)
                .number(samples.size(), 4);
        samples.forEach(body::add);
        return new Bytes()
                .add(Bytes.ofHex("020000000001 020000000002 0800 4500"))
                .number(28L + body.size(), 2)
                .add(Bytes.ofHex("0000 4000 4011 0000 c0000209 c000020a c000 18c7"))
                .number(8L + body.size(), 2)
                .zeros(2)
                .add(body.toArray())
                .toArray();
    }
}
