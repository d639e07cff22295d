package org.rdmascope.transport.event;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Service;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.decode.Packet;

/** A connection or an attempt at one. Its tracker fills it in; it is final once it has been reported as closed. */
public final class Connection {
    public enum Setup {
        CM,
        MPA,
        DC,
        INFERRED
    }

    public enum State {
        OPEN,
        CLOSED,
        REJECTED,
        UNANSWERED,
        FAILED
    }

    /**
     * The first sign of the end.
     *
     * @param abortedWork whether it is a reset that came with operations unanswered and no Terminate before it
     */
    public record Ending(Side by, Moment at, boolean reset, boolean abortedWork) {
        public static Ending orderly(Side by, Packet packet) {
            return new Ending(by, packet.moment(), false, false);
        }
    }

    public final int id;
    public final Transport transport;
    public final Service service;
    public final Endpoint active;
    public final Endpoint passive;
    public final Moment start;
    public Setup setup;
    public State state = State.OPEN;
    public long lastFrame;
    public long lastTime;

    /** The connect request and its repeats. */
    public final Tally requests = new Tally();

    /** Whether the active side went on after the reply, and so took on its terms. */
    public boolean established;

    public @Nullable Rejection rejection;
    public @Nullable Ending ending;
    public boolean crossedDisconnects;

    /** Why the state is failed. */
    public @Nullable String failure;

    public @Nullable DcEpisode dc;

    /** The connection whose enhanced MPA request went unanswered just before this one's plain request, or 0. */
    public int fallbackFrom;

    /** Whether the capture lacks packets of it, or bytes that analysis needed. */
    public boolean hasGaps;

    /** Whether a budget ran out, so that some of its state was given up. */
    public boolean partlyAnalysed;

    /** Set by the listener: whether the trackers should assemble and deliver payloads. */
    public boolean wantsPayloads = true;

    public Connection(
            int id, Transport transport, Service service, Setup setup, Address active, Address passive, Moment start) {
        this.id = id;
        this.transport = transport;
        this.service = service;
        this.setup = setup;
        this.active = new Endpoint(active);
        this.passive = new Endpoint(passive);
        this.start = start;
        lastFrame = start.frame();
        lastTime = start.time();
    }

    public Endpoint end(Side side) {
        return side == Side.ACTIVE ? active : passive;
    }

    public boolean bothDirectionsSeen() {
        return active.packets > 0 && passive.packets > 0;
    }

    /** Whether the capture holds all of it from the start, so that something's absence is evidence. */
    public boolean isComplete() {
        return setup != Setup.INFERRED && isUnbroken();
    }

    /** Whether the capture holds all of it, in order, since it was first seen. */
    public boolean isUnbroken() {
        return !hasGaps
                && !partlyAnalysed
                && bothDirectionsSeen()
                && !active.afterTheirAck.any()
                && !passive.afterTheirAck.any();
    }

    /** The first cause stays. */
    public void fail(String cause) {
        if (failure == null && state != State.REJECTED) {
            failure = cause;
            state = State.FAILED;
        }
    }

    public void reject(Rejection cause) {
        rejection = cause;
        state = State.REJECTED;
    }
}
