package org.rdmascope.gui.shell;

import static javafx.scene.input.KeyCombination.SHIFT_DOWN;
import static javafx.scene.input.KeyCombination.SHORTCUT_DOWN;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.gui.model.Origin;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.model.Workspace;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.gui.view.GraphDialog;
import org.rdmascope.gui.view.SelectionBar;
import org.rdmascope.gui.view.statistics.StatisticsDialogs;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.packet.fields.TimeFormat;

/** The menu bar, over the tool bar. Names, places and keys are Wireshark's wherever it has the same command. */
final class Menus extends VBox {
    private final MainWindow window;
    private final Workspace workspace;
    private final Preferences preferences;
    private final Actions actions;
    private final FileCommands files;
    private final Dialogs dialogs;
    private final Tools tools = new Tools();
    private final Toggles toggles = new Toggles();
    private final SelectionBar selection;
    private List<Menu> menus = List.of();

    Menus(MainWindow window, Workspace workspace, Actions actions, FileCommands files, Dialogs dialogs) {
        this.window = window;
        this.workspace = workspace;
        this.actions = actions;
        this.files = files;
        this.dialogs = dialogs;
        preferences = workspace.preferences;
        selection = new SelectionBar(workspace.current::get);
        PacketCommands packets = new PacketCommands(window, workspace, actions, files, dialogs, tools, toggles);
        MenuBar bar = new MenuBar(
                file(), packets.edit(), view(), packets.go(), capture(), packets.analyse(), statistics(), help());
        menus = bar.getMenus();
        menus.forEach(Menus::addMnemonics);
        bar.getMenus().forEach(menu -> menu.setOnShowing(event -> refresh()));
        getChildren().addAll(bar, tools.bar(preferences, selection, this::toggleTheme));
    }

    /** Gives each item the first of its letters that its menu has not used, initials first. */
    private static void addMnemonics(Menu menu) {
        Set<Character> used = new HashSet<>();
        for (MenuItem item : menu.getItems()) {
            String text = Objects.requireNonNullElse(item.getText(), "");
            IntStream.range(0, text.length())
                    .boxed()
                    .filter(at -> Character.isLetter(text.charAt(at))
                            && !used.contains(Character.toLowerCase(text.charAt(at))))
                    .min(Comparator.comparing(at -> !Character.isUpperCase(text.charAt(at))))
                    .ifPresent(at -> {
                        used.add(Character.toLowerCase(text.charAt(at)));
                        item.setText(text.substring(0, at) + "_" + text.substring(at));
                        item.setMnemonicParsing(true);
                    });
        }
    }

    private Menu statistics() {
        StatisticsDialogs shown = new StatisticsDialogs(dialogs);
        return new Menu(
                "_Statistics",
                null,
                actions.withCapture("Capture File Properties", shown::properties)
                        .on("Shortcut+Alt+Shift+C")
                        .item(),
                actions.when("Protocol Hierarchy", Conditions::hasPackets, shown::hierarchy)
                        .item(),
                actions.when("Endpoints", Conditions::hasPackets, shown::endpoints)
                        .item(),
                actions.when("I/O Graph", Conditions::hasPackets, open -> GraphDialog.show(dialogs, open))
                        .item(),
                new SeparatorMenuItem(),
                actions.when(
                                "Compare with a Working Capture…",
                                open -> open.capture.report() != null,
                                open -> files.compare(open, shown))
                        .item());
    }

    void refresh() {
        actions.refresh();
        toggles.refresh();
        selection.refresh();
    }

    private Menu file() {
        Menu recent = new Menu("Open Recent");
        Runnable list = () -> {
            recent.getItems()
                    .setAll(preferences.recentFiles.stream()
                            .map(name -> Nodes.item(name, () -> files.open(Origin.of(List.of(Path.of(name))))))
                            .toList());
            recent.setDisable(recent.getItems().isEmpty());
        };
        preferences.recentFiles.subscribe(list);
        list.run();
        return new Menu(
                "_File",
                null,
                tools.add(
                        "file",
                        "open",
                        Feather.FOLDER,
                        actions.always("Open…", files::chooseAndOpen).on("Shortcut+O")),
                recent,
                actions.always("Follow a Growing File…", files::chooseAndFollow).item(),
                new SeparatorMenuItem(),
                tools.add(
                        "file",
                        "save",
                        Feather.SAVE,
                        actions.when("Save", Conditions::hasPackets, files::save)
                                .on("Shortcut+S")),
                actions.when("Save As…", Conditions::hasPackets, files::saveAll)
                        .on("Shortcut+Alt+S")
                        .item(),
                actions.when("Export Specified Packets…", Conditions::hasPackets, files::saveSome)
                        .on("Shortcut+Shift+S")
                        .item(),
                actions.when("Export This Table…", Conditions::hasPackets, files::exportTable)
                        .on("Shortcut+Shift+E")
                        .item(),
                new DataCommands(workspace, dialogs, files).exportItem(actions),
                actions.when("Share Without Payloads…", open -> open.capture.report() != null, files::share)
                        .item(),
                tools.add(
                        "file",
                        "report",
                        Feather.FILE_TEXT,
                        actions.when(
                                "Export HTML Report…", open -> open.capture.report() != null, files::exportReport)),
                new SeparatorMenuItem(),
                tools.add(
                        "file",
                        "reload",
                        Feather.REFRESH_CW,
                        actions.when(
                                        "Reload",
                                        open -> !Conditions.isLive(open),
                                        open -> files.reopen(open.reading.options))
                                .on("Shortcut+R")),
                tools.add(
                        "file",
                        "close",
                        Feather.X_SQUARE,
                        actions.withCapture("Close", open -> files.leave(workspace::close))
                                .on("Shortcut+W")),
                actions.always("Quit", window::quit).on("Shortcut+Q").item());
    }

