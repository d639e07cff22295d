package org.rdmascope.model.flow;

import java.io.Serializable;

/**
 * What a flow sent, and what congestion did to it. Packets that the capture doubled count once.
 *
 * @param bytes on the wire, as the capture gives a frame's length
 * @param dataPackets requests and the answers to READs, as against acknowledgments and notifications
 * @param marks its packets that a switch marked CE or FECN
 * @param cnps sent back about it
 * @param estimated whether the counts are scaled up from samples
 */
public record FlowCounts(
        long packets,
        long bytes,
        long dataPackets,
        long dataBytes,
        long resentPackets,
        long marks,
        long cnps,
        long trimmedPackets,
        boolean estimated)
        implements Serializable {
    public static final FlowCounts NONE = new FlowCounts(0, 0, 0, 0, 0, 0, 0, 0, false);

    public FlowCounts plus(FlowCounts other) {
        return new FlowCounts(
                packets + other.packets,
                bytes + other.bytes,
                dataPackets + other.dataPackets,
                dataBytes + other.dataBytes,
                resentPackets + other.resentPackets,
                marks + other.marks,
                cnps + other.cnps,
                trimmedPackets + other.trimmedPackets,
                estimated || other.estimated);
    }
}
