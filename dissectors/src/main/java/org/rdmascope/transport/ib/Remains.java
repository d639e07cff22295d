package org.rdmascope.transport.ib;

import org.rdmascope.model.Address;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.event.Connection;

/** As much of one direction of a closed connection as it takes to know its late packets. It is filled again and again. */
final class Remains {
    private static final int NO_PSN = -1;

    private Address source = Address.NONE;
    private Address destination = Address.NONE;
    private long number;
    private Side sender = Side.ACTIVE;

    /** The connection's among those that were closed. */
    private long turn;

    private int id;
    private Transport transport = Transport.INFINIBAND;
    private Service service = Service.RC;
    private Setup setup = Setup.INFERRED;
    private ConnectionState state = ConnectionState.CLOSED;
    private long lastTime;
    private int activeQp;
    private int firstPsn;
    private boolean hasNoEnd;

    void fill(Direction direction, long closedInTurn) {
        Connection connection = direction.connection().connection;
        source = direction.source;
        destination = direction.destination;
        number = direction.number;
        sender = direction.sender();
        turn = closedInTurn;
        id = connection.id;
        transport = connection.transport;
        service = connection.service;
        setup = connection.setup;
        state = connection.state;
        lastTime = connection.lastTime;
        activeQp = connection.active.qp;
        firstPsn = connection.firstSequence == null ? NO_PSN : connection.firstSequence.intValue();
        hasNoEnd = direction.connection().hasNoEnd();
    }

    boolean isFiledAs(Address from, Address to, long wanted) {
        return number == wanted && source.equals(from) && destination.equals(to);
    }

    boolean isRememberedBy(Connections owner) {
        return owner.remembers(turn);
    }

    /** A closed connection that serves one packet. */
    Direction standIn(Connections owner) {
        Connection connection = new Connection(id, transport, service, setup, Address.NONE, Address.NONE, Moment.NONE);
        connection.state = state;
        connection.lastTime = lastTime;
        connection.active.qp = activeQp;
        connection.firstSequence = firstPsn == NO_PSN ? null : Long.valueOf(firstPsn);
        connection.established = hasNoEnd;
        return new Direction(new IbConnection(owner, connection, /* isOver= */ true), sender);
    }
}
