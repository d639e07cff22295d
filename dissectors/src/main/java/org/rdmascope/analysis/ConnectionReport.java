package org.rdmascope.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.commands.ProtocolChoice;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Sides;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.transport.event.Connection;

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
