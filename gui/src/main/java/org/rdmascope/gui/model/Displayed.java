package org.rdmascope.gui.model;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.FrameSelection;
import org.rdmascope.browse.Order;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.Scratch;

/**
 * The frames that the packet list shows: those of a stretch, or those of them that have passed a filter so far. Any
 * thread may ask.
 *
 * @param order of the frames that there were when it was sorted; later ones follow as they came
 */
record Displayed(
        PacketStore store,
        String filter,
        Extent within,
        @Nullable FrameSelection selection,
        @Nullable Order order) implements Closeable {
    static Displayed all(PacketStore store) {
        return new Displayed(store, "", Extent.ALL, null, null);
    }

    /** Nothing has been tested yet. The filter is one that compiles. */
    static Displayed of(PacketStore store, String filter, Extent within, Scratch scratch) throws IOException {
        return new Displayed(
                store,
                filter,
                within,
                filter.isEmpty() ? null : new FrameSelection(store, compile(filter, store), within, scratch),
                null);
    }

    Displayed in(@Nullable Order other) {
        return new Displayed(store, filter, within, selection, other);
    }

    private long firstFrame() {
        return Math.max(1, within.first());
    }

    long size() {
        return selection == null
                ? Math.max(0, Math.min(store.count(), within.last()) - firstFrame() + 1)
                : selection.size();
    }

    long frame(long position) throws IOException {
        return captured(order != null && position < order.size() ? order.place(position) : position);
    }

    /** The frame at a position of the list as it is unsorted. */
    long captured(long position) throws IOException {
        return selection == null ? position + firstFrame() : selection.frame(position);
    }

    private long capturedCeiling(long frame) throws IOException {
        return selection == null ? Math.max(0, Math.min(frame - firstFrame(), size())) : selection.ceiling(frame);
    }

    /** The position of this frame or else of the next one that was captured; the size if there is none. */
    long ceiling(long frame) throws IOException {
        long position = capturedCeiling(frame);
        return order != null && position < order.size() ? order.positionOf(position) : position;
    }

    /** The displayed frame that was captured last before this one, or else this one. */
    long before(long frame) throws IOException {
        long position = capturedCeiling(frame);
        return position == 0 ? frame : captured(position - 1);
    }

    /** The same for the frame at a position, which is quicker while the list is unsorted. */
    long beforePosition(long position) throws IOException {
        return captured(Math.max(0, (order != null && position < order.size() ? order.place(position) : position) - 1));
    }

    long scanned() {
        return selection == null ? store.count() : selection.scanned();
    }

    /** Whether a frame belongs to the list, for one thread. */
    Predicate<DissectedFrame> test() {
        Filter compiled = compile(filter, store);
        return packet -> packet.frame().number >= within.first()
                && packet.frame().number <= within.last()
                && compiled.test(packet);
    }

    static Filter compile(String filter, PacketStore store) {
        try {
            return Filter.compile(filter, store.grammarFields());
        } catch (FilterException e) {
            throw new IllegalStateException("it compiled before", e);
        }
    }

    @Override
    public void close() throws IOException {
        try (FrameSelection unused = selection) {
            if (order != null) {
                order.close();
            }
        }
    }
}
