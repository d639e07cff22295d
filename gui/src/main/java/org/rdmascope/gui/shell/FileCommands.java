package org.rdmascope.gui.shell;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.RadioButton;
import javafx.scene.control.Separator;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;
import org.rdmascope.engine.Options;
import org.rdmascope.gui.model.Exports;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Origin;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.model.Workspace;
import org.rdmascope.gui.view.statistics.StatisticsDialogs;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.text.Words;

/** Opening, saving and closing, with the questions that go with them. */
final class FileCommands {
    private static final List<FilePicker.Kind> CAPTURES =
            List.of(new FilePicker.Kind("pcapng", "pcapng"), new FilePicker.Kind("pcap", "pcap"));
    private static final List<FilePicker.Kind> TABLES = List.of(
            new FilePicker.Kind("CSV", "csv"),
            new FilePicker.Kind("JSON, one object a line", "json"),
            new FilePicker.Kind("Aligned text", "txt"));
    private static final ButtonType SAVE = new ButtonType("Save…", ButtonBar.ButtonData.YES);
    private static final ButtonType SAVE_IN_PLACE = new ButtonType("Save", ButtonBar.ButtonData.YES);
    private static final ButtonType DISCARD = new ButtonType("Discard", ButtonBar.ButtonData.NO);

    private final Workspace workspace;
    private final Dialogs dialogs;
    private final FilePicker picker;

    FileCommands(Workspace workspace, Dialogs dialogs, FilePicker picker) {
        this.workspace = workspace;
        this.dialogs = dialogs;
        this.picker = picker;
    }

    /** Goes on at once, unless that would lose packets or comments, or cut a save short. */
    void leave(Runnable then) {
        leave(true, then);
    }

    private void leave(boolean losesComments, Runnable then) {
        OpenCapture open = workspace.current.get();
        if (open != null && open.exports.isBusy()) {
            dialogs.ask(
                    "A file is still being saved",
                    "Going on cancels the saving.",
                    answer -> {
                        if (answer.equals(DISCARD)) {
                            then.run();
                        }
                    },
                    ButtonType.CANCEL,
                    DISCARD);
        } else if (open != null
                && (open.exports.hasUnsavedPackets() || (losesComments && open.comments.areUnsaved()))) {
            boolean packets = open.exports.hasUnsavedPackets();
            dialogs.ask(
                    packets ? "Save the captured packets?" : "Save your comments?",
                    (packets ? "The packets from " : "Your changes to the comments of ") + open.reading.origin.name()
                            + " are in no file, and will be lost.",
                    answer -> {
                        if (answer.equals(DISCARD)) {
                            then.run();
                        } else if (answer.equals(SAVE_IN_PLACE)) {
                            open.exports.saveInPlace(then);
                        } else if (answer.equals(SAVE)) {
                            pickCopy(open).ifPresent(file -> open.exports.stopAndSave(file, then));
                        }
                    },
                    ButtonType.CANCEL,
                    DISCARD,
                    open.exports.canSaveInPlace() ? SAVE_IN_PLACE : SAVE);
        } else {
            then.run();
        }
    }

    void open(Origin origin) {
        leave(() -> workspace.open(origin));
    }

    void chooseAndOpen() {
        chooseAndOpenIn(folder());
    }

    void chooseAndOpenIn(Path folder) {
        List<Path> files = picker.open("Open a capture", folder);
        if (!files.isEmpty()) {
            open(Origin.of(files));
        }
    }

    void chooseAndFollow() {
        picker.open("Follow a file as it grows", folder()).stream()
                .findFirst()
                .ifPresent(file -> open(Origin.growing(file)));
    }

    void reopen(Options options) {
        leave(Conditions.isLive(workspace.current.get()), () -> workspace.reopen(options));
    }

    private Path folder() {
        List<String> recent = workspace.preferences.recentFiles;
        return recent.isEmpty()
                ? Path.of("").toAbsolutePath()
                : Path.of(recent.get(0)).resolveSibling("");
    }

    private Path suggestion(OpenCapture open, String ending) {
        List<Path> files = open.reading.origin.files();
        return folder().resolve((files.isEmpty()
                        ? "capture"
                        : String.valueOf(files.get(0).getFileName()).replaceFirst("(\\.\\w{2,6}){1,2}$", ""))
                + ending);
    }

    private Optional<Path> pickCapture(OpenCapture open, String part) {
        return picker.save("Save packets", suggestion(open, part + ".pcapng"), CAPTURES);
    }

    private Optional<Path> pickCopy(OpenCapture open) {
        return pickCapture(open, open.reading.origin.files().isEmpty() ? "" : "-copy");
    }

