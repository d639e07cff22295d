package org.rdmascope.gui.shell;

import static javafx.scene.input.KeyCombination.ALT_DOWN;
import static javafx.scene.input.KeyCombination.SHORTCUT_DOWN;

import java.util.Objects;
import java.util.function.BooleanSupplier;
import javafx.application.Platform;
import javafx.scene.control.Menu;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCode;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Workspace;
import org.rdmascope.gui.view.CommentsDialog;
import org.rdmascope.gui.view.PacketMenus;
import org.rdmascope.gui.view.Ways;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;

/** The menus that act on packets: Edit, Go and Analyze. */
final class PacketCommands {
    private final MainWindow window;
    private final Workspace workspace;
    private final Actions actions;
    private final FileCommands files;
    private final Dialogs dialogs;
    private final Tools tools;
    private final Toggles toggles;

    PacketCommands(
            MainWindow window,
            Workspace workspace,
            Actions actions,
            FileCommands files,
            Dialogs dialogs,
            Tools tools,
            Toggles toggles) {
        this.window = window;
        this.workspace = workspace;
        this.actions = actions;
        this.files = files;
        this.dialogs = dialogs;
        this.tools = tools;
        this.toggles = toggles;
    }

    Menu edit() {
        return new Menu(
                "_Edit",
                null,
                actions.when(
                                "Copy Value",
                                Conditions::hasField,
                                open -> Nodes.copy(open.detail.node.get().value()))
                        .on("Shortcut+Alt+Shift+V")
                        .item(),
                actions.when(
                                "Copy as Filter",
                                Conditions::hasField,
                                open -> open.detail.condition().ifPresent(Nodes::copy))
                        .on("Shortcut+Shift+C")
                        .item(),
                new SeparatorMenuItem(),
                tools.add(
                        "find",
                        "find-packet",
                        Feather.SEARCH,
                        actions.withCapture("Find…", open -> window.view().find())
                                .on("Shortcut+F")),
                actions.onPackets(
                                "Find Next",
                                Conditions::hasPackets,
                                open -> window.view().packets.findBar.find(1))
                        .on("Shortcut+N")
                        .item(),
                actions.onPackets(
                                "Find Previous",
                                Conditions::hasPackets,
                                open -> window.view().packets.findBar.find(-1))
                        .on("Shortcut+B")
                        .item(),
                new SeparatorMenuItem(),
                actions.onPackets(
                                "Mark or Unmark Packet",
                                Conditions::hasSelection,
                                open -> open.finder.toggleSelectedMarks())
                        .on("Shortcut+M")
                        .item(),
                actions.onPackets(
                                "Mark All Displayed",
                                open -> Conditions.hasPackets(open) && !open.packets.isFiltering(),
                                open -> open.finder.markDisplayed())
                        .on("Shortcut+Shift+M")
                        .item(),
                actions.onPackets("Unmark All", Conditions::hasMarks, open -> open.packets.marks.clear())
                        .on("Shortcut+Alt+M")
                        .item(),
                actions.onPackets("Next Mark", Conditions::hasMarks, open -> open.navigation.jumpToMark(1))
                        .on("Shortcut+Shift+N")
                        .item(),
                actions.onPackets("Previous Mark", Conditions::hasMarks, open -> open.navigation.jumpToMark(-1))
                        .on("Shortcut+Shift+B")
                        .item(),
                new SeparatorMenuItem(),
                actions.onPackets(
                                "Set or Unset Time Reference",
                                Conditions::hasSelection,
                                open -> open.packets.toggleTimeReference())
                        .on("Shortcut+T")
                        .item(),
                actions.onPackets(
                                "Packet Comments…",
                                Conditions::hasSelection,
                                open -> CommentsDialog.show(dialogs, open))
                        .on("Shortcut+Alt+C")
                        .item());
    }

