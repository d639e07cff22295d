package org.rdmascope.transport.stall;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Cost;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Stall;

/** A stall while it lasts. */
final class Episode {
    /** What Linux, NCCL and perftest use unless told otherwise. */
    private static final int USUAL_RETRIES = 7;
    /** Longer than the usual ACK time-out. An adapter's early resends all fall within it. */
    private static final long PERSISTENT_NANOS = 100_000_000;

    private static final int PERSISTENT_ROUNDS = 3;
    private static final int EVIDENCE_FRAMES = 8;

    final Stall.Trigger trigger;
    final long stuckAt;
    private final long awaited;
    private final long startTime;
    private final boolean fromStart;
    private final List<Long> frames = new ArrayList<>();

    Stall.@Nullable Resend stuck;
    Stall.@Nullable Resend resumed;
    long lastResent = Long.MIN_VALUE;
    long endTime;
    /** Whether an answer has passed the tap that covers what it is stuck on. */
    boolean passed;

    int rounds;
    int silentRounds;
    int ignoredRounds;
    long firstRoundTime;
    long lastRoundTime;
    long interval;
    private long intervalBefore;
    long packets;
    long bytes;
    /** New packets since the last round, and the time of the last. */
    long newPackets;

    long lastNewTime;
    boolean habitual;
    long workingMac;
    private Stall.@Nullable Detour detour;

    int naks;
    int rnrTimer;

    @Nullable
    OperationKind pagingFor;

    long answerTime;
    long arrivedTwice;
    long nanosBeforeResend;
    long beyond = -1;
    boolean heard;
    boolean toLatePacket;
    long missingBytes;

    Episode(Stall.Trigger trigger, long stuckAt, long awaited, long startTime, boolean fromStart) {
        this.trigger = trigger;
        this.stuckAt = stuckAt;
        this.awaited = awaited;
        this.startTime = startTime;
        this.fromStart = fromStart;
        lastRoundTime = startTime;
    }

    void round(Stall.Resend first, Packet packet) {
        if (rounds++ == 0) {
            firstRoundTime = packet.time;
            detour = workingMac == 0 || packet.destinationMac == 0 || workingMac == packet.destinationMac
                    ? null
                    : new Stall.Detour(packet.destinationMac, workingMac);
        }
        ignoredRounds += passed ? 1 : 0;
        silentRounds += passed ? 0 : 1;
        intervalBefore = interval;
        interval = packet.time - lastRoundTime;
        lastRoundTime = packet.time;
        newPackets = 0;
        resumed = first;
        evidence(packet.frame, packet.time);
    }

    void evidence(long frame, long time) {
        if (frames.size() == EVIDENCE_FRAMES) {
            frames.remove(EVIDENCE_FRAMES - 1);
        }
        frames.add(frame);
        endTime = time;
    }

    /** Whether the peer got the first copy: it answered the resends as well, or answered too soon to mean them. */
    boolean firstCopyAnswered(Connection connection, long fastest, long usual) {
        boolean unasked = trigger == Stall.Trigger.TIMEOUT || trigger == Stall.Trigger.DUPLICATE_ACKS;
        if (!passed || !unasked || rounds == 0) {
            return false;
        }
        if (arrivedTwice >= (connection.transport.isByteStream() ? packets : rounds)) {
            return true;
        }
        boolean inUsualTime = stuck != null
                && stuck.firstSent() != Stall.Resend.UNKNOWN
                && answerTime - stuck.firstSent() <= fastest + fastest / 4;
        // After a wait of many round trips, an answer that follows the resend is the resend's.
        boolean waitedLong = stuck != null
                && stuck.firstSent() != Stall.Resend.UNKNOWN
                && firstRoundTime - stuck.firstSent() > 8 * usual;
        return trigger == Stall.Trigger.TIMEOUT
                && fastest > 0
                && !waitedLong
                && (answerTime - firstRoundTime < fastest / 2 || inUsualTime);
    }

    /** {@code survived} is the most rounds of ignored answers that the sender has been seen to go on after. */
    Stall.Outcome outcome(Connection connection, Side sender, long now, int survived) {
        SetupMessage.CmRequest terms = connection.cmTerms();
        int allowed = terms == null ? USUAL_RETRIES : terms.retries();
        // A sender whose queue is not full adds to it between its tries.
        boolean wentOn = newPackets > 0 && (rounds < allowed || lastNewTime - lastRoundTime > 2 * interval);
        if (passed
                ? wentOn || ignoredRounds < PERSISTENT_ROUNDS || ignoredRounds <= survived
                : wentOn && connection.end(sender.peer()).packets == 0) {
            return Stall.Outcome.RECOVERED;
        }
        boolean backsOff = interval > intervalBefore + intervalBefore / 2;
        boolean over = connection.ending != null
                || now - lastRoundTime > 3 * interval
                || (rounds >= allowed && !backsOff)
                || (rounds >= PERSISTENT_ROUNDS && lastRoundTime - startTime >= PERSISTENT_NANOS);
        return (rounds >= 2 && over) || missingBytes > 0 ? Stall.Outcome.FAILED : Stall.Outcome.OPEN;
    }

    Stall result(Connection connection, Side sender, Stall.Outcome outcome, boolean toFirstCopy) {
        return new Stall(
                connection,
                sender,
                trigger,
                outcome,
                List.copyOf(frames),
                startTime,
                awaited,
                stuck,
                resumed,
                fromStart,
                detour,
                new Stall.Tries(rounds, silentRounds, ignoredRounds, firstRoundTime, lastRoundTime, habitual),
                new Stall.Answers(
                        naks,
                        rnrTimer,
                        pagingFor,
                        toFirstCopy,
                        nanosBeforeResend,
                        beyond,
                        heard,
                        toLatePacket,
                        missingBytes),
                new Cost(Math.max(0, endTime - startTime), packets, bytes));
    }
}