    Optional<Path> chooseRing() {
        return picker.save("Name the ring buffer's files", folder().resolve("ring.pcapng"), CAPTURES);
    }

    /** Only a pcapng can take comments, so any other capture needs a new file. */
    void save(OpenCapture open) {
        if (!open.exports.canSaveInPlace()) {
            saveAll(open);
        } else if (open.comments.areUnsaved()) {
            open.exports.saveInPlace(() -> {});
        } else {
            workspace.background.notice.set("No comment has changed. File > Save As writes a copy.");
        }
    }

    void saveAll(OpenCapture open) {
        pickCopy(open).ifPresent(file -> open.exports.savePackets(file, Exports.Scope.ALL, false, () -> {}));
    }

    void saveSome(OpenCapture open) {
        ToggleGroup scopes = new ToggleGroup();
        RadioButton displayed = new RadioButton("Displayed packets (" + Nodes.number(open.packets.displayedCount())
                + (open.packets.isFiltering() ? " so far)" : ")"));
        RadioButton marked = Nodes.named(
                "save-marked",
                new RadioButton("Marked packets (" + Nodes.number(open.packets.marks.count.get()) + ")"));
        RadioButton selected = Nodes.named(
                "save-selected",
                new RadioButton("Selected packets (" + Nodes.number(open.packets.window.selectedCount()) + ")"));
        scopes.getToggles().addAll(displayed, selected, marked);
        selected.setDisable(open.packets.window.selectedCount() == 0);
        marked.setDisable(open.packets.marks.count.get() == 0);
        (open.packets.window.selectedCount() > 1 ? selected : displayed).setSelected(true);
        CheckBox setup = Nodes.named(
                "save-setup",
                new CheckBox("Add their connections' set-up frames, so that they decode as they do here"));
        setup.setSelected(true);
        dialogs.confirm(
                "Export packets",
                new VBox(10, displayed, selected, marked, new Separator(), setup),
                "Save…",
                new SimpleBooleanProperty(),
                () -> {
                    Exports.Scope scope = marked.isSelected()
                            ? Exports.Scope.MARKED
                            : selected.isSelected() ? Exports.Scope.SELECTED : Exports.Scope.DISPLAYED;
                    pickCapture(open, "-" + Words.of(scope))
                            .ifPresent(file -> open.exports.savePackets(file, scope, setup.isSelected(), () -> {}));
                });
    }

    /** The table in front, or else the packet list. */
    void exportTable(OpenCapture open) {
        Optional<ResultTable<?>> table = open.table();
        String name = table.map(shown -> shown.log.kind().table().name()).orElse("packets");
        picker.save("Export the " + name + " table", suggestion(open, "-" + name + ".csv"), TABLES)
                .ifPresent(file -> table.ifPresentOrElse(
                        shown -> open.exports.exportTable(file, shown), () -> open.exports.exportPacketList(file)));
    }

    void exportReport(OpenCapture open) {
        picker.save("Export the report", suggestion(open, ".html"), List.of(new FilePicker.Kind("HTML", "html")))
                .ifPresent(open.exports::exportReport);
    }

    void compare(OpenCapture open, StatisticsDialogs shown) {
        List<FilePicker.Kind> kinds = Stream.concat(Stream.of(new FilePicker.Kind("HTML", "html")), TABLES.stream())
                .toList();
        picker.open("Compare with a capture that works", folder()).stream()
                .findFirst()
                .ifPresent(good -> shown.compare(
                        open,
                        good,
                        (compared, rows) -> pick(open, "Export the comparison", "-comparison.html", kinds)
                                .ifPresent(file -> open.exports.exportComparison(file, good, compared, rows))));
    }

    /** Suggests the capture's name with another ending. */
    Optional<Path> pick(OpenCapture open, String title, String ending, List<FilePicker.Kind> kinds) {
        return picker.save(title, suggestion(open, ending), kinds);
    }

    void share(OpenCapture open) {
        pickCapture(open, "-shared")
                .ifPresent(file -> open.exports.share(file, summary -> {
                    VBox words = Nodes.named(
                            "shared",
                            new VBox(
                                    8,
                                    Nodes.paragraph(
                                            "Wrote " + Words.count(summary.frames(), "frame") + " to "
                                                    + Words.printable(file.toString()) + ".",
                                            Styles.TEXT_BOLD)));
                    summary.paragraphs()
                            .forEach(paragraph -> words.getChildren().add(Nodes.paragraph(paragraph)));
                    words.setPrefWidth(680);
                    dialogs.beside("What the copy holds", words);
                }));
    }
}
