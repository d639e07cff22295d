package org.rdmascope.taps.judge;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.TcpOptions;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.wire.gen.Internet;

/** The fates of the TCP segments of one direction, and of their acknowledgments. */
public final class ByteEvidence {

    private final OpenPackets segments;
    private final RecentAcks acks = new RecentAcks();
    private boolean started;
    private int initial;
    private long next;
    private long acknowledged;

    /** Whether the receiver has shown that it holds bytes beyond a hole at {@link #acknowledged}. */
    private boolean holeReported;

    public ByteEvidence(OpenPackets.Budget budget) {
        segments = new OpenPackets(budget);
    }

    private long unwrap(int sequence) {
        return next + (sequence - (int) next);
    }

    /**
     * Takes the next transmission.
     *
     * @param skip with {@code bytes}, the part of the segment's payload that {@code sent} stands for
     * @param back the evidence of the other direction, if any of its packets was seen
     */
    public void accept(Sent sent, Observed segment, int skip, int bytes, @Nullable ByteEvidence back) {
        int length = bytes + (segment.syn ? 1 : 0) + (segment.fin && skip + bytes == segment.length ? 1 : 0);
        boolean answers = segment.ack && back != null && back.started;
        if (answers && back != null) {
            back.acknowledge(sent, segment, length == 0);
        }
        if (!started || (segment.syn && segment.sequence != initial)) {
            close();
            started = true;
            initial = segment.sequence;
            next = segment.sequence;
            acknowledged = next;
        }
        if (length > 0) {
            send(sent, unwrap(segment.sequence + skip), length);
        } else if (!answers) {
            sent.settle(Fate.UNKNOWN);
        }
    }

    private void send(Sent sent, long start, int length) {
        sent.start = start;
        sent.end = start + length;
        boolean repeats = false;
        if (start < next) {
            for (Sent earlier : segments.all()) {
                if (earlier.start >= sent.end) {
                    break;
                }
                if (earlier.end > start) {
                    repeats = true;
                    earlier.resend = earlier.resend == null ? sent : earlier.resend;
                }
            }
        }
        boolean inPlace = sent.departure != Sent.NOT_SEEN;
        if (sent.end <= acknowledged) {
            if (inPlace && sent.end <= next) {
                acks.resent(sent);
            }
            sent.settle(inPlace && sent.end <= next ? Fate.UNKNOWN : Fate.RECEIVED);
        } else {
            if (start < next && !repeats && inPlace && holeReported) {
                sent.othersLostBefore(1);
            }
            segments.add(sent, Fate.UNKNOWN);
        }
        next = Math.max(next, sent.end);
    }

    private void acknowledge(Sent ack, Observed segment, boolean pure) {
        long position = unwrap(segment.acknowledgment);
        if (position > acknowledged) {
            holeReported = false;
        } else if (pure && position < next) {
            holeReported = true;
        }
        if (segment.detail.length() > 0) {
            readSacks(ack, segment.detail, position);
        }
        segments.removeUpTo(position, sent -> covered(sent, ack));
        acknowledged = Math.max(acknowledged, position);
        if (pure) {
            acks.add(ack, position);
        }
    }

    private void readSacks(Sent ack, Payload options, long cumulative) {
        for (Internet.TcpSackBlock block : TcpOptions.sacks(new Cursor().reset(options, new Dissection(false)))) {
            sacked(ack, unwrap((int) block.leftEdge()), unwrap((int) block.rightEdge()), cumulative);
        }
    }

    /** A block below the acknowledgment says that those bytes came twice (RFC 2883). */
    private void sacked(Sent ack, long left, long right, long cumulative) {
        holeReported |= right > cumulative;
        for (Sent sent : segments.from(left)) {
            if (sent.end > right) {
                break;
            }
            if (right <= cumulative) {
                sent.settle(Fate.RECEIVED);
            } else {
                covered(sent, ack);
            }
        }
    }

    /** Of a segment that was sent again, the first copy was taken only if its acknowledgment left before the second came. */
    private static void covered(Sent sent, Sent ack) {
        Sent resend = sent.resend;
        if (resend == null) {
            sent.settle(Fate.RECEIVED);
        } else if (resend.arrival != Sent.NOT_SEEN && ack.departure != Sent.NOT_SEEN) {
            if (ack.departure < resend.arrival) {
                sent.settle(Fate.RECEIVED);
            } else {
                sent.refuse();
            }
        } else {
            sent.settle(
                    sent.absence != null && resend.time + resend.transit < ack.time ? Fate.NOT_TAKEN : Fate.UNKNOWN);
        }
    }

    /** What was sent again and still never acknowledged was not taken. */
    public void close() {
        segments.removeUpTo(Long.MAX_VALUE, sent -> {
            Sent resend = sent.resend;
            if (resend != null && resend.resend != null && sent.start <= acknowledged) {
                sent.refuse();
            }
            sent.settle(resend != null && sent.isWellBefore(resend) ? Fate.NOT_TAKEN : Fate.UNKNOWN);
        });
        acks.close();
    }
}
