package org.rdmascope.gui.shell;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.rdmascope.gui.model.Background;
import org.rdmascope.gui.model.DeviceActivity;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Origin;
import org.rdmascope.gui.model.Problem;
import org.rdmascope.gui.model.Workspace;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.gui.settings.SettingsFile;
import org.rdmascope.gui.view.CaptureView;
import org.rdmascope.gui.view.ViewContext;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Look;
import org.rdmascope.gui.widget.MenuKey;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.live.Devices;
import org.rdmascope.store.Scratch;
import org.rdmascope.text.Words;

/** The one window: its menus, the start page or a capture's views, and the status bar. */
public final class MainWindow {
    private static final double TICK_MILLIS = 100;
    private static final int TICKS_PER_SAVING = 20;
    private static final double MIN_WIDTH = 960;
    private static final double MIN_HEIGHT = 540;
    /** Room for the window manager's borders and title bar, whose size is not known before the window shows. */
    private static final double FRAME_WIDTH = 6;

    private static final double FRAME_HEIGHT = 40;

    public final Workspace workspace;

    private final Stage stage;
    private final SettingsFile settingsFile;
    private final Dialogs dialogs;
    private final FileCommands files;
    private final BorderPane root = Nodes.styled(new BorderPane(), "main");
    private final Menus menus;
    private final StatusBar status;
    private final Timeline clock =
            new Timeline(new KeyFrame(javafx.util.Duration.millis(TICK_MILLIS), event -> tick()));
    private final String settingsNotice;
    private @Nullable CaptureView view;
    private Settings saved;
    private long ticks;

    public MainWindow(Stage stage, SettingsFile settingsFile, FilePicker picker) {
        this.stage = stage;
        this.settingsFile = settingsFile;
        SettingsFile.Loaded loaded = settingsFile.load();
        settingsNotice = loaded.notice();
        workspace = new Workspace(
                new Preferences(loaded.settings()), new Background(Platform::runLater), Scratch.standard());
        saved = workspace.preferences.snapshot();
        dialogs = new Dialogs(stage);
        files = new FileCommands(workspace, dialogs, picker);
        Actions actions = new Actions(workspace);
        menus = new Menus(this, workspace, actions, files, dialogs);
        status = new StatusBar(workspace);
        root.setTop(menus);
        root.setBottom(status);
        Settings.Bounds bounds = workspace.preferences.window.get();
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Scene scene = new Scene(
                root,
                Math.min(screen.getWidth() - FRAME_WIDTH, Math.max(MIN_WIDTH, bounds.width())),
                Math.min(screen.getHeight() - FRAME_HEIGHT, Math.max(MIN_HEIGHT, bounds.height())));
        scene.getStylesheets().add(Dialogs.STYLE_SHEET);
        scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (!event.getCode().isModifierKey()) {
                touched();
                actions.pressed(event);
            }
        });
        scene.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> touched());
        scene.addEventFilter(ScrollEvent.SCROLL, event -> touched());
        MenuKey.install(scene);
        acceptDroppedFiles(scene);
        stage.setScene(scene);
        stage.setMaximized(bounds.maximized());
    }

    public void show() {
        workspace.background.onProblem(problem -> Platform.runLater(() -> dialogs.problem(problem)));
        workspace.preferences.theme.subscribe(theme -> Application.setUserAgentStylesheet(
                (theme == Settings.Theme.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet()));
        workspace.current.subscribe(this::present);
        stage.getIcons().addAll(Logo.image(32), Logo.image(128));
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
        stage.setOnCloseRequest(event -> {
            event.consume();
            quit();
        });
        stage.show();
        clock.setCycleCount(Animation.INDEFINITE);
        clock.play();
        if (!settingsNotice.isEmpty()) {
            workspace.background.report(new Problem("About your settings", settingsNotice));
        }
    }

    private void touched() {
        workspace.background.notice.set("");
        if (workspace.current.get() != null) {
            workspace.current.get().touch();
        }
    }

    private void acceptDroppedFiles(Scene scene) {
        scene.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        scene.setOnDragDropped(event -> {
            List<Path> dropped =
                    event.getDragboard().getFiles().stream().map(File::toPath).toList();
            event.setDropCompleted(!dropped.isEmpty());
            if (!dropped.isEmpty()) {
                Platform.runLater(() -> files.open(Origin.of(dropped)));
            }
        });
    }

    private void present(@Nullable OpenCapture open) {
        view = open == null
                ? null
                : new CaptureView(new ViewContext(
                        open,
                        new Look(
                                workspace.preferences,
                                dialogs,
                                workspace.preferences.scale().when(open.alive)),
                        () -> files.exportTable(open),
                        new Help(dialogs)::explain));
        root.setCenter(view);
        refresh();
    }

    /** Only while a capture is open. */
    CaptureView view() {
        return Objects.requireNonNull(view);
    }

    void chooseSource(boolean onRemoteHost) {
        Devices devices = Devices.system();
        new CaptureDialog(
                        workspace.preferences,
                        new DeviceActivity(devices::list, devices::packets, workspace.background))
                .show(dialogs, onRemoteHost, files::chooseRing, files::open);
    }

    private void tick() {
        workspace.tick();
        refresh();
        if (++ticks % TICKS_PER_SAVING == 0) {
            saveSettings();
        }
    }

    private void refresh() {
        OpenCapture open = workspace.current.get();
        stage.setTitle(
                open == null
                        ? "rdmascope"
                        : (open.exports.hasUnsavedPackets() || open.comments.areUnsaved() ? "*" : "")
                                + Words.printable(open.reading.origin.name()) + " – rdmascope");
        if (view != null) {
            view.tick();
        } else if (root.getCenter() == null && !workspace.isOpening()) {
            root.setCenter(new StartPage(
                    workspace.preferences,
                    file -> files.open(Origin.of(List.of(file))),
                    files::chooseAndOpen,
                    files::chooseAndOpenIn,
                    this::chooseSource));
        }
        menus.refresh();
        status.refresh();
    }

    private void saveSettings() {
        Settings.Bounds before = workspace.preferences.window.get();
        workspace.preferences.window.set(
                stage.isMaximized()
                        ? new Settings.Bounds(before.width(), before.height(), true)
                        : new Settings.Bounds(root.getWidth(), root.getHeight(), false));
        Settings now = workspace.preferences.snapshot();
        if (!now.equals(saved)) {
            saved = now;
            try {
                settingsFile.save(now);
            } catch (IOException e) {
                workspace.background.notice.set("The settings will not be kept: " + FileErrors.reason(e));
            }
        }
    }

    void quit() {
        files.leave(this::close);
    }

    /** Without a question. */
    public void close() {
        clock.stop();
        saveSettings();
        workspace.shutDown();
        stage.hide();
    }
}
