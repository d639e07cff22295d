package org.rdmascope.source;

import java.io.IOException;
import java.util.OptionalLong;

/** Passes on the first bytes of a capture that goes on, and finishes its sink when they are up. */
public final class HeadOnly implements FrameSink {
    private final FrameSink sink;
    private long bytesLeft;
    private boolean finished;

    public HeadOnly(FrameSink sink, long bytes) {
        this.sink = sink;
        bytesLeft = bytes;
    }

    @Override
    public void accept(Frame frame) {
        bytesLeft -= frame.captured;
        if (bytesLeft < 0) {
            finish(OptionalLong.empty());
        } else {
            sink.accept(frame);
        }
    }

    @Override
    public void accept(CustomBlock block) {
        if (!finished) {
            sink.accept(block);
        }
    }

    @Override
    public void damaged(IOException cause) {
        if (!finished) {
            sink.damaged(cause);
        }
    }

    @Override
    public void idle(long now) {
        if (!finished) {
            sink.idle(now);
        }
    }

    @Override
    public void finish(OptionalLong drops) {
        if (!finished) {
            finished = true;
            sink.finish(drops);
        }
    }
}
