package org.rdmascope.diagnosis.datagrams;

import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Cost;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.DatagramRule;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Datagram;
import org.rdmascope.transport.event.Lookup;
import org.rdmascope.wire.gen.Codes.SidrStatus;

/** Datagrams that get no answer. That alone is no fault, so it takes the sender's retries, or a key that cannot work. */
final class SilenceCheck implements Check {
    private static final int MOST = 4096;

    /** A peer that is only starting up answers within this time. */
    private static final long PATIENCE_NANOS = 1_000_000_000;

    private static final int FEWEST_SENDINGS = 4;

    /** At a fixed pace that is faster than this, equal datagrams are a benchmark's. */
    private static final long SLOWEST_STREAM_NANOS = 10_000_000;

    private final Ledger ledger;
    private final Recent<Direction.Key, Direction> directions;
    private final Recent<QueuePair, ReceiverKeys> receivers;

    /** The direction in which each queue pair last sent to each host, since an answer may come from another queue pair. */
    private final Recent<Direction.Key, Direction[]> towardsHost;

    SilenceCheck(Ledger ledger) {
        this.ledger = ledger;
        directions = new Recent<>(ledger, MOST, this::judge);
        receivers = new Recent<>(ledger, MOST, keys -> {});
        towardsHost = new Recent<>(ledger, MOST, direction -> {});
    }

    @Override
    public void watch(Bus events) {
        // The other two tables judge nothing, and their size bounds them.
        directions.watch(events);
        events.on(Datagram.class, this::datagram).on(Lookup.class, this::lookup);
    }

    private ReceiverKeys keysOf(QueuePair receiver) {
        return receivers.use(receiver, unused -> new ReceiverKeys());
    }

    private void lookup(Lookup lookup) {
        Lookup.Reply reply = lookup.reply();
        if (reply != null && reply.status() == SidrStatus.SUCCESS) {
            QueuePair service = new QueuePair(lookup.packet().source, reply.qp());
            keysOf(service).stated(lookup.packet(), reply.queueKey());
        }
    }

    private void datagram(Datagram datagram) {
        IbPacket packet = datagram.packet();
        if (packet.icrc == Checksum.BAD) {
            return; // Its keys may be what is corrupt.
        }
        Connection connection = datagram.connection();
        QueuePair from = QueuePair.senderOf(packet);
        QueuePair to = QueuePair.receiverOf(packet);
        keysOf(from).sent(packet, to);
        if (connection == null || to.isGroup() || packet.samplingRate > 1) {
            return;
        }
        Direction direction = directions.use(new Direction.Key(from, to), key -> new Direction(key, connection.id));
        direction.sent(packet);
        towardsHost.use(new Direction.Key(from, new QueuePair(to.host(), 0)), unused -> new Direction[1])[0] =
                direction;

        Direction reverse = directions.find(new Direction.Key(to, from));
        if (reverse == null) {
            Direction[] latest = towardsHost.find(new Direction.Key(to, new QueuePair(from.host(), 0)));
            reverse = latest == null ? null : latest[0];
        }
        if (reverse == null
                || reverse == direction
                || !ReceiverKeys.partitionsMatch(reverse.partitionKey, packet.partitionKey)) {
            return;
        }
        if (direction.retries.isRepeating(packet.time)
                && reverse.retries.isRepeating(packet.time)
                && reverse.retries.mayBeBackingOff()) {
            reverse.echoed(packet.moment());
        } else {
            answered(reverse, packet.moment());
        }
    }

    private void answered(Direction direction, Moment at) {
        if (direction.unanswered.any()) {
            Retries.Series series = retried(direction);
            if (series != null
                    && isWaiting(direction, series)
                    && series.sent.span().nanos() >= 2 * PATIENCE_NANOS) {
                Sentence words = repeating(direction, series)
                        .and(" before an answer came (frame {answer_frame})")
                        .frame(at.frame());
                ledger.settle(direction.observed(series.sent), unanswered(direction, series, Severity.WARNING, words));
            }
            keysOf(direction.to).answered(direction, at);
        }
        direction.answered(at);
    }

    private static Retries.@Nullable Series retried(Direction direction) {
        Retries.Series series = direction.retries.longest();
        return series != null && series.sent.count() >= FEWEST_SENDINGS ? series : null;
    }