    Menu go() {
        Action follow = actions.when("", Conditions::isLive, open -> open.packets.toggleFollowing());
        BooleanSupplier following = () -> workspace.current.get() != null
                && workspace.current.get().packets.window.followsEnd.get();
        tools.autoScroll.setOnAction(event -> follow.run());
        toggles.onRefresh(() -> {
            tools.autoScroll.setSelected(following.getAsBoolean());
            tools.autoScroll.setDisable(workspace.current.get() == null || !Conditions.isLive(workspace.current.get()));
        });
        return new Menu(
                "_Go",
                null,
                tools.add(
                        "go",
                        "back",
                        Feather.ARROW_LEFT,
                        actions.when("Back", open -> open.navigation.canGoBack(), open -> open.navigation.back())
                                .on(KeyCode.LEFT, ALT_DOWN)),
                tools.add(
                        "go",
                        "forward",
                        Feather.ARROW_RIGHT,
                        actions.when(
                                        "Forward",
                                        open -> open.navigation.canGoForward(),
                                        open -> open.navigation.forward())
                                .on(KeyCode.RIGHT, ALT_DOWN)),
                new SeparatorMenuItem(),
                tools.add(
                        "go",
                        "go-to",
                        Feather.HASH,
                        actions.when("Go to Packet…", Conditions::hasPackets, this::askForFrame)
                                .on("Shortcut+G")),
                actions.when(
                                "Go to Linked Packet",
                                open -> open.detail.linkToFollow() != 0,
                                open -> open.navigation.jumpTo(open.detail.linkToFollow()))
                        .on("Shortcut+L")
                        .item(),
                actions.onPackets("Next Packet", Conditions::hasPackets, open -> open.packets.window.move(1))
                        .on(KeyCode.DOWN, SHORTCUT_DOWN)
                        .item(),
                actions.onPackets("Previous Packet", Conditions::hasPackets, open -> open.packets.window.move(-1))
                        .on(KeyCode.UP, SHORTCUT_DOWN)
                        .item(),
                tools.add(
                        "go",
                        "first",
                        Feather.SKIP_BACK,
                        actions.onPackets("First Packet", Conditions::hasPackets, open -> open.packets.window.select(0))
                                .on(KeyCode.HOME, SHORTCUT_DOWN)),
                tools.add(
                        "go",
                        "last",
                        Feather.SKIP_FORWARD,
                        actions.onPackets(
                                        "Last Packet",
                                        Conditions::hasPackets,
                                        open -> open.packets.window.select(Long.MAX_VALUE))
                                .on(KeyCode.END, SHORTCUT_DOWN)),
                actions.onPackets(
                                "Next Packet in Connection",
                                Conditions::isInConnection,
                                open -> open.finder.nextInConnection(1))
                        .on(KeyCode.PERIOD, SHORTCUT_DOWN)
                        .item(),
                actions.onPackets(
                                "Previous Packet in Connection",
                                Conditions::isInConnection,
                                open -> open.finder.nextInConnection(-1))
                        .on(KeyCode.COMMA, SHORTCUT_DOWN)
                        .item(),
                new SeparatorMenuItem(),
                selection(),
                actions.when(
                                "Clear the Time Range",
                                open -> open.selection.range.get() != null,
                                open -> open.selection.range.set(null))
                        .on("Shortcut+Shift+X")
                        .item(),
                toggles.item("Auto Scroll in Live Capture", following, follow));
    }

    private Menu selection() {
        Menu menu = new Menu("From the Selection to");
        for (Ways.Way way : Ways.ALL) {
            menu.getItems()
                    .add(actions.when(
                                    way.title(),
                                    open -> way.leads().test(open.selection.focus.get()),
                                    open -> open.navigation.show(way.view()))
                            .item());
        }
        return menu;
    }

    private void askForFrame(OpenCapture open) {
        dialogs.prompt(
                "Go to packet",
                "Frame number, from 1 to " + open.capture.store().count(),
                "",
                "Go",
                text -> text.matches("\\d{1,18}")
                        && Long.parseLong(text) >= 1
                        && Long.parseLong(text) <= open.capture.store().count(),
                text -> open.navigation.jumpTo(Long.parseLong(text)));
    }

    Menu analyse() {
        Menu apply =
                PacketMenus.joins("Apply as Filter", workspace.current::get, open -> open.detail.condition(), true);
        Menu prepare =
                PacketMenus.joins("Prepare as Filter", workspace.current::get, open -> open.detail.condition(), false);
        Action joining = actions.when("", Conditions::hasField, open -> {});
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
                                Conditions::hasField,
                                open -> workspace.preferences.addColumn(Objects.requireNonNull(
                                                open.detail.node.get().field())
                                        .name()))
                        .on("Shortcut+Shift+I")
                        .item(),
                new SeparatorMenuItem(),
                actions.when(
                                "Follow This Connection",
                                Conditions::isInConnection,
                                open -> open.navigation.followConnection(
                                        open.packets.selected.get().connection()))
                        .on("Shortcut+Alt+Shift+T")
                        .item(),
                actions.when(
                                "Follow Its Data",
                                open -> open.selection.focus.get().connection() != 0,
                                open -> open.payloads.follow(open.selection.focus.get()))
                        .on("Shortcut+Alt+Shift+F")
                        .item(),
                actions.when(
                                "Decode As…",
                                open -> open.reading.origin.isRepeatable(),
                                open -> DecodeAsDialog.show(dialogs, open.reading.options, files::reopen))
                        .on("Shortcut+Shift+U")
                        .item());
    }
}
