package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;

/** Edits, adds and removes the selected packet's comments. */
public final class CommentsDialog {
    /** What one option of a pcapng block can hold. */
    private static final int LONGEST_BYTES = 65_535;

    private final List<TextArea> areas = new ArrayList<>();
    private final VBox list = new VBox(8);
    private final BooleanProperty tooLong = new SimpleBooleanProperty();

    private CommentsDialog() {}

    public static void show(Dialogs dialogs, OpenCapture open) {
        PacketRow packet = open.packets.selected.get();
        CommentsDialog form = new CommentsDialog();
        packet.comments().forEach(form::add);
        form.add("");
        ScrollPane scroll = Nodes.scrolling(form.list);
        scroll.setPrefSize(560, Math.min(340, 100.0 * form.areas.size()));
        Label note = Nodes.paragraph("", Styles.TEXT_MUTED);
        note.textProperty()
                .bind(form.tooLong.map(over -> over
                        ? "A comment can hold at most " + Nodes.number(LONGEST_BYTES) + " bytes."
                        : "An empty comment is removed. "
                                + (open.exports.canSaveInPlace()
                                        ? "File > Save writes comments into the open file."
                                        : "Save as pcapng to keep comments.")));
        dialogs.confirm(
                "Comments on frame " + packet.frame(),
                new VBox(10, Nodes.growing(scroll), note),
                "OK",
                form.tooLong,
                () -> {
                    List<String> typed = form.areas.stream()
                            .filter(area -> !area.getText().isBlank())
                            .map(area -> (String) area.getUserData())
                            .toList();
                    if (!typed.equals(packet.comments())) {
                        open.comments.set(packet.frame(), typed);
                    }
                });
        form.areas.get(form.areas.size() - 1).requestFocus();
    }

    /** A text area drops control characters, so a comment that is not edited is kept as it came. */
    private void add(String comment) {
        TextArea area = Nodes.named("comment-" + areas.size(), new TextArea(comment));
        area.setUserData(comment);
        area.setPromptText("A new comment");
        area.setWrapText(true);
        area.setPrefRowCount(3);
        area.textProperty().subscribe((before, now) -> {
            area.setUserData(now);
            tooLong.set(areas.stream()
                    .anyMatch(each -> each.getText().getBytes(StandardCharsets.UTF_8).length > LONGEST_BYTES));
        });
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            // A text area takes Tab as text, and moves on only for Ctrl+Tab.
            if (event.getCode() == KeyCode.TAB && !event.isControlDown()) {
                event.consume();
                area.fireEvent(new KeyEvent(
                        KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, event.isShiftDown(), true, false, false));
            }
        });
        areas.add(area);
        list.getChildren().add(area);
    }
}
