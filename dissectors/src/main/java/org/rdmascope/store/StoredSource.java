package org.rdmascope.store;

import java.io.IOException;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;

/** The frames that a store holds now, for another run of the engine. */
public final class StoredSource implements FrameSource {
    private final StoreReader reader;
    private final long count;
    private long number;

    public StoredSource(PacketStore store) {
        reader = store.reader();
        count = store.count();
    }

    @Override
    public boolean next(Frame frame) throws IOException {
        if (number == count) {
            return false;
        }
        frame.point(reader.frame(++number));
        return true;
    }

    @Override
    public void close() {}
}
