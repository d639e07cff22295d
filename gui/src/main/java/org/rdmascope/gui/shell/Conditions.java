package org.rdmascope.gui.shell;

import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Origin;

/** When a command of the menus applies. */
final class Conditions {
    private Conditions() {}

    static boolean hasPackets(OpenCapture open) {
        return open.capture.store().count() > 0;
    }

    static boolean hasSelection(OpenCapture open) {
        return open.packets.selectedFrame() != 0;
    }

    static boolean isInConnection(OpenCapture open) {
        return hasSelection(open) && open.packets.selected.get().connection() != 0;
    }

    static boolean hasField(OpenCapture open) {
        return open.detail.condition().isPresent();
    }

    static boolean hasMarks(OpenCapture open) {
        return open.packets.marks.count.get() > 0;
    }

    static boolean isLive(OpenCapture open) {
        return open.reading.origin instanceof Origin.Live;
    }
}
