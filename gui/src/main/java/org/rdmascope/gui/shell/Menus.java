package org.rdmascope.gui.shell;

import static javafx.scene.input.KeyCombination.ALT_DOWN;
import static javafx.scene.input.KeyCombination.SHIFT_DOWN;
import static javafx.scene.input.KeyCombination.SHORTCUT_DOWN;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Separator;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.fields.TimeFormat;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Origin;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.model.Workspace;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.gui.view.PacketMenus;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;

/** The menu bar and the tool bar. Names, places and keys are Wireshark's wherever it has the same command. */
final class Menus extends VBox {
    private final MainWindow window;
    private final Workspace workspace;
    private final Preferences preferences;
    private final Actions actions;
    private final FileCommands files;
    private final Dialogs dialogs;
    private final Map<String, List<Node>> tools = new HashMap<>();
    private final ToggleButton autoScroll = Nodes.named(
            "auto-scroll",
            Nodes.styled(new ToggleButton("", Nodes.icon(Feather.CHEVRONS_DOWN)), Styles.BUTTON_ICON, Styles.FLAT));
    private final List<Runnable> refreshers = new ArrayList<>();

    Menus(MainWindow window, Workspace workspace, Actions actions, FileCommands files, Dialogs dialogs) {
        this.window = window;
        this.workspace = workspace;
        this.actions = actions;
        this.files = files;
        this.dialogs = dialogs;
        preferences = workspace.preferences;
        MenuBar bar = new MenuBar(file(), edit(), view(), go(), capture(), analyse(), help());
        bar.getMenus().forEach(menu -> menu.setOnShowing(event -> refresh()));
        HBox toolBar = Nodes.styled(new HBox(), "tools");
        for (String group : List.of("capture", "file", "find", "go")) {
            toolBar.getChildren().addAll(tools.getOrDefault(group, List.of()));
            toolBar.getChildren().add(new Separator(Orientation.VERTICAL));
        }
        autoScroll.setTooltip(new Tooltip("Auto Scroll in Live Capture"));
        autoScroll.setFocusTraversable(false);
        Button theme = Nodes.named("theme", Nodes.iconButton(Feather.MOON, "Light or dark theme", this::toggleTheme));
        theme.setFocusTraversable(false);
        preferences.theme.subscribe(
                now -> theme.setGraphic(Nodes.icon(now == Settings.Theme.DARK ? Feather.SUN : Feather.MOON)));
        toolBar.getChildren().addAll(autoScroll, Nodes.spacer(), theme);
        getChildren().addAll(bar, toolBar);
    }

    void refresh() {
        actions.refresh();
        refreshers.forEach(Runnable::run);
    }

    private MenuItem tool(String group, String id, Feather icon, Action action) {
        tools.computeIfAbsent(group, unused -> new ArrayList<>()).add(Nodes.named(id, action.button(icon)));
        return action.item();
    }

    private CheckMenuItem check(String text, BooleanSupplier on, Action toggle) {
        CheckMenuItem item = toggle.describe(new CheckMenuItem(text));
        item.setOnAction(event -> toggle.run());
        refreshers.add(() -> item.setSelected(on.getAsBoolean()));
        return item;
    }

    private static boolean hasPackets(OpenCapture open) {
        return open.capture.store().count() > 0;
    }

    private static boolean hasSelection(OpenCapture open) {
        return open.packets.selectedFrame() != 0;
    }

    private static boolean isInConnection(OpenCapture open) {
        return hasSelection(open) && open.packets.selected.get().connection() != 0;
    }

    private static boolean hasField(OpenCapture open) {
        return open.detail.condition().isPresent();
    }

    private static boolean hasMarks(OpenCapture open) {
        return open.packets.marks.count.get() > 0;
    }

