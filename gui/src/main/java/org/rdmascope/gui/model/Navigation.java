package org.rdmascope.gui.model;

import java.util.ArrayDeque;
import java.util.Deque;
import javafx.beans.property.ObjectProperty;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.ResultKind;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.TimeRange;
import org.rdmascope.model.Finding;
import org.rdmascope.packet.dissection.Span;

/** The ways from each view of a capture to the others, and back. */
public final class Navigation {
    private static final int HISTORY = 100;

    private record Place(
            View view,
            Focus focus,
            int connection,
            PacketList.Bounded bounded,
            String filter,
            @Nullable TimeRange range) {}

    private final OpenCapture open;
    private final ObjectProperty<View> view;
    private final Selection selection;
    private final PacketList packets;
    private final Background background;
    private final Deque<Place> behind = new ArrayDeque<>();
    private final Deque<Place> ahead = new ArrayDeque<>();
    /** Whether the user asked for the focus to be shown in the view in front, so that no search may hide it. */
    private boolean insisting;

    Navigation(OpenCapture open, Background background) {
        this.open = open;
        this.background = background;
        view = open.view;
        selection = open.selection;
        packets = open.packets;
    }

    /** Makes the view in front show the focus. The others catch up when they come to the front. */
    void follow() {
        Focus focus = selection.focus.get();
        boolean onConnection = focus.frame() != 0 && focus.connection() == selection.connection.get();
        switch (view.get()) {
            case PACKETS -> {
                if (focus.frame() != 0 && focus.frame() != packets.selectedFrame()) {
                    packets.reveal(focus.frame());
                }
            }
            case CONNECTIONS -> open.connections.reveal(selection.connection.get() - 1L, insisting);
            case KEYS -> reveal(open.keys.table, focus.key(), "uses no memory key");
            case IO -> {
                if (insisting && focus.command() != null) {
                    open.overview.part.set(CommandOverview.Part.COMMAND);
                }
                reveal(open.io, focus.command(), "belongs to no command");
            }
            case OPERATIONS -> reveal(open.operations, focus.operation(), "belongs to no operation");
            case SEQUENCE -> open.sequence.reveal(onConnection ? focus.frame() : 0);
            case PLOTS -> {
                if (onConnection && focus.time() != 0) {
                    open.plots.zoom.reveal(focus.time());
                }
            }
            default -> {}
        }
        insisting &= selection.isIncomplete();
    }

    private <R> void reveal(ResultTable<R> table, @Nullable Row<R> row, String otherwise) {
        if (row != null) {
            if (insisting && !selection.frames().meets(table.log.kind().extentOf(row.value()))) {
                selection.range.set(null);
            }
            table.reveal(row.index(), insisting);
        } else if (insisting
                && !selection.isIncomplete()
                && selection.focus.get().frame() != 0) {
            background.notice.set("Frame " + selection.focus.get().frame() + " " + otherwise
                    + (open.reading.hasEnded() ? "." : " that has ended so far."));
        }
    }

    /** Shows a frame in the packet list. 0, which stands for no frame, does nothing. */
    public void jumpTo(long frame) {
        if (frame != 0) {
            leaveFor(Extent.frames(frame, frame));
            packets.goTo(frame);
        }
    }

    /** Shows a frame with some of its bytes selected. */
    public void jumpTo(Span bytes) {
        jumpTo(bytes.frame());
        open.detail.pin(bytes);
    }

    public void jumpToMark(int direction) {
        packets.marks.next(packets.selectedFrame(), direction).ifPresent(this::jumpTo);
    }

    /** Filters the packet list on a result's own frames. */
    public <R> void showFrames(ResultKind<R> kind, R result) {
        Extent extent = kind.extentOf(result);
        long focused = selection.focus.get().frame();
        leaveFor(extent);
        showFrames(
                kind.filter().apply(result),
                Extent.frames(extent.first(), extent.last()),
                extent.meets(new Extent(extent.connection(), focused, focused)) ? focused : extent.first());
    }

    /** Filters the packet list, and selects this frame or the next that passes. */
    public void showFrames(String condition, long frame) {
        leaveFor(Extent.ALL);
        showFrames(condition, Extent.ALL, frame);
    }

    private void showFrames(String condition, Extent within, long frame) {
        packets.expect(new PacketList.Bounded(condition, within));
        open.filter.apply(condition);
        packets.seek(Math.max(1, frame));
    }

    public void followConnection(int id) {
        Focus focus = selection.focus.get();
        selection.chooseConnection(id);
        showFrames(Evidence.ofConnection(id), focus.connection() == id ? focus.frame() : 1);
    }

    /** Shows the selection in another view, as a step that Back undoes. */
    public void show(View wanted) {
        if (wanted == View.PACKETS && selection.focus.get().frame() != 0) {
            jumpTo(selection.focus.get().frame());
            return;
        }
        remember();
        insisting = true;
        if (view.get() == wanted) {
            follow();
        }
        view.set(wanted);
    }

    /** The same for something that is not selected yet. */
    public void show(View wanted, Focus focus) {
        remember();
        selection.choose(focus);
        insisting = true;
        view.set(wanted);
    }

    public void showFinding(Row<Finding> finding) {
        show(View.FINDINGS);
        open.findings.table.selectPlace(finding.index());
    }

    /** Goes to the packet list, and drops a time range that would hide all of these frames. */
    private void leaveFor(Extent frames) {
        remember();
        if (!selection.frames().meets(frames)) {
            selection.range.set(null);
        }
        view.set(View.PACKETS);
    }

    private void remember() {
        open.touch();
        ahead.clear();
        behind.push(here());
        if (behind.size() > HISTORY) {
            behind.removeLast();
        }
    }

    private Place here() {
        return new Place(
                view.get(),
                selection.focus.get(),
                selection.connection.get(),
                packets.bounded(),
                packets.filter.get(),
                selection.range.get());
    }

    public boolean canGoBack() {
        return !behind.isEmpty();
    }

    public boolean canGoForward() {
        return !ahead.isEmpty();
    }

    /** To the view, selection and filter from before the last jump. */
    public void back() {
        travel(behind, ahead);
    }

    public void forward() {
        travel(ahead, behind);
    }

    private void travel(Deque<Place> from, Deque<Place> to) {
        if (!from.isEmpty()) {
            to.push(here());
            Place place = from.pop();
            view.set(place.view());
            packets.expect(place.bounded());
            if (!place.filter().equals(packets.filter.get())) {
                packets.applyKnownFilter(place.filter());
            }
            selection.range.set(place.range());
            selection.choose(place.focus());
            selection.connection.set(place.connection());
            if (place.view() == View.PACKETS && place.focus().frame() != 0) {
                packets.reveal(place.focus().frame());
            }
        }
    }
}
