package org.rdmascope.transport.event;

import java.util.List;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;

/**
 * What is missing of a UC sender's packets so far. Its receiver drops every message that lacks one.
 *
 * @param frames the first frame after each of the first holes
 * @param spoilt the least that it can be, given that messages keep the one length that all whole ones had
 */
public record SpoiltMessages(
        Connection connection,
        Side sender,
        TimeSpan span,
        List<Long> frames,
        long missingPackets,
        long latePackets,
        long packets,
        long spoilt,
        long whole) {}