    private static boolean isLive(OpenCapture open) {
        return open.reading.origin instanceof Origin.Live;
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
                tool(
                        "file",
                        "open",
                        Feather.FOLDER,
                        actions.always("Open…", files::chooseAndOpen).on("Shortcut+O")),
                recent,
                actions.always("Follow a Growing File…", files::chooseAndFollow).item(),
                new SeparatorMenuItem(),
                tool(
                        "file",
                        "save",
                        Feather.SAVE,
                        actions.when("Save As…", Menus::hasPackets, files::saveAll)
                                .on("Shortcut+S")),
                actions.when("Export Specified Packets…", Menus::hasPackets, files::saveSome)
                        .on("Shortcut+Shift+S")
                        .item(),
                actions.when("Export This Table…", Menus::hasPackets, files::exportTable)
                        .on("Shortcut+Shift+E")
                        .item(),
                tool(
                        "file",
                        "report",
                        Feather.FILE_TEXT,
                        actions.when(
                                "Export HTML Report…", open -> open.capture.report() != null, files::exportReport)),
                new SeparatorMenuItem(),
                tool(
                        "file",
                        "reload",
                        Feather.REFRESH_CW,
                        actions.when("Reload", open -> !isLive(open), open -> files.reopen(open.reading.options))
                                .on("Shortcut+R")),
                tool(
                        "file",
                        "close",
                        Feather.X_SQUARE,
                        actions.withCapture("Close", open -> files.leave(workspace::close))
                                .on("Shortcut+W")),
                actions.always("Quit", window::quit).on("Shortcut+Q").item());
    }

    private Menu edit() {
        return new Menu(
                "_Edit",
                null,
                actions.when(
                                "Copy Value",
                                Menus::hasField,
                                open -> Nodes.copy(open.detail.node.get().value()))
                        .on("Shortcut+Alt+Shift+V")
                        .item(),
                actions.when(
                                "Copy as Filter",
                                Menus::hasField,
                                open -> open.detail.condition().ifPresent(Nodes::copy))
                        .on("Shortcut+Shift+C")
                        .item(),
                new SeparatorMenuItem(),
                tool(
                        "find",
                        "find-packet",
                        Feather.SEARCH,
                        actions.withCapture("Find…", open -> window.view().find())
                                .on("Shortcut+F")),
                actions.onPackets(
                                "Find Next",
                                Menus::hasPackets,
                                open -> window.view().packets.findBar.find(1))
                        .on("Shortcut+N")
                        .item(),
                actions.onPackets(
                                "Find Previous",
                                Menus::hasPackets,
                                open -> window.view().packets.findBar.find(-1))
                        .on("Shortcut+B")
                        .item(),
                new SeparatorMenuItem(),
                actions.onPackets(
                                "Mark or Unmark Packet",
                                Menus::hasSelection,
                                open -> open.packets.marks.toggle(open.packets.selectedFrame()))
                        .on("Shortcut+M")
                        .item(),
                actions.onPackets(
                                "Mark All Displayed",
                                open -> hasPackets(open) && !open.packets.isFiltering(),
                                open -> open.finder.markDisplayed())
                        .on("Shortcut+Shift+M")
                        .item(),
                actions.onPackets("Unmark All", Menus::hasMarks, open -> open.packets.marks.clear())
                        .on("Shortcut+Alt+M")
                        .item(),
                actions.onPackets("Next Mark", Menus::hasMarks, open -> open.packets.goToMark(1))
                        .on("Shortcut+Shift+N")
                        .item(),
                actions.onPackets("Previous Mark", Menus::hasMarks, open -> open.packets.goToMark(-1))
                        .on("Shortcut+Shift+B")
                        .item(),
                new SeparatorMenuItem(),
                actions.onPackets(
                                "Set or Unset Time Reference",
                                Menus::hasSelection,
                                open -> open.packets.toggleTimeReference())
                        .on("Shortcut+T")
                        .item());
    }

    private Menu view() {
        Menu menu = new Menu("_View");
        for (View view : View.values()) {
            menu.getItems()
                    .add(actions.withCapture(view.title, open -> open.view.set(view))
                            .on("Alt+" + (menu.getItems().size() + 1))
                            .item());
        }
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
                    .add(check(
                            format.title(),
                            () -> preferences.timeFormat.get() == format,
                            actions.always("", () -> preferences.timeFormat.set(format))
                                    .on("Shortcut+Alt+" + digits.get(format))));
        }
        menu.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        times,
                        check(
                                "Colour the Packet List",
                                preferences.colouring::get,
                                actions.always("", () -> preferences.colouring.set(!preferences.colouring.get()))),
                        actions.always(
                                        "Colouring Rules…",
                                        () -> ColourRulesDialog.show(dialogs, preferences.colourRules))
                                .item(),
                        check(
                                "Dark Theme",
                                () -> preferences.theme.get() == Settings.Theme.DARK,
                                actions.always("", this::toggleTheme)),
                        new SeparatorMenuItem(),
                        actions.onPackets(
                                        "Expand All",
                                        Menus::hasSelection,
                                        open -> window.view().packets.details.expandAll(true))
                                .on(KeyCode.RIGHT, SHORTCUT_DOWN)
                                .item(),
                        actions.onPackets(
                                        "Collapse All",
                                        Menus::hasSelection,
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

    private Menu go() {
        Action follow = actions.when("", Menus::isLive, open -> open.packets.toggleFollowing());
        BooleanSupplier following = () -> workspace.current.get() != null
                && workspace.current.get().packets.window.followsEnd.get();
        autoScroll.setOnAction(event -> follow.run());
        refreshers.add(() -> {
            autoScroll.setSelected(following.getAsBoolean());
            autoScroll.setDisable(workspace.current.get() == null || !isLive(workspace.current.get()));
        });
        return new Menu(
                "_Go",
                null,
                tool(
                        "go",
                        "back",
                        Feather.ARROW_LEFT,
                        actions.when("Back", OpenCapture::canGoBack, OpenCapture::back)
                                .on(KeyCode.LEFT, ALT_DOWN)),
                tool(
                        "go",
                        "forward",
                        Feather.ARROW_RIGHT,
                        actions.when("Forward", OpenCapture::canGoForward, OpenCapture::forward)
                                .on(KeyCode.RIGHT, ALT_DOWN)),
                new SeparatorMenuItem(),
                tool(
                        "go",
                        "go-to",
                        Feather.HASH,
                        actions.when("Go to Packet…", Menus::hasPackets, this::askForFrame)
                                .on("Shortcut+G")),
                actions.when(
                                "Go to Linked Packet",
                                open -> open.detail.linkToFollow() != 0,
                                open -> open.jumpTo(open.detail.linkToFollow()))
                        .on("Shortcut+L")
                        .item(),
                actions.onPackets("Next Packet", Menus::hasPackets, open -> open.packets.window.move(1))
                        .on(KeyCode.DOWN, SHORTCUT_DOWN)
                        .item(),
                actions.onPackets("Previous Packet", Menus::hasPackets, open -> open.packets.window.move(-1))
                        .on(KeyCode.UP, SHORTCUT_DOWN)
                        .item(),
                tool(
                        "go",
                        "first",
                        Feather.SKIP_BACK,
                        actions.onPackets("First Packet", Menus::hasPackets, open -> open.packets.window.select(0))
                                .on(KeyCode.HOME, SHORTCUT_DOWN)),
                tool(
                        "go",
                        "last",
                        Feather.SKIP_FORWARD,
                        actions.onPackets(
                                        "Last Packet",
                                        Menus::hasPackets,
                                        open -> open.packets.window.select(Long.MAX_VALUE))
                                .on(KeyCode.END, SHORTCUT_DOWN)),
                actions.onPackets(
                                "Next Packet in Connection",
                                Menus::isInConnection,
                                open -> open.finder.nextInConnection(1))
                        .on(KeyCode.PERIOD, SHORTCUT_DOWN)
                        .item(),
                actions.onPackets(
                                "Previous Packet in Connection",
                                Menus::isInConnection,
                                open -> open.finder.nextInConnection(-1))
                        .on(KeyCode.COMMA, SHORTCUT_DOWN)
                        .item(),
                new SeparatorMenuItem(),
                check("Auto Scroll in Live Capture", following, follow));
    }

    private void askForFrame(OpenCapture open) {
        dialogs.prompt(
                "Go to packet",
                "Frame number, from 1 to " + open.capture.store().count(),
                "Go",
                text -> text.matches("\\d{1,18}")
                        && Long.parseLong(text) >= 1
                        && Long.parseLong(text) <= open.capture.store().count(),
                text -> open.jumpTo(Long.parseLong(text)));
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
                tool("capture", "start", Feather.PLAY, start),
                actions.always("Start on a Remote Host…", () -> window.chooseSource(true))
                        .item(),
                tool("capture", "stop", Feather.SQUARE, stop),
                tool(
                        "capture",
                        "restart",
                        Feather.ROTATE_CCW,
                        actions.when(
                                        "Restart",
                                        open -> isLive(open) && open.reading.origin.isRepeatable(),
                                        open -> files.reopen(open.reading.options))
                                .on("Shortcut+R")));
    }

    private Menu analyse() {
        Menu apply = PacketMenus.joins("Apply as Filter", workspace.current::get, true);
        Menu prepare = PacketMenus.joins("Prepare as Filter", workspace.current::get, false);
        Action joining = actions.when("", Menus::hasField, open -> {});
        return new Menu(
                "_Analyze",
                null,
                actions.onPackets(
                                "Edit the Display Filter",
                                open -> true,
                                open -> Platform.runLater(window.view().packets.filterBar::requestFocus))
                        .on(KeyCode.SLASH, SHORTCUT_DOWN)
                        .item(),
                joining.describe(apply),
                joining.describe(prepare),
                actions.onPackets(
                                "Apply as Column",
                                Menus::hasField,
                                open -> preferences.addColumn(Objects.requireNonNull(
                                                open.detail.node.get().field())
                                        .name()))
                        .on("Shortcut+Shift+I")
                        .item(),
                new SeparatorMenuItem(),
                actions.when(
                                "Follow This Connection",
                                Menus::isInConnection,
                                open -> open.followConnection(
                                        open.packets.selected.get().connection()))
                        .on("Shortcut+Alt+Shift+T")
                        .item(),
                actions.when(
                                "Decode As…",
                                open -> open.reading.origin.isRepeatable(),
                                open -> DecodeAsDialog.show(dialogs, open.reading.options, files::reopen))
                        .on("Shortcut+Shift+U")
                        .item());
    }

    private Menu help() {
        return new Menu(
                "_Help",
                null,
                actions.always(
                                "About rdmascope",
                                () -> dialogs.form("About rdmascope", StartPage.heading(), ButtonType.CLOSE)
                                        .show())
                        .item());
    }
}
