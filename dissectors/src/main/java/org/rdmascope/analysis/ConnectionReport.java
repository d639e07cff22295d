package org.rdmascope.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.decode.OperationKind;
import org.rdmascope.dissect.Payload;
import org.rdmascope.event.Connection;
import org.rdmascope.event.Sides;
import org.rdmascope.upper.Fact;

/**
 * All that is known of a connection once it, or the capture, has ended.
 *
 * @param rejectionData the private data of the message that refused it
 * @param readyToReceive the kind of the empty first message of an iWARP connection
 */
public record ConnectionReport(
        Connection connection,
        @Nullable ProtocolChoice protocol,
        List<Fact> facts,
        Payload rejectionData,
        Negotiation negotiation,
        Sides<ReadUsage> reads,
        @Nullable OperationKind readyToReceive,
        Totals totals) {
    /** Null also where only the private data is understood. */
    public @Nullable String protocolName() {
        return protocol != null && protocol.protocol().followsCommands()
                ? protocol.protocol().name()
                : null;
    }
}
