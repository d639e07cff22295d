package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.Window;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Origin;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.gui.settings.SettingsFile;
import org.rdmascope.testing.Samples;
import org.rdmascope.text.Words;
import org.testfx.api.FxRobot;
import org.testfx.framework.junit5.ApplicationExtension;
import org.testfx.util.WaitForAsyncUtils;

/** Drives the real window with the mouse and the keys. No step relies on a double click, which a busy machine would split. */
@ExtendWith(ApplicationExtension.class)
abstract class WindowDriver {
    final FxRobot robot = new FxRobot();
    final Deque<Path> answers = new java.util.concurrent.ConcurrentLinkedDeque<>();
    final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    Stage stage;
    MainWindow window;

    @TempDir
    Path folder;

    @BeforeEach
    void show() {
        Samples.need(
                onWindow(WindowDriver::canDrawText),
                "JavaFX cannot draw text: it needs a font, FreeType and Pango, which come with GTK 3");
        System.setProperty("rdmascope.home", Samples.ROOT.toString());
        onWindow(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, cause) -> uncaught.add(cause));
            stage = new Stage();
            window = new MainWindow(stage, new SettingsFile(folder.resolve("settings.json")), new FilePicker() {
                @Override
                public List<Path> open(String title, Path from) {
                    return List.of(answers.remove());
                }

                @Override
                public Optional<Path> save(String title, Path suggestion, List<Kind> kinds) {
                    return Optional.of(answers.remove());
                }
            });
            window.show();
            stage.setX(0);
            stage.setY(0);
            return true;
        });
    }

    private static boolean canDrawText() {
        try {
            return new Text("abc").getLayoutBounds().getWidth() > 0;
        } catch (RuntimeException | LinkageError e) {
            return false;
        }
    }

    @AfterEach
    void close() {
        if (window == null) {
            return;
        }
        closeDialogs();
        onWindow(() -> {
            window.close();
            return true;
        });
        assertThat(uncaught).isEmpty();
    }

    static <T> T onWindow(Callable<T> question) {
        return WaitForAsyncUtils.waitForAsyncFx(60_000, question);
    }

    void until(String what, Callable<Boolean> condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        while (!onWindow(condition)) {
            assertTrue(
                    System.nanoTime() < deadline && uncaught.isEmpty(), () -> "never seen: " + what + " " + uncaught);
            WaitForAsyncUtils.sleep(20, TimeUnit.MILLISECONDS);
        }
    }

    /** By a selector or by its text, once it is laid out and can be used. */
    Node node(String query) {
        Callable<Optional<Node>> find = () -> {
            Window.getWindows().forEach(each -> {
                each.getScene().getRoot().applyCss();
                each.getScene().getRoot().layout();
            });
            return robot.lookup(query).queryAll().stream()
                    .filter(node -> isShowing(node) && !node.isDisabled())
                    .findFirst();
        };
        until(query, () -> find.call().isPresent());
        return onWindow(find).orElseThrow();
    }

    private static boolean isShowing(Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible)
                && node.getLayoutBounds().getWidth() > 0;
    }

    void click(String query) {
        robot.clickOn(node(query));
    }

    void see(String query, String text) {
        Labeled label = (Labeled) node(query);
        until(query + " with " + text, () -> label.getText().contains(text));
    }

    void press(KeyCode... keys) {
        until("the window in front", () -> {
            stage.requestFocus();
            return stage.isFocused();
        });
        robot.targetWindow(stage).push(keys);
    }

    void type(String query, String text) {
        Node field = node(query);
        robot.clickOn(field).targetWindow(field).write(text, 0);
    }

    OpenCapture capture() {
        return window.workspace.current.get();
    }

    /** Saves the window in front if the property {@code rdmascope.pictures} names a folder, for a look at them and for the docs. */
    void picture(String name) throws IOException {
        String pictures = System.getProperty("rdmascope.pictures");
        if (pictures != null) {
            until("the end of all work", () -> window.workspace.background.isIdle());
            WaitForAsyncUtils.sleep(500, TimeUnit.MILLISECONDS);
            WritableImage image = onWindow(() -> Window.getWindows()
                    .get(Window.getWindows().size() - 1)
                    .getScene()
                    .snapshot(null));
            BufferedImage copy =
                    new BufferedImage((int) image.getWidth(), (int) image.getHeight(), BufferedImage.TYPE_INT_RGB);
            int[] pixels = ((DataBufferInt) copy.getRaster().getDataBuffer()).getData();
            image.getPixelReader()
                    .getPixels(
                            0,
                            0,
                            copy.getWidth(),
                            copy.getHeight(),
                            PixelFormat.getIntArgbInstance(),
                            pixels,
                            0,
                            copy.getWidth());
            ImageIO.write(copy, "png", Path.of(pictures, name + ".png").toFile());
        }
    }

    /** The picture in each theme. */
    void pictures(String name) throws IOException {
        if (System.getProperty("rdmascope.pictures") != null) {
            for (Settings.Theme theme : List.of(Settings.Theme.DARK, Settings.Theme.LIGHT)) {
                onWindow(() -> {
                    window.workspace.preferences.theme.set(theme);
                    return true;
                });
                picture(name + "-" + Words.of(theme));
            }
        }
    }

    /** Replaces the text of a field. */
    void enter(String query, String text) {
        TextField field = (TextField) node(query);
        onWindow(() -> {
            field.setText(text);
            return true;
        });
    }

    void open(Path... files) {
        onWindow(() -> {
            window.workspace.open(Origin.of(List.of(files)));
            return true;
        });
        until(
                "its end",
                () -> capture() != null
                        && capture().reading.origin.files().equals(List.of(files))
                        && capture().reading.hasEnded()
                        && capture().packets.selectedFrame() != 0);
    }

    /** Chooses an item of the menu bar, by its words. */
    void choose(String words) {
        MenuBar bar = (MenuBar) node(".menu-bar");
        MenuItem item = bar.getMenus().stream()
                .flatMap(menu -> menu.getItems().stream())
                .filter(each -> each.getText() != null
                        && each.getText().replace("_", "").equals(words))
                .findFirst()
                .orElseThrow();
        until(words, () -> !item.isDisable());
        onWindow(() -> {
            item.fire();
            return true;
        });
    }

    void closeDialogs() {
        onWindow(() -> {
            List.copyOf(Window.getWindows()).stream()
                    .filter(other -> !other.equals(stage))
                    .forEach(Window::hide);
            return true;
        });
    }

    void open(String sample) {
        answers.add(Samples.named(sample));
        click("#open");
        until(
                sample,
                () -> stage.getTitle().startsWith(sample)
                        && capture().reading.hasEnded()
                        && capture().packets.selectedFrame() != 0);
    }
}
