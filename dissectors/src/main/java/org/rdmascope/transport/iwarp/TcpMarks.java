package org.rdmascope.transport.iwarp;

import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** Says what is known of one sender's stream in the words of Wireshark's {@code tcp.analysis}. No finding rests on it. */
final class TcpMarks {
    private int lastWindow = -1;
    private int duplicates;

    void segment(
            long position,
            long end,
            TcpStream.Arrival arrival,
            boolean resent,
            TcpStream stream,
            long windowEdge,
            Dissection out) {
        if (resent) {
            if (end <= stream.acknowledged()) {
                out.addLabel(Fields.TCP_ANALYSIS_SPURIOUS_RETRANSMISSION);
            } else if (duplicates >= 2 && position == stream.acknowledged()) {
                out.addLabel(Fields.TCP_ANALYSIS_FAST_RETRANSMISSION);
            }
        } else if (arrival == TcpStream.Arrival.LATE) {
            out.addLabel(Fields.TCP_ANALYSIS_OUT_OF_ORDER);
        } else if (arrival == TcpStream.Arrival.KEEP_ALIVE) {
            out.addLabel(Fields.TCP_ANALYSIS_KEEP_ALIVE);
        } else if (position > stream.highest()) {
            out.addLabel(Fields.TCP_ANALYSIS_LOST_SEGMENT);
        }
        long inFlight = Math.max(end, stream.highest()) - stream.acknowledged();
        if (lastWindow >= 0 && inFlight > 0) {
            out.addNumber(Fields.TCP_ANALYSIS_BYTES_IN_FLIGHT, inFlight);
        }
        if (end == windowEdge) {
            out.addLabel(Fields.TCP_ANALYSIS_WINDOW_FULL);
        }
    }

    /** Before the stream takes it in. */
    void acknowledgment(TcpSegment ack, long position, boolean hasSack, TcpStream stream, Dissection out) {
        boolean isBare = ack.payload.length() == 0 && !ack.syn && !ack.fin && !ack.reset;
        if (position != stream.acknowledged()) {
            duplicates = 0;
            // The one number beyond the data may be a FIN's.
            if (position > stream.acknowledged() && position > stream.highest() + 1) {
                out.addLabel(Fields.TCP_ANALYSIS_ACK_LOST_SEGMENT);
            }
        } else if (isBare && ack.window != 0 && lastWindow >= 0) {
            if (ack.window == lastWindow || hasSack) {
                out.addLabel(Fields.TCP_ANALYSIS_DUPLICATE_ACK);
                out.addNumber(Fields.TCP_ANALYSIS_DUPLICATE_ACK_NUM, ++duplicates);
            } else {
                out.addLabel(Fields.TCP_ANALYSIS_WINDOW_UPDATE);
            }
        }
        lastWindow = ack.window;
    }

    /** For a segment of any TCP connection, after its other marks. */
    static void finish(TcpSegment segment, Dissection out) {
        if (segment.window == 0 && !segment.syn && !segment.fin && !segment.reset) {
            out.addLabel(Fields.TCP_ANALYSIS_ZERO_WINDOW);
        }
        for (int item = out.statelessSize(); item < out.size(); item++) {
            if (!out.isHeader(item)
                    && out.field(item).kind() == Field.Kind.LABEL
                    && out.field(item).name().startsWith("tcp.analysis.")) {
                out.addLabel(Fields.TCP_ANALYSIS_FLAGS);
                return;
            }
        }
    }
}
