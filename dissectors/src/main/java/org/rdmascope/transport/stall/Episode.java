package org.rdmascope.transport.stall;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Moment;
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

    /** One missing RNR NAK may be the capture's doing, and two may be where the capture ends. */
    static final int SILENT_PHASE_ROUNDS = 3;

    /** How far the episode had come at a NAK. */
    private record Mark(Moment nak, int rounds, long lastRoundTime, long packets, long bytes) {}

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

    private @Nullable Mark lastNak;
    private Moment firstSilentRound = Moment.NONE;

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
        firstSilentRound = silentRounds == 0 ? packet.moment() : firstSilentRound;
        ignoredRounds += passed ? 1 : 0;
        silentRounds += passed ? 0 : 1;
        intervalBefore = interval;
        interval = packet.time - lastRoundTime;
        lastRoundTime = packet.time;
        newPackets = 0;
        resumed = first;
        evidence(packet.frame, packet.time);
    }

    /** The receiver asked again, so it was alive until now. */
    void heardFrom(Moment nak) {
        silentRounds = 0;
        lastNak = new Mark(nak, rounds, lastRoundTime, packets, bytes);
    }

    void unfilled(long size, Moment pointedOut, long until) {
        missingBytes = size;
        naks++;
        evidence(pointedOut.frame(), until);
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

    /** One stall, or two if RNR NAKs were followed by silence. */
    List<Stall> phases(Connection connection, Side sender, Stall.Outcome outcome, boolean toFirstCopy) {
        Stall whole = new Stall(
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
        Mark nak = lastNak;
        return nak != null
                        && trigger == Stall.Trigger.RECEIVER_NOT_READY
                        && (whole.isSilence() || silentRounds >= SILENT_PHASE_ROUNDS)
                ? List.of(until(nak, whole), silenceAfter(nak, whole))
                : List.of(whole);
    }

    private Stall until(Mark nak, Stall whole) {
        return new Stall(
                whole.connection(),
                whole.sender(),
                trigger,
                Stall.Outcome.FELL_SILENT,
                Stream.concat(frames.stream().filter(frame -> frame < nak.nak.frame()), Stream.of(nak.nak.frame()))
                        .toList(),
                startTime,
                awaited,
                stuck,
                resumed,
                fromStart,
                null,
                new Stall.Tries(nak.rounds, 0, 0, firstRoundTime, nak.lastRoundTime, false),
                whole.answers(),
                new Cost(Math.max(0, nak.nak.time() - startTime), nak.packets, nak.bytes));
    }

    private Stall silenceAfter(Mark nak, Stall whole) {
        return new Stall(
                whole.connection(),
                whole.sender(),
                Stall.Trigger.TIMEOUT,
                whole.outcome(),
                Stream.concat(
                                Stream.of(firstSilentRound.frame()),
                                frames.stream().filter(frame -> frame > firstSilentRound.frame()))
                        .toList(),
                nak.nak.time(),
                awaited,
                stuck,
                resumed,
                false,
                detour,
                new Stall.Tries(
                        rounds - nak.rounds,
                        silentRounds,
                        ignoredRounds,
                        firstSilentRound.time(),
                        lastRoundTime,
                        false),
                new Stall.Answers(0, 0, null, false, 0, beyond, false, false, 0),
                new Cost(Math.max(0, endTime - nak.nak.time()), packets - nak.packets, bytes - nak.bytes));
    }
}
