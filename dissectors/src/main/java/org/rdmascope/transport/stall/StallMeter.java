package org.rdmascope.transport.stall;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Stall;

/** Groups one sender's resends into episodes. Positions are unwrapped PSNs or TCP sequence numbers. */
public final class StallMeter {
    /** The longest Linux waits between two tries of TCP is 120 s, and RC's retries end long before. */
    private static final long LONGEST_WAIT = 130 * TrackedConnection.SECOND;
    /** Longer than the longest RNR timer, and than the ACK time-out of the Linux CM. */
    private static final long USUAL_WAIT = 3 * TrackedConnection.SECOND;

    private final TrackedConnection tracked;
    private final Side sender;
    private final Deliveries deliveries;
    private @Nullable Episode episode;

    private long firstPosition = Long.MAX_VALUE;
    private long answered = Long.MIN_VALUE;
    private long answerTime;
    private int survived;
    private boolean failed;

    public StallMeter(TrackedConnection tracked, Side sender) {
        this.tracked = tracked;
        this.sender = sender;
        deliveries = new Deliveries(tracked.connection.end(sender));
    }

    public boolean isActive() {
        return episode != null;
    }

    /** Whether the sender is waiting to get a packet through, or has given that up. */
    public boolean isStuck() {
        return episode != null ? !episode.passed : failed;
    }

    /** Whether its last episode ended with nothing getting through. */
    public boolean hasFailed() {
        return failed;
    }

    /** Whether a packet at this position is what the peer asked for, or the next of those being sent again. */
    public boolean expectsResend(long position) {
        return episode != null
                && position >= episode.stuckAt
                && (!episode.passed || (episode.newPackets == 0 && position > episode.lastResent));
    }

    /** How long after an answer its request may still be sent again. */
    public long patience() {
        return Math.min(
                LONGEST_WAIT,
                Math.max(
                        USUAL_WAIT,
                        Math.max(2 * tracked.connection.ackTimeout(), episode == null ? 0 : 4 * episode.interval)));
    }

    /** A packet that was never sent before. */
    public void sent(long position, long end, Packet packet) {
        firstPosition = Math.min(firstPosition, position);
        deliveries.sent(end, packet.payload.length(), packet.time);
        if (episode != null) {
            episode.newPackets++;
            episode.lastNewTime = packet.time;
        }
    }

    /** The peer asked for everything from {@code position} again. */
    public void nak(Stall.Trigger why, long position, long sequence, int timer, Packet nak) {
        Episode open = episode;
        if (open == null
                || position != open.stuckAt
                || (why == Stall.Trigger.RECEIVER_NOT_READY
                        && (why != open.trigger || open.silentRounds > Episode.SILENT_PHASE_ROUNDS))) {
            if (open != null && why == Stall.Trigger.RECEIVER_NOT_READY) {
                open.passed = true;
            }
            open = begin(why, position, sequence, nak.time);
        }
        open.heardFrom(nak.moment());
        // After an RNR NAK some responders answer each later packet with a sequence NAK, with nothing lost.
        if (open.trigger != Stall.Trigger.RECEIVER_NOT_READY || why != Stall.Trigger.SEQUENCE_NAK) {
            open.naks++;
            open.rnrTimer = timer;
            open.evidence(nak.frame, nak.time);
        }
    }

    /** The RNR NAK just seen was for a request of this kind, in a packet that takes no receive. */
    public void needsNoReceive(OperationKind kind) {
        if (episode != null) {
            episode.pagingFor = kind;
        }
    }

    /** The packet at this position was not lost: it passed the tap after later ones. */
    public void cameLate(long position) {
        if (episode != null && episode.stuckAt == position) {
            episode.toLatePacket = true;
        }
    }

    /** {@code why} and {@code since} describe the episode that this packet starts, if it starts one. */
    public void resent(Stall.Trigger why, long position, long end, long since, Stall.Resend resend, Packet packet) {
        Episode open = episode;
        boolean isRound = open == null || open.packets == 0 || position <= open.lastResent;
        if (open == null || (open.passed && position > open.stuckAt && (isRound || open.newPackets > 0))) {
            boolean ignored = position < answered;
            open = begin(
                    ignored && why != Stall.Trigger.RESPONSE_MISSED ? Stall.Trigger.ANSWER_IGNORED : why,
                    position,
                    resend.sequence(),
                    since);
            open.passed = ignored;
            open.nanosBeforeResend = ignored ? packet.time - answerTime : 0;
            isRound = true;
        }
        if (isRound) {
            open.heard |= open.rounds > 0 && tracked.connection.end(sender.peer()).lastTime > open.lastRoundTime;
            open.round(resend, packet);
        }
        if (position <= open.stuckAt && end > open.stuckAt) {
            open.stuck = resend;
        }
        open.lastResent = position;
        open.packets++;
        open.bytes += packet.payload.length();
        deliveries.resent(end, packet.payload.length());
        tracked.markResent();
    }

