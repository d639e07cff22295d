package org.rdmascope.engine;

import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;

/** Receives every frame with its dissection, in order. Both are reused after the call. */
public interface PacketListener {
    void packet(Frame frame, Dissection dissection);

    /** A block of the capture, such as a host's snapshot. It may come ahead of frames that the engine holds back. */
    default void block(CustomBlock block) {}

    /** Whether to call {@link #amend}. Only a listener that keeps frames has a use for it. */
    default boolean wantsAmendments() {
        return false;
    }

    /**
     * More about a frame that was already delivered: its answer, a finding, or the headers of a message that had to wait
     * for a retransmission or for its protocol to be recognised.
     */
    default void amend(long frame, Dissection addition) {}
}
