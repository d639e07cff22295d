package org.rdmascope.transport;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.event.Stall;

/** Groups one sender's retransmissions into episodes. Positions are unwrapped PSNs or TCP sequence numbers. */
public final class StallMeter {
    /** A copy that follows its original faster than any retransmission timer runs was made by the path or the capture. */
    public static final long DUPLICATE_NANOS = 1_000_000;

    /** The longest Linux waits between two tries of TCP is 120 s, and RC's retries end long before. */
    private static final long GIVE_UP_NANOS = 130 * TrackedConnection.SECOND;

    private static final int EVIDENCE_FRAMES = 8;

    private final TrackedConnection tracked;
    private final Side sender;
    private final List<Long> frames = new ArrayList<>();
    private Stall.@Nullable Cause cause;
    private long stuckAt;
    private long lastResent;
    private long startTime;
    private long endTime;
    private boolean recovered;
    private int rounds;
    private int silentRounds;
    private int naks;
    private int rnrTimer;
    private long packets;
    private long arrivedTwice;
    private long bytes;

    public StallMeter(TrackedConnection tracked, Side sender) {
        this.tracked = tracked;
        this.sender = sender;
    }

    public boolean isActive() {
        return cause != null;
    }

    /** Whether the sender is stuck now, as against sending the rest again after it got through. */
    public boolean isStuck() {
        return cause != null && !recovered;
    }

    /** The peer asked for everything from {@code position} again. */
    public void nak(Stall.Cause why, long position, int timer, Packet nak) {
        // After an RNR NAK some responders answer each later packet with a sequence NAK, with nothing lost.
        boolean echoOfRnr = cause == Stall.Cause.RECEIVER_NOT_READY && why == Stall.Cause.SEQUENCE_NAK;
        if (cause == null || position != stuckAt || (why != cause && why == Stall.Cause.RECEIVER_NOT_READY)) {
            begin(why, position, nak.time);
        } else if (echoOfRnr) {
            silentRounds = 0;
            return;
        }
        naks++;
        rnrTimer = timer;
        silentRounds = 0;
        evidence(nak);
    }

    /** {@code why} and {@code since} describe the episode that this packet starts, if it starts one. */
    public void resent(Stall.Cause why, long position, long since, Packet packet) {
        if (cause == null || (recovered && position <= lastResent)) {
            begin(why, position, since);
        }
        if (packets == 0 || position <= lastResent) {
            rounds++;
            silentRounds++;
            evidence(packet);
        }
        lastResent = position;
        count(packet);
    }

    /** A packet sent again as part of the open episode. */
    public void count(Packet packet) {
        packets++;
        bytes += packet.payload.length();
    }

    /** The peer has answered everything before {@code position}. */
    public void progress(long position, Packet answer) {
        if (isStuck() && position > stuckAt) {
            recovered = true;
            evidence(answer);
        }
    }

    /** The peer said that it got a resent packet for the second time. */
    public void arrivedTwice() {
        arrivedTwice++;
    }

    /** The sender sent something new, so it has nothing more to repeat. */
    public void movedOn() {
        if (recovered) {
            flush();
        }
    }

    /** Returns whether an episode is still open. */
    public boolean tick(long now) {
        if (cause != null && now - endTime > (recovered ? TrackedConnection.SECOND : GIVE_UP_NANOS)) {
            flush();
        }
        return cause != null;
    }

    private void begin(Stall.Cause why, long position, long since) {
        recovered |= cause != null && (position > stuckAt || why == Stall.Cause.RECEIVER_NOT_READY);
        flush();
        cause = why;
        stuckAt = position;
        lastResent = Long.MIN_VALUE;
        startTime = since;
    }

    private void evidence(Packet packet) {
        if (frames.size() == EVIDENCE_FRAMES) {
            frames.remove(EVIDENCE_FRAMES - 1);
        }
        frames.add(packet.frame);
        endTime = packet.time;
    }

    public void flush() {
        if (cause != null) {
            boolean needless = recovered && arrivedTwice >= packets && packets > 0;
            Stall stall = new Stall(
                    tracked.connection,
                    sender,
                    needless ? Stall.Cause.NEEDLESS : cause,
                    recovered,
                    List.copyOf(frames),
                    rounds,
                    silentRounds,
                    naks,
                    rnrTimer,
                    packets,
                    bytes,
                    Math.max(0, endTime - startTime));
            if (stall.isSilence()) {
                tracked.connection.fail("no answer from " + tracked.connection.end(sender.peer()).address);
            }
            tracked.publish(stall);
        }
        cause = null;
        recovered = false;
        frames.clear();
        rounds = 0;
        silentRounds = 0;
        naks = 0;
        packets = 0;
        arrivedTwice = 0;
        bytes = 0;
    }
}
