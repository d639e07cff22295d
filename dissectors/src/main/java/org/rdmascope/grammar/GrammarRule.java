package org.rdmascope.grammar;

import java.util.Set;
import org.rdmascope.model.Setup;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Datagram;

/** One {@code -d} that names a grammar: it gets these parts of the connections with a port or QP in the range. */
public record GrammarRule(By by, int first, int last, Set<Part> parts, Grammar grammar) {
    public enum By {
        NOTHING,
        PORT,
        QP
    }

    boolean covers(Connection connection) {
        return switch (by) {
            case NOTHING -> true;
            case QP -> holds(connection.active.qp) || holds(connection.passive.qp);
            // With no set-up, it is not known which side listened.
            case PORT ->
                holds(connection.passive.port) || (connection.setup == Setup.INFERRED && holds(connection.active.port));
        };
    }

    boolean coversMulticastFrom(int qp) {
        return by == By.NOTHING || (by == By.QP && (holds(qp) || holds(Datagram.MULTICAST_QP)));
    }

    private boolean holds(int number) {
        return first <= number && number <= last;
    }
}
