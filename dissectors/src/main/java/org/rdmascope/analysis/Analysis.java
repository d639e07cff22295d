package org.rdmascope.analysis;

import java.util.List;
import java.util.Map;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.ConnectionListener;

/**
 * What the analyses of all connections of one capture share.
 *
 * @param forcedProtocols protocol names that the user chose, by port; port 0 stands for every connection
 */
public record Analysis(
        FrameNotes notes, Budgets budgets, List<Protocol> protocols, Map<Integer, String> forcedProtocols) {
    public ConnectionListener listenTo(Connection connection, Observer observer) {
        return new ConnectionAnalysis(connection, this, observer);
    }
}
