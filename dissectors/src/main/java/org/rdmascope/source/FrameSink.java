package org.rdmascope.source;

import java.io.IOException;
import java.util.OptionalLong;

/** Takes the frames of a capture that is still arriving, in order and on one thread. */
public interface FrameSink {
    void accept(Frame frame);

    /** A block of a pcapng file, in its place among the frames. */
    default void accept(CustomBlock block) {}

    /** The input broke off; {@link #finish} follows. */
    default void damaged(IOException cause) {}

    /** No frame has come up to this time. */
    void idle(long now);

    /** The last call. {@code drops} is what the capturing program counted, if it says. */
    void finish(OptionalLong drops);
}
