package org.rdmascope.transport.event;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;

/**
 * A packet seems to break a rule.
 *
 * @param connection null if the packet belongs to none
 * @param relatedFrame an earlier one that says what was due, or 0
 * @param what goes on after the sender's address, with the value that was seen and the one that was due
 * @param holds asked a little later, when more is known of what the capture lacks
 */
public record Breached(
        Breach rule,
        @Nullable Connection connection,
        Address sender,
        Address receiver,
        Moment at,
        long relatedFrame,
        Sentence what,
        BooleanSupplier holds) {
    public static Breached by(Side sender, Connection connection, Breach rule, Moment at, Sentence what) {
        return new Breached(
                rule,
                connection,
                connection.end(sender).address,
                connection.end(sender.peer()).address,
                at,
                0,
                what,
                () -> true);
    }

    public Breached after(long frame) {
        return new Breached(rule, connection, sender, receiver, at, frame, what, holds);
    }

    public Breached provided(BooleanSupplier condition) {
        return new Breached(rule, connection, sender, receiver, at, relatedFrame, what, condition);
    }
}
