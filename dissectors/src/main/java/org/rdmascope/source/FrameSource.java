package org.rdmascope.source;

import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalLong;

/** The frames of a capture, in order. */
public interface FrameSource extends Closeable {
    /**
     * Fills {@code frame}, whose bytes stay valid until the next call. Waits if the input is a pipe.
     *
     * @return false at the end
     * @throws CaptureException if the input is cut or damaged here; every frame before was whole
     */
    boolean next(Frame frame) throws IOException;

    /** How many packets the capturing program says it dropped; empty if it does not say. */
    default OptionalLong drops() {
        return OptionalLong.empty();
    }
}
