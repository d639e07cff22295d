package org.rdmascope.taps.judge;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.OperationKind;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.wire.gen.Codes;

/** The fates of one reliable queue pair's requests, and of the answers to them. Packets come in the order of sending. */
final class PsnEvidence {
    private static final long NONE = Long.MIN_VALUE;

    /** A PSN this far behind belongs to a new connection with the same QP number. */
    private static final int REUSE_DISTANCE = 1 << 17;

    final int sourcePort;

    /** Whether the flow that answers it is known. Without that, silence proves nothing. */
    boolean paired;

    private final OpenPackets requests;
    private final OpenPackets responses;
    private final RecentAcks acks = new RecentAcks();
    private long first = NONE;
    private long last;
    private long next;
    private long answered;
    private boolean reads;
    private @Nullable Sent newest;
    private @Nullable Sent newestFresh;

    /** The PSN that the receiver last asked for, until it has it. */
    private long gap = NONE;

    private boolean resendDue;

    PsnEvidence(OpenPackets.Budget budget, int sourcePort) {
        requests = new OpenPackets(budget);
        responses = new OpenPackets(budget);
        this.sourcePort = sourcePort;
    }

    private long unwrap(int psn) {
        return next + ((psn - (int) next) << 8 >> 8);
    }

    /** Whether an answer with this PSN would fit. */
    boolean awaits(int psn) {
        long position = unwrap(psn);
        return requests.spans(position)
                || (reads && requests.spans(last) && position - last >= 0 && position - last < 4096);
    }

    /** @param othersAnswered whether answers came that could not be tied to any flow */
    void request(Sent sent, Observed packet, boolean othersAnswered) {
        if (first == NONE || unwrap(packet.sequence) < next - REUSE_DISTANCE) {
            close();
            first = packet.sequence;
            next = first;
            answered = first;
            last = first - 1;
            gap = NONE;
        }
        long psn = unwrap(packet.sequence);
        boolean isRead = packet.opcode.kind() != OperationKind.SEND && packet.opcode.kind() != OperationKind.WRITE;
        reads |= isRead;
        sent.start = psn;
        sent.end = psn + 1;
        sent.asksForAnswer = packet.acknowledgeRequested || isRead;
        sent.endsMessage = packet.opcode.last();
        // One that the first tap missed comes late, and so only seems to go back.
        boolean inPlace = sent.departure != Sent.NOT_SEEN;
        sent.isResend = (psn < next && (inPlace || requests.at(psn) != null)) || (isRead && responses.spans(psn));
        if (sent.isResend && inPlace && (psn <= last || (isRead && responses.spans(psn) && newest == newestFresh))) {
            wentBack(sent, isRead, othersAnswered);
        }
        if (psn == gap) {
            resendDue = false;
        }
        sent.behindGap = resendDue && psn > gap;
        last = inPlace ? psn : last;
        next = Math.max(next, psn + 1);
        newest = sent;
        newestFresh = sent.isResend ? newestFresh : sent;
        if (psn < answered && !sent.isResend) {
            sent.settle(Fate.RECEIVED);
        } else {
            requests.replace(sent, paired ? Fate.UNKNOWN : Fate.RECEIVED);
        }
    }

    private void wentBack(Sent resend, boolean isRead, boolean othersAnswered) {
        if (resendDue) {
            return;
        }
        if (!paired) {
            wentBackUnanswered(resend, othersAnswered);
        } else if (resend.start >= answered) {
            timedOut(resend);
        } else if (isRead) {
            askedAgain(resend);
        } else {
            acks.resent(resend);
        }
    }

    /** With no answers to go by: a sender that goes back to just the packets that a tap lacks has lost them. */
    private void wentBackUnanswered(Sent resend, boolean othersAnswered) {
        List<Sent> open = requests.from(resend.start);
        open.stream().takeWhile(sent -> sent.absence != null).forEach(sent -> sent.settle(Fate.NOT_TAKEN));
        if (!othersAnswered && !open.isEmpty() && open.get(0).isResend) {
            timedOut(resend);
        }
    }

