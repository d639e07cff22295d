package org.rdmascope.transport.iwarp;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.TcpOptions;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.wire.gen.Fields;

/** Notes on each TCP segment its stream and its relative numbers, counted as Wireshark counts them. */
final class TcpNumbering {
    /** A stream that is pushed out gets a new index if it goes on. */
    private static final int MAX_STREAMS = 65_536;

    private static final class Direction {
        boolean started;
        int base;
        int next;

        void startAt(int first) {
            if (!started) {
                started = true;
                base = first;
                next = first;
            }
        }
    }

    private record Stream(long index, TcpTracker.Key key, Direction forward, Direction backward) {
        Direction of(TcpTracker.Key sender) {
            return key.sameDirection(sender) ? forward : backward;
        }
    }

    private final Map<TcpTracker.Key, Stream> streams = new LinkedHashMap<>(16, 0.75f, true);
    private long count;

    /** @param arrival null unless the segment is iWARP's, whose tracker tells a resend from a late packet */
    void note(TcpSegment segment, TcpTracker.Key key, Passage.@Nullable Arrival arrival, FrameNotes notes) {
        Stream stream = streamOf(segment, key);
        Direction sender = stream.of(key);
        Direction receiver = stream.of(key.reversed());
        sender.startAt(segment.syn ? segment.sequence : segment.sequence - 1);
        if (segment.ack) {
            receiver.startAt(segment.acknowledgment - 1);
        }
        Dissection out = notes.current();
        out.addNumber(Fields.TCP_STREAM, stream.index());
        out.addNumber(Fields.TCP_SEQ, Integer.toUnsignedLong(segment.sequence - sender.base));
        out.addNumber(Fields.TCP_ACK, segment.ack ? Integer.toUnsignedLong(segment.acknowledgment - receiver.base) : 0);
        int length = segment.payload.length() + (segment.syn || segment.fin ? 1 : 0);
        out.addNumber(Fields.TCP_NXTSEQ, Integer.toUnsignedLong(segment.sequence - sender.base + length));
        boolean repeats = length > 0 && segment.sequence - sender.next < 0 && !segment.isCopy;
        if ((arrival == null || segment.payload.length() == 0) ? repeats : arrival == Passage.Arrival.RESENT) {
            out.addLabel(Fields.TCP_ANALYSIS_RETRANSMISSION);
        }
        TcpMarks.finish(segment, out);
        sender.next = segment.sequence + length - sender.next > 0 ? segment.sequence + length : sender.next;
        TcpOptions.note(notes.probe(segment.options), receiver.base, out);
    }

    private Stream streamOf(TcpSegment segment, TcpTracker.Key key) {
        Stream stream = streams.get(key);
        if (stream == null || (segment.syn && !segment.ack && stream.of(key).base != segment.sequence)) {
            stream = new Stream(count++, key, new Direction(), new Direction());
            streams.put(key, stream);
            if (streams.size() > MAX_STREAMS) {
                streams.remove(streams.keySet().iterator().next());
            }
        }
        return stream;
    }
}
