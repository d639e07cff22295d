package org.rdmascope.diagnosis.datagrams;

import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;

/** The datagrams from one queue pair to another, and whether anything comes back. */
final class Direction {
    private static final long LONG_AGO = Long.MIN_VALUE / 2;

    record Key(QueuePair from, QueuePair to) {
        // Written out because the generated ones are slow to link at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && from.equals(that.from) && to.equals(that.to);
        }

        @Override
        public int hashCode() {
            return 31 * from.hashCode() + to.hashCode();
        }
    }

    final QueuePair from;
    final QueuePair to;
    final int connection;
    final Retries retries = new Retries();
    long queueKey = Packet.ABSENT;
    int partitionKey;

    /** Since the last answer, and with the present keys. */
    FrameCount unanswered = FrameCount.NONE;

    /** The peer's last datagram, or 0. */
    long answerFrame;

    boolean isAnsweredWithTheseKeys;

    /** The peer's datagrams since its last answer that were themselves repeats, and so may not have been answers. */
    long echoes;

    /** How often it was answered, and in how many of those cases it had only repeated itself, as a keep-alive does. */
    private long answers;

    private long answersToRepeats;
    private long lastTime = LONG_AGO;
    private long peersLastTime = LONG_AGO;
    private long roundsSinceEcho;
    private long lastPrint;
    private boolean saidTheSame;

    Direction(Key key, int connection) {
        from = key.from;
        to = key.to;
        this.connection = connection;
    }

    void sent(IbPacket packet) {
        if (packet.queueKey != queueKey || packet.partitionKey != partitionKey) {
            queueKey = packet.queueKey;
            partitionKey = packet.partitionKey;
            isAnsweredWithTheseKeys = false;
            unanswered = FrameCount.NONE;
        }
        if (!unanswered.any()) {
            long print = Prints.of(packet, 32);
            saidTheSame = print == lastPrint;
            lastPrint = print;
        }
        unanswered = unanswered.and(packet.moment());
        if (retries.accept(packet, packet.time - lastTime, packet.time - peersLastTime) && ++roundsSinceEcho > 2) {
            echoes = 0;
        }
        lastTime = packet.time;
    }

    void echoed(Moment at) {
        echoes++;
        roundsSinceEcho = 0;
        answerFrame = at.frame();
        peersLastTime = at.time();
    }

    void answered(Moment at) {
        if (unanswered.any()) {
            answers++;
            answersToRepeats += saidTheSame ? 1 : 0;
            isAnsweredWithTheseKeys = true;
        }
        answerFrame = at.frame();
        peersLastTime = at.time();
        unanswered = FrameCount.NONE;
        echoes = 0;
        retries.clear();
    }

    /** Whether it used to say something new after each answer. */
    boolean conversed() {
        return answers > 1 && 4 * answersToRepeats < answers;
    }

    Observation observed(FrameCount frames) {
        return Observation.of(frames).on(connection).between(from.host(), to.host());
    }
}
