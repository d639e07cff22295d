package org.rdmascope.diagnosis.datagrams;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.text.Hex;

/** What the wire shows of the keys that one UD queue pair takes. */
final class ReceiverKeys {
    /** Queue pair numbers are used again, so older knowledge may be of another. */
    private static final long VALID_NANOS = 60_000_000_000L;

    private static final int PARTITION = 0x7fff;
    private static final int FULL_MEMBER = 0x8000;

    /** {@code isProven} if the receiver itself stated the key. */
    record Mismatch(Sentence words, long frame, boolean isProven, Severity severity) {}

    /** {@code peer} is the other end of the datagram. */
    private record Sighting(long queueKey, int partitionKey, QueuePair peer, Moment at) {}

    private @Nullable Sighting stated;
    private @Nullable Sighting working;
    private @Nullable Sighting own;
    private boolean sendsWithSeveralKeys;

    /** Two limited members of a partition cannot talk to each other. */
    static boolean partitionsMatch(int one, int other) {
        return isSamePartition(one, other) && ((one | other) & FULL_MEMBER) != 0;
    }

    static boolean isSamePartition(int one, int other) {
        return ((one ^ other) & PARTITION) == 0;
    }

    void stated(IbPacket reply, long queueKey) {
        stated = new Sighting(queueKey, 0, QueuePair.receiverOf(reply), reply.moment());
    }

    void answered(Direction direction, Moment at) {
        working = new Sighting(direction.queueKey, direction.partitionKey, direction.from, at);
    }

    void sent(IbPacket packet, QueuePair to) {
        sendsWithSeveralKeys |= own != null && own.queueKey != packet.queueKey;
        own = new Sighting(packet.queueKey, packet.partitionKey, to, packet.moment());
    }

    /** Null if nothing speaks against the keys of these unanswered datagrams. */
    @Nullable
    Mismatch mismatch(Direction direction, boolean isRetrying) {
        Sighting self = valid(own, direction);
        Sighting told = valid(stated, direction);
        Sighting works = valid(working, direction);
        if (self != null && !partitionsMatch(self.partitionKey, direction.partitionKey)) {
            Sentence words = Sentence.of("P_Key {sent_key}, and the receiver's own is {right_key}")
                    .text(Hex.partitionKey(direction.partitionKey))
                    .text(Hex.partitionKey(self.partitionKey))
                    .and(
                            isSamePartition(self.partitionKey, direction.partitionKey)
                                    ? ", so both are limited members"
                                    : "");
            return new Mismatch(words, self.at.frame(), true, Severity.ERROR);
        }
        Sentence sent = Sentence.of("Q_Key {sent_key}, and ").key(direction.queueKey);
        if (told != null) {
            return told.queueKey == direction.queueKey
                    ? null
                    : new Mismatch(
                            sent.and("the receiver's SIDR reply states {right_key}")
                                    .key(told.queueKey),
                            told.at.frame(),
                            true,
                            Severity.ERROR);
        }
        if (works != null && works.queueKey != direction.queueKey) {
            Sentence words = works.peer.equals(direction.from)
                    ? sent.and("it was answered while it used {right_key}")
                    : sent.and("{other} is answered with {right_key}").host(works.peer.host());
            return new Mismatch(words.key(works.queueKey), works.at.frame(), false, Severity.ERROR);
        }
        // Most programs give all their queue pairs one key, but nothing makes them, and a reply needs no answer.
        boolean worksForOthers = works != null && !works.peer.equals(direction.from);
        if (self != null
                && (isRetrying || !self.peer.equals(direction.from))
                && !worksForOthers
                && !sendsWithSeveralKeys
                && self.queueKey != direction.queueKey) {
            return new Mismatch(
                    sent.and("the receiver itself sends with {right_key}").key(self.queueKey),
                    self.at.frame(),
                    false,
                    isRetrying ? Severity.ERROR : Severity.WARNING);
        }
        return null;
    }

    /** Another sender that the receiver answered while these datagrams went unanswered. */
    @Nullable
    Address answeredMeanwhile(Direction direction, TimeSpan span) {
        return working != null && !working.peer.equals(direction.from) && working.at.time() > span.from()
                ? working.peer.host()
                : null;
    }

    private static @Nullable Sighting valid(@Nullable Sighting sighting, Direction direction) {
        return sighting != null && sighting.at.time() >= direction.unanswered.firstTime() - VALID_NANOS
                ? sighting
                : null;
    }
}
