package org.rdmascope.analysis.commands;

import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Side;
import org.rdmascope.protocol.spi.Protocol;

/** A connection's upper protocol, and what decided that. */
public record ProtocolChoice(Protocol protocol, ConnectionResult.Basis basis, Side initiator) {
    public ConnectionResult.UpperProtocol result() {
        return new ConnectionResult.UpperProtocol(
                protocol.name(), protocol.title(), basis, initiator, protocol.followsCommands());
    }
}
