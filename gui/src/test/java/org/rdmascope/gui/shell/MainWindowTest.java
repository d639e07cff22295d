package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableView;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.PacketDetail;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.gui.settings.SettingsFile;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;
import org.rdmascope.text.Words;
import org.testfx.api.FxRobot;
import org.testfx.framework.junit5.ApplicationExtension;
import org.testfx.util.WaitForAsyncUtils;

/** Drives the real window with the mouse and the keys. No step relies on a double click, which a busy machine would split. */
@ExtendWith(ApplicationExtension.class)
class MainWindowTest {
    private final FxRobot robot = new FxRobot();
    private final Deque<Path> answers = new java.util.concurrent.ConcurrentLinkedDeque<>();
    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    private Stage stage;
    private MainWindow window;

    @TempDir
    Path folder;

    @BeforeEach
    void show() {
        Samples.need(
                onWindow(MainWindowTest::canDrawText),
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
        onWindow(() -> {
            List.copyOf(Window.getWindows()).stream()
                    .filter(other -> !other.equals(stage))
                    .forEach(Window::hide);
            window.close();
            return true;
        });
        assertThat(uncaught).isEmpty();
    }

    private static <T> T onWindow(Callable<T> question) {
        return WaitForAsyncUtils.waitForAsyncFx(60_000, question);
    }

    private void until(String what, Callable<Boolean> condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        while (!onWindow(condition)) {
            assertTrue(
                    System.nanoTime() < deadline && uncaught.isEmpty(), () -> "never seen: " + what + " " + uncaught);
            WaitForAsyncUtils.sleep(20, TimeUnit.MILLISECONDS);
        }
    }

    /** By a selector or by its text, once it is laid out and can be used. */
    private Node node(String query) {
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

    private void click(String query) {
        robot.clickOn(node(query));
    }

    private void see(String query, String text) {
        Labeled label = (Labeled) node(query);
        until(query + " with " + text, () -> label.getText().contains(text));
    }

    private void press(KeyCode... keys) {
        until("the window in front", () -> {
            stage.requestFocus();
            return stage.isFocused();
        });
        robot.targetWindow(stage).push(keys);
    }

    private void type(String query, String text) {
        Node field = node(query);
        robot.clickOn(field).targetWindow(field).write(text, 0);
    }

    private OpenCapture capture() {
        return window.workspace.current.get();
    }

    private void open(String sample) {
        answers.add(Samples.named(sample));
        click("#open");
        until(
                sample,
                () -> stage.getTitle().startsWith(sample)
                        && capture().reading.hasEnded()
                        && capture().packets.selectedFrame() != 0);
    }

    @Test
    void openFilterSelectSeeTheBytesAndSave() {
        click("rxe-depth-exceeded");
        see("#status-counts", "Packets: 57");
        until(
                "the keys in the list",
                () -> "packets-table".equals(stage.getScene().getFocusOwner().getId())
                        && capture().detail.frame() == 1);
        press(KeyCode.DOWN);
        until("frame 2", () -> capture().detail.frame() == 2);
        assertEquals("rxe-depth-exceeded.pcap – rdmascope", onWindow(stage::getTitle));

        type("#filter", "infiniband.reth.dmal");
        see("#filter-fault", "did you mean");
        node("#completions");
        robot.push(KeyCode.TAB);
        until("the completion", () -> capture().filter.text.get().equals("infiniband.reth.dmalen"));
        robot.push(KeyCode.ENTER);
        see("#status-counts", "Displayed: 16");

        click("0.589749000");
        until("frame 9", () -> capture().detail.frame() == 9);
        Node hex = node("#hex");
        robot.clickOn(onWindow(() -> hex.localToScreen(57, 12)));
        see("#status-message", "eth.dst");
        TreeView<?> tree = (TreeView<?>) node("#detail-tree");
        assertEquals(
                "00:00:5e:00:53:02",
                onWindow(() ->
                        ((DetailNode) tree.getSelectionModel().getSelectedItem().getValue()).value()));
        click("Source: 00:00:5e:00:53:01");
        until(
                "its bytes",
                () -> capture().detail.bytes.get().selected().equals(List.of(new PacketDetail.Range(6, 12))));

        press(KeyCode.CONTROL, KeyCode.M);
        press(KeyCode.CONTROL, KeyCode.DOWN);
        press(KeyCode.CONTROL, KeyCode.M);
        see("#status-counts", "Marked: 2");
        answers.add(folder.resolve("marked.pcap"));
        press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.S);
        click("#save-marked");
        click("#save-setup");
        click("#dialog-confirm");
        see("#status-message", "Saved 2 packets");
        assertArrayEquals(
                Trace.sample("rxe-depth-exceeded")
                        .keeping(number -> number == 9 || number == 10)
                        .pcap(),
                Trace.of(folder.resolve("marked.pcap")).pcap());
    }

    @Test
    void aFindingLeadsToItsFrameAndBack() {
        open("siw-fault-invalidated");
        node("What to do next");
        long frame = onWindow(
                () -> capture().findings.shown.get().finding().value().frames().get(1));
        click("#finding-frame-" + frame);
        TableView<?> list = (TableView<?>) node("#packets-table");
        until(
                "the frame",
                () -> list.lookupAll(".table-cell").stream()
                        .anyMatch(node -> node instanceof TableCell<?, ?> cell
                                && cell.getTableRow().isSelected()
                                && String.valueOf(frame).equals(cell.getText())));
        press(KeyCode.ALT, KeyCode.LEFT);
        node("#verdict");
    }

    @Test
    void everyViewDrawsInBothThemesAndTheThemeIsKept() {
        open("siw-iser-lio-parallel");
        click("#theme");
        Map<View, String> landmarks = Map.of(
                View.PACKETS,
                "192.0.2.1",
                View.FINDINGS,
                "What it means",
                View.CONNECTIONS,
                "MPA revision",
                View.SEQUENCE,
                ".arrow-setup",
                View.KEYS,
                "Key 0x6e891a01",
                View.PLOTS,
                "#plots",
                View.IO,
                "REPORT LUNS",
                View.OPERATIONS,
                "0x6e891a01");
        for (View view : View.values()) {
            click("#tab-" + Words.of(view));
            node(landmarks.get(view));
        }
        click("#tab-io");
        click("Latency");
        click("Latency ▴");
        until(
                "the slowest command",
                () -> capture().io.selected.get().value().sent().frame() == 97);
        press(KeyCode.ENTER);
        until(
                "its frame",
                () -> capture().view.get() == View.PACKETS && capture().packets.selectedFrame() == 97);
        until(
                "the settings",
                () -> new SettingsFile(folder.resolve("settings.json"))
                                .load()
                                .settings()
                                .theme()
                        == Settings.Theme.DARK);
    }

    @Test
    void aBadFileGetsADialogAndTheWindowStaysUsable() throws IOException {
        answers.add(Files.writeString(folder.resolve("notes.pcap"), "these are no packets"));
        click("#open");
        see("#dialog-message", "Not a capture");
        click("Close");
        open("rxe-depth-exceeded");
        press(KeyCode.CONTROL, KeyCode.G);
        type("#dialog-input", "42");
        click("#dialog-confirm");
        until("frame 42", () -> capture().packets.selectedFrame() == 42);
    }

    @Test
    void aCommandsPacketsAreNotDiscardedWithoutAQuestion() {
        Samples.needProgram("cat");
        onWindow(() -> {
            window.workspace.preferences.lastCapture.set(
                    new Settings.LastCapture("", "", "", "", "cat '" + Samples.named("rxe-depth-exceeded") + "'"));
            return true;
        });
        click("Capture on a remote host…");
        click("#tab-command");
        click("#dialog-confirm");
        see("#status-live", "57 packets captured, drops unknown");
        click("#close");
        click("Cancel");
        assertNotNull(onWindow(this::capture));
        answers.add(folder.resolve("kept.pcapng"));
        click("#close");
        click("Save…");
        node("#samples");
        assertThat(Trace.of(folder.resolve("kept.pcapng")).frames()).hasSize(57);
    }
}
