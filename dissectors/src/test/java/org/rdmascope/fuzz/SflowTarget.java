package org.rdmascope.fuzz;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** A conversation that starts out as sFlow datagrams, with both kinds of flow sample and of agent address. */
final class SflowTarget extends ConversationsTarget {
    private static final int SAMPLED_BYTES = 128;

    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (String sample :
                List.of("rxe-all-operations", "rxe-cm-reject", "siw-nfs4", "synthetic-congestion", "synthetic-dc")) {
            List<Frame> frames = Frames.of(Samples.named(sample));
            for (int form = 0; form < 4; form++) {
                Trace trace = new Trace();
                for (int at = form; at + 2 <= frames.size() && trace.last() < 8; at += 5) {
                    trace.add(LinkType.ETHERNET, datagram(frames.subList(at, at + 2), form % 2 == 1, form >= 2));
                }
                if (trace.last() > 0) {
                    seeds.add(seed(trace.frames(), 2 * seeds.size() + 1));
                }
            }
        }
        return seeds;
    }

    private static byte[] datagram(List<Frame> sampled, boolean expanded, boolean ipv6) {
        Bytes body = new Bytes()
                .number(5, 4)
                .number(ipv6 ? 2 : 1, 4)
                .zeros(ipv6 ? 12 : 0)
                .number(0xc000_0201L, 4)
                .zeros(12)
                .number(sampled.size(), 4);
        for (Frame frame : sampled) {
            int kept = Math.min(frame.captured, SAMPLED_BYTES) & ~3;
            Bytes sample = new Bytes()
                    .zeros(expanded ? 12 : 8)
                    .number(1000, 4)
                    .zeros(expanded ? 24 : 16)
                    .number(1, 4)
                    .number(1, 4)
                    .number(16L + kept, 4)
                    .number(1, 4)
                    .number(frame.length + 4L, 4)
                    .number(4, 4)
                    .number(kept, 4)
                    .add(Arrays.copyOf(frame.bytes, kept));
            body.number(expanded ? 3 : 1, 4).number(sample.size(), 4).add(sample.toArray());
        }
        return new Bytes()
                .add(Bytes.ofHex("020000000001 020000000002 0800 4500"))
                .number(28L + body.size(), 2)
                .add(Bytes.ofHex("0000 4000 4011 0000 c0000201 c0000202 c000 18c7"))
                .number(8L + body.size(), 2)
                .zeros(2)
                .add(body.toArray())
                .toArray();
    }
}
