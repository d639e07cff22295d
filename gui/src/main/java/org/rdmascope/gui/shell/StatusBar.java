package org.rdmascope.gui.shell;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Circle;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.model.Workspace;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.source.live.CaptureStatus;
import org.rdmascope.text.Words;
import org.rdmascope.wire.Field;

/** The selected field or the last notice, the work in progress, and the counts. */
final class StatusBar extends HBox {
    private final Workspace workspace;
    private final Label message = Nodes.named("status-message", new Label());
    private final Label live = Nodes.named("status-live", Nodes.whole(new Label()));
    private final Label counts = Nodes.named("status-counts", Nodes.whole(new Label()));
    private final Meter reading = new Meter("reading");
    private final Meter work = new Meter("work");

    private static final class Meter extends HBox {
        private final Label what = Nodes.whole(new Label());
        private final ProgressBar bar = Nodes.styled(new ProgressBar(), Styles.SMALL);
        private Runnable cancel = () -> {};

        Meter(String id) {
            bar.setPrefWidth(130);
            getStyleClass().add("line");
            setMinWidth(USE_PREF_SIZE);
            getChildren().addAll(what, bar, Nodes.named("cancel-" + id, Nodes.link("Cancel", () -> cancel.run())));
        }

        void show(String activity, double progress, Runnable stop) {
            what.setText(activity + (progress < 0 ? "…" : " " + (int) (100 * progress) + "%"));
            bar.setProgress(Math.max(0, progress));
            Nodes.show(bar, progress >= 0);
            cancel = stop;
            Nodes.show(this, true);
        }
    }

    StatusBar(Workspace workspace) {
        this.workspace = workspace;
        getStyleClass().addAll("line", "status-bar");
        live.setGraphic(Nodes.styled(new Circle(4), "live-dot"));
        getChildren().addAll(message, Nodes.spacer(), work, reading, live, counts);
        workspace.background.notice.subscribe((before, now) -> refresh());
    }

    void refresh() {
        OpenCapture open = workspace.current.get();
        String notice = workspace.background.notice.get();
        message.setText(Words.printable(
                !notice.isEmpty() ? notice : open == null ? "Ready to open or capture" : subject(open)));
        workspace
                .background
                .slowest()
                .ifPresentOrElse(
                        lane -> work.show(lane.activity(), lane.progress(), lane::cancel),
                        () -> Nodes.show(work, false));
        CaptureStatus status = open == null ? null : open.reading.liveStatus();
        if (open != null && status == null && !open.reading.hasEnded()) {
            reading.show("Reading", open.reading.progress(), open.reading::stop);
        } else {
            Nodes.show(reading, false);
        }
        Nodes.show(live, status != null);
        if (open != null && status != null) {
            live.setText(open.reading.hasEnded() ? "Stopped: " + status.summary() : status.describe());
            live.pseudoClassStateChanged(Styles.STATE_DANGER, status.drops().orElse(0) > 0);
            Nodes.show(live.getGraphic(), status.running());
        }
        counts.setText(open == null ? "" : counts(open));
    }

    private static String subject(OpenCapture open) {
        DetailNode node = open.detail.node.get();
        Field field = node == null ? null : node.field();
        if (field == null || open.view.get() != View.PACKETS) {
            return open.reading.origin.files().size() == 1
                    ? open.reading.origin.files().get(0).toString()
                    : open.reading.origin.name();
        }
        return field.label() + " (" + field.name() + ")"
                + (!node.hasBytes()
                        ? ""
                        : ", "
                                + (node.bitLength() % 8 == 0
                                        ? Words.count(node.bitLength() / 8, "byte")
                                        : Words.count(node.bitLength(), "bit")));
    }

    private static String counts(OpenCapture open) {
        long all = open.capture.store().count();
        long displayed = open.packets.displayedCount();
        int marked = open.packets.marks.count.get();
        return "Packets: " + Nodes.number(all)
                + (open.reading.isPartial()
                        ? " (the file has more)"
                        : open.reading.isFull() ? " (no room for more; the ring buffer has the latest)" : "")
                + (open.packets.filter.get().isEmpty() && open.selection.range.get() == null
                        ? ""
                        : "  ·  Displayed: " + Nodes.number(displayed)
                                + String.format(
                                        Locale.ROOT,
                                        " (%.1f%%)",
                                        100.0 * (double) displayed / (double) Math.max(1, all)))
                + (open.packets.window.selectedCount() < 2
                        ? ""
                        : "  ·  Selected: " + Nodes.number(open.packets.window.selectedCount()))
                + (marked == 0 ? "" : "  ·  Marked: " + Nodes.number(marked));
    }
}
