package org.rdmascope.gui.shell;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Insets;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioButton;
import javafx.scene.control.Separator;
import javafx.scene.control.Spinner;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.Following;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Payloads;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.model.Workspace;
import org.rdmascope.gui.view.follow.ConversationView;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.Transport;
import org.rdmascope.text.Words;

/** Follow and Export Data, with the questions that go with them. */
final class DataCommands {
    private static final List<FilePicker.Kind> BYTES = List.of(new FilePicker.Kind("Bytes", "bin"));
    private static final List<FilePicker.Kind> DUMP = List.of(new FilePicker.Kind("Hex dump", "txt"));

    /** More than the FPDUs that fit into any TCP segment. */
    private static final int MOST_MESSAGES = 4096;

    private final Dialogs dialogs;
    private final FileCommands files;

    DataCommands(Workspace workspace, Dialogs dialogs, FileCommands files) {
        this.dialogs = dialogs;
        this.files = files;
        workspace.current.subscribe(open -> {
            if (open != null) {
                open.payloads.onFollow(following -> show(open, following));
            }
        });
    }

    MenuItem exportItem(Actions actions) {
        return actions.when(
                        "Export Data…",
                        open -> open.selection.focus.get().frame() != 0
                                && open.selection.focus.get().connection() != 0,
                        this::export)
                .on("Shortcut+Shift+X")
                .item();
    }

    private void show(OpenCapture open, Following following) {
        Runnable save =
                () -> files.pick(open, "Save the conversation", "-connection-" + following.connection + ".txt", DUMP)
                        .ifPresent(file -> open.payloads.saveConversation(file, following.connection));
        Dialog<ButtonType> dialog = dialogs.beside(
                "Follow connection " + following.connection, new ConversationView(open, following, save));
        dialog.setOnHidden(event -> following.close());
        open.alive.subscribe((before, now) -> dialog.close());
    }

    private void export(OpenCapture open) {
        Focus focus = open.selection.focus.get();
        Row<CommandResult> row = focus.command();
        RadioButton message = Nodes.named(
                "data-message", new RadioButton("The Send, WRITE or READ that frame " + focus.frame() + " is part of"));
        RadioButton command = Nodes.named(
                "data-command",
                new RadioButton("All the data of its "
                        + (row == null
                                ? "storage command"
                                : Words.printable(row.value().name())) + ", in the buffer's order"));
        command.setMnemonicParsing(false);
        command.setDisable(row == null);
        new ToggleGroup().getToggles().addAll(message, command);
        (row != null && open.view.get() == View.IO ? command : message).setSelected(true);

        Spinner<Integer> which = Nodes.named("data-which", new Spinner<>(1, MOST_MESSAGES, 1));
        which.setPrefWidth(90);
        HBox several = Nodes.row(
                Nodes.whole(Nodes.label("If the TCP segment holds several, number", Styles.TEXT_MUTED)), which);
        several.setPadding(new Insets(0, 0, 0, 24));
        several.disableProperty().bind(command.selectedProperty());
        Nodes.show(
                several,
                open.connection(focus.connection())
                        .filter(known -> known.transport() == Transport.IWARP)
                        .isPresent());

        CheckBox hex =
                Nodes.named("data-hex", new CheckBox("As a hex dump, which goes on past bytes that the capture lacks"));
        dialogs.confirm(
                "Export data",
                new VBox(10, message, several, command, new Separator(), hex),
                "Save…",
                new SimpleBooleanProperty(),
                () -> {
                    Payloads.Wanted wanted = new Payloads.Wanted(
                            focus.frame(), command.isSelected() ? 0 : which.getValue(), hex.isSelected());
                    files.pick(
                                    open,
                                    "Export data",
                                    "-frame-" + focus.frame() + (wanted.asHex() ? ".txt" : ".bin"),
                                    wanted.asHex() ? DUMP : BYTES)
                            .ifPresent(file -> open.payloads.save(file, wanted));
                });
    }
}