    /** Whether the sender shows that it wants an answer. A beacon also repeats itself, but at one pace and from the start. */
    private static boolean isWaiting(Direction direction, Retries.Series series) {
        return series.backsOff() || (direction.conversed() && direction.echoes == 0);
    }

    private void judge(Direction direction) {
        if (!direction.unanswered.any()) {
            return;
        }
        Retries.Series series = retried(direction);
        boolean isWaiting = series != null && isWaiting(direction, series);
        ReceiverKeys keys = receivers.find(direction.to);
        ReceiverKeys.Mismatch mismatch =
                keys != null && (!direction.isAnsweredWithTheseKeys || (isWaiting && direction.echoes > 0))
                        ? keys.mismatch(direction, series != null && (isWaiting || series.wait >= SLOWEST_STREAM_NANOS))
                        : null;
        if (mismatch != null) {
            wrongKey(direction, mismatch);
        } else if (series != null && (isWaiting || (direction.echoes == 0 && series.wait >= SLOWEST_STREAM_NANOS))) {
            Address other = keys == null ? null : keys.answeredMeanwhile(direction, series.sent.span());
            silence(direction, series, isWaiting, other);
        }
    }

    private void wrongKey(Direction direction, ReceiverKeys.Mismatch mismatch) {
        FrameCount sent = direction.unanswered;
        Sentence words = direction
                .from
                .asSender()
                .and(" sent {datagrams} to ")
                .count(sent.count(), "datagram")
                .and(direction.to.asReceiver())
                .and(" and got no answer; it uses ")
                .and(mismatch.words());
        Claim claim = new Claim(DatagramRule.DATAGRAM_KEY_MISMATCH, mismatch.severity(), words)
                .alsoOnOthers()
                .variant(direction.from.host() + " " + direction.queueKey + " " + direction.partitionKey)
                .times(sent.count())
                .cost(new Cost(sent.span().nanos(), 0, 0));
        boolean hadTime = sent.count() >= FEWEST_SENDINGS || ledger.now() - sent.firstTime() >= PATIENCE_NANOS;
        ledger.settle(
                direction
                        .observed(sent)
                        .frames(LongStream.of(mismatch.frame(), sent.first(), sent.last())
                                .sorted()
                                .distinct()
                                .toArray()),
                mismatch.isProven()
                        ? claim
                        : hadTime ? claim.likely() : claim.unless("the capture ends before an answer was due"));
    }

    private void silence(Direction direction, Retries.Series series, boolean isWaiting, @Nullable Address other) {
        Sentence words = repeating(direction, series);
        if (direction.echoes > 0) {
            words = words.and(
                    "; the peer repeats its own datagrams too, so those of one side do not get through after the capture point");
        } else if (direction.answerFrame == 0) {
            words = words.and(", and was never answered");
        } else {
            words = words.and(", and has had no answer since frame {answer_frame}")
                    .frame(direction.answerFrame);
        }
        if (other != null) {
            words = words.and("; meanwhile that QP answered {other}").host(other);
        }
        Claim claim = unanswered(direction, series, Severity.ERROR, words);
        if (other != null) {
            claim.advice(
                    "The receiver is running, so look at the path between these two hosts, and at the address that the receiver has for this sender.");
        }
        ledger.settle(
                direction.observed(series.sent),
                !isWaiting
                        ? claim.unless("it keeps one pace, as a program that expects no answer also would")
                        : series.sent.span().nanos() < PATIENCE_NANOS
                                ? claim.unless("that is too short to tell from a peer that is busy")
                                : claim);
    }

    private static Sentence repeating(Direction direction, Retries.Series series) {
        return direction
                .from
                .asSender()
                .and(" sent the same datagram to ")
                .and(direction.to.asReceiver())
                .and(" {sendings} in {wait}")
                .count(series.sent.count(), "time")
                .nanos(series.sent.span().nanos());
    }

    private static Claim unanswered(Direction direction, Retries.Series series, Severity severity, Sentence words) {
        long repeats = series.sent.count() - 1;
        Claim claim = new Claim(DatagramRule.DATAGRAM_UNANSWERED, severity, words)
                .alsoOnOthers()
                .variant(direction.to.host().toString())
                .afterTries(repeats)
                .cost(new Cost(series.sent.span().nanos(), repeats, 0));
        return series.backsOff() ? claim : claim.likely();
    }
}
