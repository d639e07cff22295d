package org.rdmascope.analysis;

import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.Side;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.transport.event.Stall;

/** Receives what the analysis concludes, as each thing is completed. What it is given does not change afterwards. */
public interface Observer {
    /** A connect request, reply or rejection, as it is seen. The connection itself is not final yet. */
    default void offered(Connection connection, Side side, Offer offer) {}

    default void operation(Operation operation) {}

    default void chain(Chain chain) {}

    /** A command that completed, or that never will in this capture. */
    default void command(Command command) {}

    /** After everything else of that connection. */
    default void connection(ConnectionReport report) {}

    /** The number changed. {@code limit} is the agreed depth, or negative if that is unknown. */
    default void readsOutstanding(Connection connection, Side reader, long time, int count, int limit) {}

    /** The number changed. */
    default void commandsOutstanding(Connection connection, long time, int count) {}

    default void gap(Gap gap) {}

    default void stall(Stall stall) {}

    /** {@code readsInFlight} and {@code limit} are those of the side that was refused. */
    default void refusal(Refusal refusal, int readsInFlight, ReadLimit limit) {}

    default void anomaly(Connection connection, Anomaly anomaly) {}
}
