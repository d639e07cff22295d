package org.rdmascope.transport.event;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.wire.gen.Fields;

/** What the trackers made of the RDMA packet in hand. It is published once for each, and then filled again. */
public final class Passage {
    /** How a packet relates to those before it. */
    public enum Arrival {
        NEW,
        /** Seen for the first time, after later ones. */
        LATE,
        /** Its sender sent it again. */
        RESENT,
        /** The capture or the path doubled it. */
        COPY
    }

    public Packet packet;

    /** Null if the packet could be tied to none. */
    public @Nullable Connection connection;

    public Side sender = Side.ACTIVE;
    public FrameKind kind = FrameKind.SETUP;
    public Arrival arrival = Arrival.NEW;

    /** Its PSN or TCP sequence number, if it has a place in a sequence of data. */
    public long sequence = Packet.ABSENT;

    /** Whether that number is one of the peer's. */
    public boolean answers;

    /** Whether it may go on with a message, and whether it ends one. */
    public boolean continues;

    public boolean ends;

    public Passage(Packet first) {
        packet = first;
    }

    public void begin(Packet next) {
        packet = next;
        connection = null;
        sender = Side.ACTIVE;
        kind = FrameKind.SETUP;
        arrival = next.isCopy ? Arrival.COPY : Arrival.NEW;
        sequence = Packet.ABSENT;
        answers = false;
        continues = false;
        ends = false;
    }

    /** Writes it onto the frame, for filters, diagrams, plots and colours. */
    @SuppressWarnings("EnumOrdinal") // The grammar lists the kinds in the same order, and a test holds that.
    public void noteOn(Dissection frame) {
        frame.addNumber(Fields.RDMA_KIND, kind.ordinal());
        if (sequence != Packet.ABSENT) {
            frame.addNumber(answers ? Fields.RDMA_ANSWERED_SEQUENCE : Fields.RDMA_SEQUENCE, sequence);
        }
        if (continues) {
            frame.addLabel(Fields.RDMA_CONTINUES);
        }
        if (ends) {
            frame.addLabel(Fields.RDMA_LAST);
        }
        if (arrival == Arrival.RESENT || arrival == Arrival.COPY) {
            frame.addLabel(arrival == Arrival.COPY ? Fields.RDMA_DUPLICATE : Fields.RDMA_RETRANSMISSION);
        }
    }
}