    /** A receiver answers a packet that asks for it, and one that comes after a gap. It got neither. */
    private void timedOut(Sent resend) {
        List<Sent> open = requests.from(resend.start);
        if (open.isEmpty()) {
            return;
        }
        Sent oldest = open.get(0);
        if (oldest.start == gap) {
            // It has asked for this packet already, and need not ask twice.
            if (open.stream().anyMatch(sent -> sent.asksForAnswer && (sent == oldest || sent.arrivedIntact()))
                    && oldest.isWellBefore(resend)) {
                oldest.refuse();
            }
            return;
        }
        int asking = 0;
        while (asking < open.size() && !open.get(asking).asksForAnswer) {
            asking++;
        }
        boolean restArrived = open.subList(0, asking).stream().allMatch(Sent::arrivedIntact);
        if (asking == open.size()) {
            if (restArrived
                    && !open.get(asking - 1).endsMessage
                    && open.get(asking - 1).isWellBefore(resend)) {
                resend.othersLostBefore(1);
            }
        } else if (open.get(asking).isWellBefore(resend)) {
            if (restArrived) {
                open.get(asking).refuse();
            }
            for (int i = open.size() - 1; i >= asking && open.get(i).absence != null; i--) {
                if (open.get(i).isWellBefore(resend)) {
                    open.get(i).settle(Fate.NOT_TAKEN);
                }
            }
        }
    }

    /** A requester asks again from the first response that it lacks. */
    private void askedAgain(Sent resend) {
        responses.removeUpTo(resend.start, sent -> sent.settle(Fate.RECEIVED));
        List<Sent> later = responses.from(resend.start);
        if (later.isEmpty()) {
            return;
        }
        Sent wanted = later.get(0);
        if (wanted.start != resend.start) {
            wanted.othersLostBefore(wanted.start - resend.start);
        } else if (!wanted.arrivedIntact()) {
            if (wanted.isWellBefore(resend) || later.stream().anyMatch(Sent::arrivedIntact)) {
                wanted.settle(Fate.NOT_TAKEN);
            }
        } else if (later.stream().allMatch(Sent::arrivedIntact) && wanted.arrival < resend.departure) {
            wanted.refuse();
        }
        later.forEach(sent -> sent.settle(Fate.UNKNOWN));
    }

    void answer(Sent sent, Observed packet) {
        long psn = unwrap(packet.sequence);
        int kind = packet.syndrome == Packet.ABSENT ? Codes.AethKind.ACK : packet.syndrome >> 5;
        if (packet.opcode.role() != Opcode.Role.ACK) {
            acknowledge(psn + 1);
            next = Math.max(next, psn + 1);
            sent.start = psn;
            sent.end = psn + 1;
            responses.replace(sent, Fate.RECEIVED);
        } else if (packet.syndrome == Packet.ABSENT) {
            acknowledge(psn); // Cut too short to tell an ACK from a NAK.
            resendDue = true;
            sent.settle(Fate.UNKNOWN);
        } else if (kind == Codes.AethKind.ACK) {
            acknowledge(psn + 1);
            acks.add(sent, psn + 1);
        } else {
            acknowledge(psn);
            refused(psn, sent, kind == Codes.AethKind.NAK && (packet.syndrome & 0x1f) == Codes.NakCode.SEQUENCE);
            sent.settle(Fate.UNKNOWN);
        }
    }

    private void acknowledge(long end) {
        requests.removeUpTo(end, sent -> sent.settle(sent.start < answered ? Fate.UNKNOWN : Fate.RECEIVED));
        answered = Math.max(answered, end);
        if (answered > gap) {
            gap = NONE;
            resendDue = false;
        }
    }

    private void refused(long psn, Sent nak, boolean outOfSequence) {
        if (psn < answered || (psn == gap && resendDue)) {
            return;
        }
        Sent named = requests.at(psn);
        List<Sent> later = requests.from(psn + 1);
        if (!outOfSequence) {
            if (named != null) {
                named.settle(Fate.RECEIVED);
            }
        } else if (named == null || (named.behindGap && !later.isEmpty() && !later.get(0).behindGap)) {
            if (psn > first && !later.isEmpty()) {
                later.get(0).othersLostBefore(reads ? 1 : later.get(0).start - psn);
            }
        } else if (named.behindGap || named.arrival > nak.departure) {
            if (!named.behindGap && named.lastHop != null) {
                named.lastHop.refusedOutOfOrder();
            }
            named.settle(named.behindGap ? Fate.UNKNOWN : Fate.NOT_TAKEN);
        } else {
            named.refuse();
        }
        later.forEach(sent -> sent.behindGap = true);
        gap = psn;
        resendDue = true;
    }

    void close() {
        requests.removeUpTo(Long.MAX_VALUE, sent -> sent.settle(Fate.UNKNOWN));
        closeAnswers();
    }

    /** A response counts as received if it was not asked for again and its requester went on. */
    void closeAnswers() {
        long wentOn = newestFresh == null ? Long.MIN_VALUE : newestFresh.time;
        responses.removeUpTo(
                Long.MAX_VALUE, sent -> sent.settle(sent.time + sent.transit < wentOn ? Fate.RECEIVED : Fate.UNKNOWN));
        acks.close();
    }
}
