package org.rdmascope.transport.event;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.packet.decode.Packet;

/** A packet seems to break a rule. Its sentence goes on after the sender's address, and has the blanks "seen" and "due". */
public final class Breached {
    public final Breach rule;
    /** Null if the packet belongs to none. */
    public final @Nullable Connection connection;

    public final Side side;
    public final Address sender;
    public final Address receiver;
    public final Moment at;
    public final Sentence what;

    /** An earlier frame that says what was due, or 0. */
    public long relatedFrame;

    public String field;
    public Breach.Effect effect;

    /** Of a request packet, by which a resend of it is known. */
    public long psn = Packet.ABSENT;

    /** Asked a little later, when more is known of what the capture lacks. */
    public BooleanSupplier holds = () -> true;

    /** Whether an upper protocol has refused it by then. */
    public BooleanSupplier isRefused = () -> false;

    private Breached(
            Breach rule,
            @Nullable Connection connection,
            Side side,
            Address sender,
            Address receiver,
            Moment at,
            Sentence what) {
        this.rule = rule;
        this.connection = connection;
        this.side = side;
        this.sender = sender;
        this.receiver = receiver;
        this.at = at;
        this.what = what;
        field = rule.field;
        effect = rule.effect;
    }

    public static Breached by(Side sender, Connection connection, Breach rule, Moment at, Sentence what) {
        return new Breached(
                rule,
                connection,
                sender,
                connection.end(sender).address,
                connection.end(sender.peer()).address,
                at,
                what);
    }

    public static Breached stray(Packet packet, Breach rule, Sentence what) {
        return new Breached(rule, null, Side.ACTIVE, packet.source, packet.destination, packet.moment(), what);
    }

    /** By the content of a Send, which a corrupt or missing packet of it could fake. */
    public static Breached in(Operation send, Breach rule, Sentence what) {
        Endpoint sender = send.connection.end(send.from);
        boolean isWhole = !sender.holes().anySince(send.firstFrame + 1);
        return by(send.from, send.connection, rule, send.dataEnd(), what)
                .after(send.firstFrame)
                .provided(() -> isWhole && !sender.hasSentCorrupt());
    }

    public Breached after(long frame) {
        relatedFrame = frame;
        return this;
    }

    public Breached marking(String name) {
        field = name;
        return this;
    }

    public Breached harmlessIf(boolean condition) {
        effect = condition ? Breach.Effect.HARMLESS : effect;
        return this;
    }

    public Breached atPsn(long number) {
        psn = number;
        return this;
    }

    public Breached provided(BooleanSupplier condition) {
        BooleanSupplier before = holds;
        holds = () -> before.getAsBoolean() && condition.getAsBoolean();
        return this;
    }

    public Breached refusedIf(BooleanSupplier condition) {
        isRefused = condition;
        return this;
    }
}
