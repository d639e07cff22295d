package org.rdmascope.engine;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;

/** Receives every frame with its dissection, in order. Both are reused after the call. */
public interface PacketListener {
    /** Does a listener's work on one thread, for some runs of frames. */
    interface Deputy {
        void packet(DissectedFrame packet);

        /** Ends a run. What it returns is done on the engine's thread, in the order of the frames. */
        Runnable handOver();
    }

    void packet(Frame frame, Dissection dissection);

    /**
     * A new one at each call, or always null. With nothing to track, each thread that decodes a stored capture gives its frames
     * to a deputy, and the listener misses them and the blocks between them.
     */
    default @Nullable Deputy deputy() {
        return null;
    }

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
