package org.rdmascope.fuzz;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.SflowDatagrams;
import org.rdmascope.testing.Trace;

/** A conversation that starts out as sFlow datagrams, with drop notifications and both kinds of flow sample and of agent address. */
final class SflowTarget extends ConversationsTarget {

    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (String sample :
                List.of("rxe-all-operations", "rxe-cm-reject", "siw-nfs4", "synthetic-congestion", "synthetic-dc")) {
            List<Frame> frames = Frames.of(Samples.named(sample));
            for (int form = 0; form < 4; form++) {
                Trace trace = new Trace();
                for (int at = form; at + 2 <= frames.size() && trace.last() < 8; at += 5) {
                    List<byte[]> samples = List.of(
                            SflowDatagrams.sample(frames.get(at), form % 2 == 1, 4),
                            SflowDatagrams.sample(frames.get(at + 1), form % 2 == 1, 4),
                            SflowDatagrams.discard(frames.get(at), 259));
                    trace.add(LinkType.ETHERNET, SflowDatagrams.datagram(form >= 2, samples));
                }
                if (trace.last() > 0) {
                    seeds.add(seed(trace.frames(), 2 * seeds.size() + 1));
                }
            }
        }
        return seeds;
    }
}