    /** The peer has answered everything before {@code position}. */
    public void progress(long position, Packet answer) {
        if (position > answered) {
            answered = position;
            answerTime = answer.time;
            failed = false;
            deliveries.answered(position, answer.time);
            if (position > firstPosition) {
                Endpoint end = tracked.connection.end(sender);
                end.lastAnsweredTime = answer.time;
                end.workingMac = end.destinationMac;
            }
        }
        Episode open = episode;
        if (open != null && !open.passed && position > open.stuckAt) {
            open.passed = true;
            open.answerTime = answer.time;
            open.evidence(answer.frame, answer.time);
        }
    }

    /** The peer showed that it got, for the second time, what ends before {@code position}. */
    public void arrivedTwice(long position) {
        if (episode != null && position > episode.lastResent) {
            episode.arrivedTwice++;
        }
    }

    /** The peer told of bytes beyond a hole that it still has. */
    public void stillMissing() {
        if (episode != null && !episode.passed) {
            episode.naks++;
        }
    }

    /** The peer acknowledged a sequence number that the sender has not reached. */
    public void answeredBeyond(long sequence) {
        if (episode != null) {
            episode.beyond = sequence;
        }
    }

    /** A hole in a byte stream that its receiver pointed out, and that no resend at the tap ever filled. */
    public void neverFilled(long position, long sequence, long size, Moment pointedOut) {
        Episode open = episode != null && !episode.passed
                ? episode
                : begin(Stall.Trigger.DUPLICATE_ACKS, position, sequence, pointedOut.time());
        if (open.stuck == null) {
            open.unfilled(size, pointedOut, tracked.connection.lastTime);
        }
    }

    /** Returns whether an episode is still open. */
    public boolean tick(long now) {
        Episode open = episode;
        if (open != null && now - open.endTime > (open.passed || open.rounds >= 2 ? patience() : LONGEST_WAIT)) {
            flush();
        }
        return episode != null;
    }

    private Episode begin(Stall.Trigger why, long position, long sequence, long since) {
        Episode before = episode;
        boolean habitual = false;
        if (before != null) {
            before.passed |= position > before.stuckAt;
            habitual = why == Stall.Trigger.ANSWER_IGNORED
                    && before.trigger == why
                    && before.newPackets * before.rounds <= before.packets;
            before.habitual |= habitual;
            flush();
        }
        Episode next = new Episode(why, position, sequence, since, position <= firstPosition);
        next.habitual = habitual;
        next.workingMac = tracked.connection.end(sender).workingMac;
        episode = next;
        return next;
    }

    public void flush() {
        Episode over = episode;
        if (over == null) {
            return;
        }
        episode = null;
        Connection connection = tracked.connection;
        boolean toFirstCopy =
                over.firstCopyAnswered(connection, deliveries.fastest(), connection.end(sender).roundTrip);
        if (toFirstCopy && over.stuck != null && over.stuck.firstSent() != Stall.Resend.UNKNOWN) {
            deliveries.roundTrip(over.answerTime - over.stuck.firstSent());
        }
        Stall.Outcome outcome = over.outcome(connection, sender, tracked.now(), survived);
        survived =
                outcome == Stall.Outcome.RECOVERED && over.habitual ? Math.max(survived, over.ignoredRounds) : survived;
        failed = outcome == Stall.Outcome.FAILED;
        if (failed
                && over.trigger != Stall.Trigger.DC_RECONNECT
                && (over.trigger != Stall.Trigger.RECEIVER_NOT_READY || over.silentRounds >= 2)) {
            Address peer = connection.end(sender.peer()).address;
            connection.fail(
                    over.ignoredRounds > 0
                            ? "the answers from " + peer + " had no effect"
                            : over.silentRounds >= 2 ? "no answer from " + peer : "data never reached " + peer);
        }
        over.phases(connection, sender, outcome, toFirstCopy).forEach(tracked::publish);
    }

    /** Within a review. */
    public void tellSoFar() {
        if (episode != null) {
            tell(episode);
        }
    }

    /** Within a review: what {@link #neverFilled} would make of the hole. */
    public void tellUnfilled(long position, long sequence, long size, Moment pointedOut) {
        if (episode != null && !episode.passed && episode.stuck != null) {
            tell(episode);
            return;
        }
        Episode hole = new Episode(
                Stall.Trigger.DUPLICATE_ACKS, position, sequence, pointedOut.time(), position <= firstPosition);
        hole.unfilled(size, pointedOut, tracked.connection.lastTime);
        tell(hole);
    }

    private void tell(Episode open) {
        Connection connection = tracked.connection;
        open.phases(
                        connection,
                        sender,
                        open.outcome(connection, sender, tracked.now(), survived),
                        open.firstCopyAnswered(connection, deliveries.fastest(), connection.end(sender).roundTrip))
                .forEach(tracked::publish);
    }
}
