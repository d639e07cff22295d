package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.SessionResult;
import org.rdmascope.output.report.SessionStory;
import org.rdmascope.text.Words;

/** The storage sessions, and the story of the selected one across its reconnects. */
final class SessionsPane implements Page {
    private static final double LEAST_HEIGHT = 104;

    private final TablePane<SessionResult> table;
    private final SplitPane root;

    SessionsPane(ViewContext context) {
        OpenCapture open = context.open();
        table = new TablePane<>(context, open.sessions, "This capture has no session of a storage or file protocol.");
        table.setFields(table.shownFields());
        table.styleRows(row ->
                row.state() == SessionResult.State.LOST ? "tone-red" : row.outageNanos() > 0 ? "tone-yellow" : "");
        SessionLine line = Nodes.named("session-line", new SessionLine(open));
        table.addToBar(line.controls());
        VBox story = context.sheet("session-story");
        open.sessions.selected.subscribe(row -> {
            line.show(row == null ? List.of() : row.value().events());
            story.getChildren()
                    .setAll(
                            row == null
                                    ? List.of()
                                    : List.of(
                                            Nodes.paragraph(
                                                    Words.printable(SessionStory.heading(row.value())),
                                                    Styles.TEXT_BOLD),
                                            context.lines(SessionStory.lines(
                                                    row.value(),
                                                    open.capture.store().firstTime(),
                                                    Integer.MAX_VALUE))));
        });
        Region scrolled = Nodes.scrolling(story);
        root = context.split(
                "sessions",
                Orientation.VERTICAL,
                0.2,
                table,
                context.split("sessions.story", Orientation.VERTICAL, 0.45, line, scrolled));
        // Three panes share a height in which others have two.
        List.of(table, line, scrolled).forEach(pane -> pane.setMinHeight(LEAST_HEIGHT));
    }

    @Override
    public Region node() {
        return root;
    }

    @Override
    public Optional<TablePane<?>> table() {
        return Optional.of(table);
    }
}
