package org.rdmascope.source;

import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** The frames of a capture, in order. */
public interface FrameSource extends Closeable {
    /**
     * Fills {@code frame}, whose bytes stay valid until the next call. Waits if the input is a pipe.
     *
     * @return false at the end
     * @throws CaptureException if the input is cut or damaged here; every frame before was whole
     */
    boolean next(Frame frame) throws IOException;

    /**
     * From now on {@link #next} hands over each custom block that it passes, also those after the last frame. A source
     * that wraps another forwards this.
     */
    default void onCustomBlock(Consumer<CustomBlock> listener) {}

    /** How many packets the capturing program says it dropped; empty if it does not say. */
    default OptionalLong drops() {
        return OptionalLong.empty();
    }

    /** How many other threads may read it ahead. None may if a frame has to be waited for, or depends on the analysis of those before it. */
    default int spareThreads() {
        return 0;
    }
}
