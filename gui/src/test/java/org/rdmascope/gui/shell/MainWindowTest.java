package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableView;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.rdmascope.gui.model.PacketDetail;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.gui.settings.SettingsFile;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;
import org.rdmascope.text.Words;

class MainWindowTest extends WindowDriver {
    @Test
    void openFilterSelectSeeTheBytesAndSave() {
        answers.add(Samples.named("rxe-depth-exceeded"));
        click("#all-samples");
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
    void everyViewDrawsInBothThemesAndTheThemeIsKept() throws IOException {
        open("siw-iser-lio-parallel");
        click("#theme");
        Map<View, String> landmarks = Map.of(
                View.FLOWS,
                "#host-matrix",
                View.SESSIONS,
                "#session-line",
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
        for (View view : EnumSet.copyOf(landmarks.keySet())) {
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
