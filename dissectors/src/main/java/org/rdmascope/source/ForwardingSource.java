package org.rdmascope.source;

import java.io.IOException;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** A source that passes on another's frames, and adds something of its own. */
public abstract class ForwardingSource implements FrameSource {
    protected final FrameSource source;

    protected ForwardingSource(FrameSource source) {
        this.source = source;
    }

    @Override
    public final void onCustomBlock(Consumer<CustomBlock> listener) {
        source.onCustomBlock(listener);
    }

    @Override
    public final OptionalLong drops() {
        return source.drops();
    }

    @Override
    public final void close() throws IOException {
        source.close();
    }
}
