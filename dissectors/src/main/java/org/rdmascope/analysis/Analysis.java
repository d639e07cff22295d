package org.rdmascope.analysis;

import java.util.List;
import java.util.Map;
import org.rdmascope.dissect.Notes;
import org.rdmascope.event.Budgets;
import org.rdmascope.event.Connection;
import org.rdmascope.event.ConnectionListener;
import org.rdmascope.upper.Protocol;

/**
 * What the analyses of all connections of one capture share.
 *
 * @param forcedProtocols protocol names that the user chose, by port; port 0 stands for every connection
 */
public record Analysis(Notes notes, Budgets budgets, List<Protocol> protocols, Map<Integer, String> forcedProtocols) {
    public ConnectionListener listenTo(Connection connection, Observer observer) {
        return new Conversation(connection, this, observer);
    }
}