    private Menu view() {
        Menu menu = new Menu("_View");
        for (View view : View.values()) {
            int place = menu.getItems().size() + 1;
            menu.getItems()
                    .add(actions.withCapture(view.title, open -> open.view.set(view))
                            .on(place <= 10 ? "Alt+" + place % 10 : "Alt+Shift+" + place % 10)
                            .item());
        }
        actions.always("", () -> preferences.zoomBy(1)).on(KeyCode.EQUALS, SHORTCUT_DOWN, SHIFT_DOWN);
        actions.always("", () -> preferences.zoomBy(1)).on(KeyCode.PLUS, SHORTCUT_DOWN);
        actions.always("", () -> preferences.zoomBy(1)).on(KeyCode.ADD, SHORTCUT_DOWN);
        actions.always("", () -> preferences.zoomBy(-1)).on(KeyCode.SUBTRACT, SHORTCUT_DOWN);
        Menu times = new Menu("Time Display Format");
        Map<TimeFormat, Integer> digits = Map.of(
                TimeFormat.DATE,
                1,
                TimeFormat.CLOCK,
                2,
                TimeFormat.EPOCH,
                3,
                TimeFormat.RELATIVE,
                4,
                TimeFormat.DELTA,
                5,
                TimeFormat.DELTA_DISPLAYED,
                6,
                TimeFormat.UTC_DATE,
                7,
                TimeFormat.UTC_CLOCK,
                8);
        for (TimeFormat format : TimeFormat.values()) {
            times.getItems()
                    .add(toggles.item(
                            format.title(),
                            () -> preferences.timeFormat.get() == format,
                            actions.always("", () -> preferences.timeFormat.set(format))
                                    .on("Shortcut+Alt+" + digits.get(format))));
        }
        menu.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        times,
                        toggles.item(
                                "Colour the Packet List",
                                preferences.colouring::get,
                                actions.always("", () -> preferences.colouring.set(!preferences.colouring.get()))),
                        actions.always(
                                        "Colouring Rules…",
                                        () -> ColourRulesDialog.show(
                                                dialogs,
                                                preferences,
                                                workspace.options().grammars().fields()))
                                .item(),
                        toggles.item(
                                "Dark Theme",
                                () -> preferences.theme.get() == Settings.Theme.DARK,
                                actions.always("", this::toggleTheme)),
                        new SeparatorMenuItem(),
                        actions.always("Zoom In", () -> preferences.zoomBy(1))
                                .on(KeyCode.EQUALS, SHORTCUT_DOWN)
                                .item(),
                        actions.always("Zoom Out", () -> preferences.zoomBy(-1))
                                .on(KeyCode.MINUS, SHORTCUT_DOWN)
                                .item(),
                        actions.always("Normal Size", () -> preferences.zoom.set(0))
                                .on(KeyCode.DIGIT0, SHORTCUT_DOWN)
                                .item(),
                        new SeparatorMenuItem(),
                        actions.onPackets(
                                        "Expand All",
                                        Conditions::hasSelection,
                                        open -> window.view().packets.details.expandAll(true))
                                .on(KeyCode.RIGHT, SHORTCUT_DOWN)
                                .item(),
                        actions.onPackets(
                                        "Collapse All",
                                        Conditions::hasSelection,
                                        open -> window.view().packets.details.expandAll(false))
                                .on(KeyCode.LEFT, SHORTCUT_DOWN)
                                .item(),
                        actions.withCapture(
                                        "Resize Columns to Fit",
                                        open -> window.view().resetColumnWidths())
                                .on(KeyCode.R, SHORTCUT_DOWN, SHIFT_DOWN)
                                .item());
        return menu;
    }

    private void toggleTheme() {
        preferences.theme.set(
                preferences.theme.get() == Settings.Theme.DARK ? Settings.Theme.LIGHT : Settings.Theme.DARK);
    }

    private Menu capture() {
        Action stop = actions.when("Stop", open -> !open.reading.hasEnded(), open -> open.reading.stop())
                .on("Shortcut+E");
        Action start =
                actions.always("Start…", () -> window.chooseSource(false)).on("Shortcut+K");
        actions.always("", () -> window.chooseSource(false)).on("Shortcut+E");
        return new Menu(
                "_Capture",
                null,
                tools.add("capture", "start", Feather.PLAY, start),
                actions.always("Start on a Remote Host…", () -> window.chooseSource(true))
                        .item(),
                tools.add("capture", "stop", Feather.SQUARE, stop),
                tools.add(
                        "capture",
                        "restart",
                        Feather.ROTATE_CCW,
                        actions.when(
                                        "Restart",
                                        open -> Conditions.isLive(open) && open.reading.origin.isRepeatable(),
                                        open -> files.reopen(open.reading.options))
                                .on("Shortcut+R")));
    }

    private Menu help() {
        Help help = new Help(dialogs);
        return new Menu(
                "_Help",
                null,
                actions.always("Manual", help::manual).on("F1").item(),
                actions.always("Keyboard Shortcuts", () -> help.shortcuts(menus))
                        .item(),
                actions.always(
                                "What the Findings Mean",
                                () -> help.explain(Rules.all().get(0)))
                        .item(),
                actions.always(
                                "About rdmascope",
                                () -> dialogs.form("About rdmascope", StartPage.heading(), ButtonType.CLOSE)
                                        .show())
                        .item());
    }
}
