package org.rdmascope.fuzz;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;

/** A conversation that starts out as InfiniBand's management datagrams. */
final class ManagementTarget extends ConversationsTarget {
    private static final int FRAMES = 4;

    @Override
    public List<byte[]> seeds() throws IOException {
        List<Frame> frames = Frames.of(Samples.ROOT.resolve("sample-captures/synthetic-management.pcap.zst"));
        List<byte[]> seeds = new ArrayList<>();
        for (int at = 0; at < frames.size(); at++) {
            seeds.add(seed(frames.subList(at, Math.min(frames.size(), at + FRAMES)), 2 * at + 1));
        }
        return seeds;
    }
}
