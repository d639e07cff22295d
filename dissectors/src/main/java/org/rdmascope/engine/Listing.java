package org.rdmascope.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.Frame;
import org.rdmascope.source.TapNote;
import org.rdmascope.wire.gen.Fields;

/**
 * Gives a listener each frame once, in order, although with several taps a frame may be analysed before or after its turn.
 * What the analysis says of it then becomes an amendment.
 */
final class Listing {
    /** Notes on frames that are further ahead than this are given up. */
    private static final int MOST_EARLY = 16_384;

    private final PacketListener listener;
    private final Map<Long, List<Dissection>> early = new HashMap<>();
    private long listed;

    Listing(PacketListener listener) {
        this.listener = listener;
    }

    boolean wantsAmendments() {
        return listener.wantsAmendments();
    }

    void packet(Frame frame, Dissection dissection) {
        if (!frame.listed) {
            if (listener.wantsAmendments() && dissection.size() > 0) {
                amend(frame.number, dissection);
            }
            return;
        }
        TapNote tap = frame.tap;
        if (tap != null) {
            dissection.addText(Fields.RDMA_TAP, tap.tap());
            if (frame.lane != null) {
                dissection.addNumber(Fields.RDMA_TAP_FRAME, frame.numberInLane);
            }
            if (tap.copyOf() != 0) {
                dissection.addNumber(Fields.RDMA_TAP_COPY_OF, tap.copyOf());
            }
        }
        listener.packet(frame, dissection);
        listed = frame.number;
        List<Dissection> notes = early.isEmpty() ? null : early.remove(listed);
        if (notes != null) {
            notes.forEach(note -> listener.amend(listed, note));
        }
    }

    void amend(long frame, Dissection addition) {
        if (frame <= listed) {
            listener.amend(frame, addition);
        } else if (early.size() < MOST_EARLY) {
            Dissection copy = new Dissection(true);
            copy.copyFrom(addition);
            early.computeIfAbsent(frame, unused -> new ArrayList<>(1)).add(copy);
        }
    }
}
