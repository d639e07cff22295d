package org.rdmascope.gui.model;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.FrameSelection;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.store.PacketStore;

/** The frames that the packet list shows: all of them, or those that have passed a filter so far. Any thread may ask. */
record Displayed(PacketStore store, String filter, @Nullable FrameSelection selection) implements Closeable {
    long size() {
        return selection == null ? store.count() : selection.size();
    }

    long frame(long position) throws IOException {
        return selection == null ? position + 1 : selection.frame(position);
    }

    /** The position of this frame or else of the next one; the size if there is none. */
    long ceiling(long frame) throws IOException {
        return selection == null ? Math.min(frame - 1, size()) : selection.ceiling(frame);
    }

    /** {@link RowWindow#NONE} if the frame is not shown. */
    long positionOf(long frame) throws IOException {
        long position = ceiling(frame);
        return position >= 0 && position < size() && frame(position) == frame ? position : RowWindow.NONE;
    }

    long scanned() {
        return selection == null ? store.count() : selection.scanned();
    }

    /** The filter anew, for another thread. */
    Filter compile() {
        try {
            return Filter.compile(filter);
        } catch (FilterException e) {
            throw new IllegalStateException("it compiled before", e);
        }
    }

    @Override
    public void close() throws IOException {
        if (selection != null) {
            selection.close();
        }
    }
}
