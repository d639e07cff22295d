package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TreeView;
import javafx.scene.text.Text;
import javafx.stage.Window;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.testing.Samples;
import org.rdmascope.text.Words;
import org.testfx.util.WaitForAsyncUtils;

/** Every view and dialog, in both themes: no button or label is cut off, and none lies outside its window. */
class EveryViewTest extends WindowDriver {
    private static final Path TAPS = Samples.ROOT.resolve("testing/captures/paths");

    private final Set<String> cutOff = new TreeSet<>();

    private void onWindowDo(Runnable work) {
        onWindow(() -> {
            work.run();
            return true;
        });
    }

    private void look(String name) throws IOException {
        until("the end of all work", () -> window.workspace.background.isIdle());
        WaitForAsyncUtils.sleep(250, TimeUnit.MILLISECONDS);
        onWindowDo(() -> {
            Parent root = Window.getWindows()
                    .get(Window.getWindows().size() - 1)
                    .getScene()
                    .getRoot();
            root.applyCss();
            root.layout();
            inspect(name, root);
        });
        picture(name);
    }

    /** Tables, lists and sheets scroll, and their cells have tooltips. */
    private void inspect(String name, Node node) {
        if (!node.isVisible()
                || node instanceof TableView<?>
                || node instanceof ListView<?>
                || node instanceof TreeView<?>
                || node instanceof ScrollPane) {
            return;
        }
        if (node instanceof Labeled label
                && label.getText() != null
                && !label.getText().isBlank()) {
            Bounds place = label.localToScene(label.getLayoutBounds());
            boolean outside = place.getMinX() < -1
                    || place.getMaxX() > label.getScene().getWidth() + 1
                    || place.getMaxY() > label.getScene().getHeight() + 1;
            boolean elided = label.lookup(".text") instanceof Text drawn
                    && drawn.getText().endsWith("...");
            if (outside || (elided && label.getTooltip() == null)) {
                cutOff.add(name + ": " + label.getText());
            }
        } else if (node instanceof Parent parent) {
            parent.getChildrenUnmodifiable().forEach(child -> inspect(name, child));
        }
    }

    private void lookAt(String prefix, View... views) throws IOException {
        for (View view : views) {
            onWindowDo(() -> {
                capture().touch();
                capture().view.set(view);
            });
            look(prefix + Words.of(view));
        }
    }

    @ParameterizedTest
    @CsvSource({"LIGHT,false", "DARK,false", "LIGHT,true"})
    void views(Settings.Theme theme, boolean smallest) throws IOException {
        String prefix = Words.of(theme) + (smallest ? "-small-" : "-");
        onWindowDo(() -> {
            window.workspace.preferences.theme.set(theme);
            if (smallest) {
                stage.setWidth(stage.getMinWidth());
                stage.setHeight(stage.getMinHeight());
            }
        });
        look(prefix + "start");
        open(Samples.named("siw-iser-lio-parallel"));
        onWindowDo(() -> capture().navigation.jumpTo(255));
        lookAt(prefix, View.PACKETS, View.CONNECTIONS, View.SEQUENCE, View.KEYS, View.PLOTS, View.IO, View.OPERATIONS);
        open(Samples.incident("siw-nfs-restart"));
        lookAt(prefix, View.FINDINGS, View.SESSIONS);
        open(Samples.ROOT.resolve("sample-captures/synthetic-incast.pcap.zst"));
        lookAt(prefix, View.FLOWS);
        open(TAPS.resolve("rxe-path-drop.client.pcap.gz"), TAPS.resolve("rxe-path-drop.server.pcap.gz"));
        lookAt(prefix, View.PATH);
        assertThat(cutOff).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Settings.Theme.class)
    void dialogs(Settings.Theme theme) throws IOException {
        onWindowDo(() -> window.workspace.preferences.theme.set(theme));
        open(Samples.named("rxe-nvme-unknown-subsystem"));
        answers.addAll(
                List.of(Samples.named("rxe-nvme"), folder.resolve("shared.pcapng"), folder.resolve("missing.pcap")));
        for (String item : List.of(
                "Compare with a Working Capture…",
                "Share Without Payloads…",
                "Open…",
                "Export Specified Packets…",
                "Packet Comments…",
                "Colouring Rules…",
                "Go to Packet…",
                "Start…",
                "Start on a Remote Host…",
                "Decode As…",
                "Capture File Properties",
                "Protocol Hierarchy",
                "Endpoints",
                "I/O Graph",
                "Manual",
                "Keyboard Shortcuts",
                "What the Findings Mean",
                "About rdmascope")) {
            choose(item);
            until(item, () -> Window.getWindows().size() > 1);
            look(Words.of(theme) + "-dialog-" + item.toLowerCase(Locale.ROOT).replaceAll("\\W", ""));
            closeDialogs();
        }
        assertThat(cutOff).isEmpty();
    }
}
