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

/**
 * As much of one direction of a closed connection as it takes to know its late packets. It is filled again and again, and holds no
 * reference, since the collector would have to visit each one that was filled.
 */
@SuppressWarnings("EnumOrdinal") // Read back only by this class.
final class Remains {
    private static final int NO_PSN = -1;

    private long sourceHigh;
    private long sourceLow;
    private long destinationHigh;
    private long destinationLow;
    private long number;
    private boolean isActives;

    /** The connection's among those that were closed. */
    private long turn;

    private int id;
    private byte transport;
    private byte service;
    private byte setup;
    private byte state;
    private long lastTime;
    private int activeQp;
    private int firstPsn;
    private boolean hasNoEnd;

    void fill(Direction direction, long closedInTurn) {
        Connection connection = direction.connection().connection;
        sourceHigh = direction.source.high();
        sourceLow = direction.source.low();
        destinationHigh = direction.destination.high();
        destinationLow = direction.destination.low();
        number = direction.number;
        isActives = direction.sender() == Side.ACTIVE;
        turn = closedInTurn;
        id = connection.id;
        transport = (byte) connection.transport.ordinal();
        service = (byte) connection.service.ordinal();
        setup = (byte) connection.setup.ordinal();
        state = (byte) connection.state.ordinal();
        lastTime = connection.lastTime;
        activeQp = connection.active.qp;
        firstPsn = connection.firstSequence == null ? NO_PSN : connection.firstSequence.intValue();
        hasNoEnd = direction.connection().hasNoEnd();
    }

    boolean isFiledAs(Address from, Address to, long wanted) {
        return number == wanted
                && sourceLow == from.low()
                && sourceHigh == from.high()
                && destinationLow == to.low()
                && destinationHigh == to.high();
    }

    boolean isRememberedBy(Connections owner) {
        return owner.remembers(turn);
    }

    /** A closed connection that serves one packet. */
    Direction standIn(Connections owner) {
        Connection connection = new Connection(
                id,
                Transport.values()[transport],
                Service.values()[service],
                Setup.values()[setup],
                Address.NONE,
                Address.NONE,
                Moment.NONE);
        connection.state = ConnectionState.values()[state];
        connection.lastTime = lastTime;
        connection.active.qp = activeQp;
        connection.firstSequence = firstPsn == NO_PSN ? null : Long.valueOf(firstPsn);
        connection.established = hasNoEnd;
        return new Direction(
                new IbConnection(owner, connection, /* isOver= */ true), isActives ? Side.ACTIVE : Side.PASSIVE);
    }
}
