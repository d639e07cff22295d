package org.rdmascope.gui.model;

import java.util.BitSet;
import java.util.function.Predicate;
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.browse.PacketSearch;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.StoreReader;

/** Walks the displayed packets in the background, to find one or to mark them all. */
public final class PacketFinder {
    private final PacketList list;
    private final Background background;
    private final Lane lane;
    private volatile double progress;

    PacketFinder(PacketList list, Background background) {
        this.list = list;
        this.background = background;
        lane = new Lane(background, "Searching").measuredBy(() -> progress);
    }

    /** Selects the next match in a direction, going round at the end. A bad text is an {@link IllegalArgumentException}. */
    public void find(PacketSearch search, int direction) {
        walk(search.compile(list.grammarFields()), direction, true, "No displayed packet matches.");
    }

    public void nextInConnection(int direction) {
        PacketRow row = list.selected.get();
        if (row != null && row.connection() != 0) {
            walk(
                    new PacketSearch(PacketSearch.Kind.FILTER, Evidence.ofConnection(row.connection()))
                            .compile(list.grammarFields()),
                    direction,
                    false,
                    "This is the " + (direction > 0 ? "last" : "first") + " displayed packet of connection "
                            + row.connection() + ".");
        }
    }

    private void walk(Predicate<DissectedFrame> wanted, int direction, boolean round, String otherwise) {
        Displayed displayed = list.displayed.get();
        long start = list.window.selected() == RowWindow.NONE && direction < 0 ? 0 : list.window.selected();
        lane.run(
                () -> {
                    StoreReader reader = displayed.store().reader();
                    long size = displayed.size();
                    long steps = round ? size : direction > 0 ? size - 1 - start : start;
                    for (long step = 1; step <= steps; step++) {
                        Interrupts.check();
                        progress = (double) step / (double) steps;
                        long frame = displayed.frame(Math.floorMod(start + direction * step, size));
                        if (wanted.test(reader.read(frame))) {
                            return frame;
                        }
                    }
                    return 0L;
                },
                frame -> {
                    background.notice.set(frame == 0 ? otherwise : "");
                    if (frame != 0) {
                        list.goTo(frame);
                    }
                });
    }

    public void toggleSelectedMarks() {
        if (list.window.selectedCount() > 1) {
            lane.run(list.selectedFrames(), list.marks::toggle);
        } else {
            list.marks.toggle(list.selectedFrame());
        }
    }

    public void markDisplayed() {
        Displayed displayed = list.displayed.get().in(null);
        lane.run(
                () -> {
                    BitSet frames = new BitSet();
                    for (long position = 0, size = displayed.size(); position < size; position++) {
                        Interrupts.check();
                        progress = (double) position / (double) size;
                        frames.set(Math.toIntExact(displayed.frame(position)));
                    }
                    return frames;
                },
                list.marks::addAll);
    }

    /** The displayed packets are about to change. */
    void stop() {
        lane.stop();
    }
}
