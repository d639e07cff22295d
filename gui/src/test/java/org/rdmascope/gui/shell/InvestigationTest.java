package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.view.InTheWindow;
import org.rdmascope.model.rule.HostRule;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The ways between the views, and the habits of a Wireshark user. */
class InvestigationTest extends WindowDriver {
    private static final Path TAPS = Samples.ROOT.resolve("testing/captures/paths");

    private TableView<?> table(String query) {
        return (TableView<?>) node(query);
    }

    @Test
    void aCommandLeadsToItsOwnFramesItsKeyAndBack() throws IOException {
        open("siw-iser-lio-parallel");
        onWindow(() -> {
            capture().navigation.jumpTo(255);
            return true;
        });
        picture("packets");
        click("#selected-io");
        node("#waterfall");
        picture("io");
        click("#show-keys");
        until(
                "its key",
                () -> capture().view.get() == View.KEYS
                        && capture()
                                .keys
                                .table
                                .selected
                                .get()
                                .equals(capture().selection.focus.get().key()));
        picture("key-chains");
        press(KeyCode.ALT, KeyCode.LEFT);
        node("#waterfall");
        click("#show-frames");
        see("#status-counts", "Displayed: 16");
        assertEquals("rdma.io.id == 28", onWindow(() -> capture().packets.filter.get()));
    }

    @Test
    void aRefusedReadIsTheOneThatIsShown() throws IOException {
        open("siw-fault-invalidated");
        node("What to do next");
        picture("findings");
        assertThat(onWindow(() -> capture().findings.shown.get()))
                .satisfies(shown -> assertThat(shown.decisiveFrame())
                        .isGreaterThan(shown.finding().value().firstFrame()));
        click("#explain");
        node("#rule");
        picture("explain");
    }

    @Test
    void aDraggedRangeFiltersTheTables() throws IOException {
        open("siw-iser-lio-parallel");
        click("#tab-plots");
        Node plots = node("#plots");
        until("the plots", () -> !capture().plots.plots.get().isEmpty());
        robot.drag(onWindow(() -> plots.localToScreen(200, 200))).dropTo(onWindow(() -> plots.localToScreen(500, 200)));
        picture("plots");
        click("#tab-io");
        until("fewer commands", () -> capture().io.size() < capture().io.log.size());
        click("#selected-range");
        until("all commands", () -> capture().io.size() == capture().io.log.size());
    }

    @Test
    void aSessionHasATimeLineAndCausesStandAboveConsequences() throws IOException {
        open(Samples.incident("siw-nfs-restart"));
        click("#tab-findings");
        until(
                "the cause",
                () -> capture().findings.shown.get() != null
                        && !capture().findings.shown.get().consequences().isEmpty());
        assertEquals(
                "target-restarted",
                onWindow(() ->
                        capture().findings.shown.get().finding().value().rule().id()));
        click("#tab-sessions");
        node("#session-line");
        until(
                "the reconnect",
                () -> capture().sessions.selected.get() != null
                        && capture().sessions.selected.get().value().reconnects() == 1);
        picture("sessions");
    }

    @Test
    void flowsSortAndTheMatrixChoosesAPair() throws IOException {
        open(Samples.ROOT.resolve("sample-captures/synthetic-incast.pcap.zst"));
        click("#tab-flows");
        click("Bytes");
        click("Bytes ▴");
        until(
                "the largest first",
                () -> capture().flows.selected.get() != null
                        && capture().flows.selected.get().value().counts().bytes()
                                == capture()
                                        .capture
                                        .report()
                                        .traffic()
                                        .busiestFlows()
                                        .get(0)
                                        .counts()
                                        .bytes());
        picture("flows");
        Node matrix = node("#host-matrix");
        robot.clickOn(onWindow(() -> matrix.localToScreen(120, 46)));
        until("one pair", () -> capture().flows.size() == 1);
    }

    @Test
    void theLadderLeadsToThePacketThatDied() throws IOException {
        open(TAPS.resolve("rxe-path-drop.client.pcap.gz"), TAPS.resolve("rxe-path-drop.server.pcap.gz"));
        click("#tab-path");
        node("#ladder");
        picture("taps");
        click("#show-frames");
        see("#status-counts", "Displayed: 5");
    }

    @Test
    void aCaptureThatMissedMostGetsNoTick() throws IOException {
        open(Files.write(
                folder.resolve("holes.pcap"),
                Trace.sample("rxe-nvme").keeping(number -> number % 5 == 0).pcap()));
        click("#tab-findings");
        until("no tick", () -> robot.lookup("#verdict").query().getStyleClass().contains("verdict-info"));
    }

    @Test
    void theStatisticsCountThePackets() throws IOException {
        open("rxe-depth-exceeded");
        choose("Protocol Hierarchy");
        assertThat(table("#hierarchy").getItems().get(0))
                .hasToString("Layer[depth=0, protocol=eth, frames=57, bytes="
                        + capture().capture.report().capture().bytes() + "]");
        picture("hierarchy");
        closeDialogs();
        choose("Endpoints");
        assertThat(table("#endpoints").getItems()).hasSize(2);
        picture("endpoints");
        closeDialogs();
        choose("Capture File Properties");
        node("#properties");
        picture("properties");
    }

    @Test
    void aSharedCopyHasTheSameFindings() throws IOException {
        open("siw-fault-invalidated");
        answers.add(folder.resolve("shared.pcapng"));
        choose("Share Without Payloads…");
        node("#shared");
        picture("shared");
        assertEquals(
                Trace.sample("siw-fault-invalidated").analyse().rules(),
                Trace.of(folder.resolve("shared.pcapng")).analyse().rules());
    }

    @Test
    void sortSelectSeveralCommentAndSave() throws IOException {
        open("rxe-nvme");
        click("Length");
        click("Length ▴");
        until(
                "the sorting",
                () -> window.workspace.background.isIdle()
                        && capture().packets.sort.get().descending());
        press(KeyCode.CONTROL, KeyCode.HOME);
        until(
                "the longest packet",
                () -> capture().packets.selected.get().columns().length() > 1024);
        long frame = onWindow(() -> capture().packets.selectedFrame());
        press(KeyCode.CONTROL, KeyCode.ALT, KeyCode.C);
        type("#comment-0", "look here");
        picture("comments");
        click("#dialog-confirm");
        press(KeyCode.SHIFT, KeyCode.DOWN);
        until("two rows", () -> capture().packets.window.selectedCount() == 2);
        answers.add(folder.resolve("noted.pcapng"));
        press(KeyCode.CONTROL, KeyCode.S);
        see("#status-message", "Saved 612 packets");
        assertThat(Trace.of(folder.resolve("noted.pcapng")).frames().get((int) frame - 1).comments)
                .containsExactly("look here");
    }

    @Test
    void helpOpensTheManualAndTheShortcuts() throws IOException {
        node("It will not connect");
        picture("start");
        choose("Manual");
        node("#manual-page");
        picture("manual");
        closeDialogs();
        choose("Keyboard Shortcuts");
        assertThat(table("#shortcuts").getItems().toString()).contains("Go to Packet");
        picture("shortcuts");
        closeDialogs();
        choose("Colouring Rules…");
        picture("colours");
        closeDialogs();
        choose("Start…");
        picture("capture");
    }

    @Test
    void adviceNamesNoFlagOfThisProgram() {
        assertThat(Rules.all())
                .filteredOn(rule -> !(rule instanceof HostRule))
                .allSatisfy(rule -> assertThat(rule.explanation() + " " + InTheWindow.advice(rule))
                        .doesNotContainPattern("rdmascope (-|\\w+')| --[a-z]| -[VYd] "));
    }

    @Test
    void aFindingShowsItsNumberTimeAndHosts() {
        open(Samples.incident("rxe-iser-target-killed"));
        see(
                "#finding-scope",
                "Finding "
                        + onWindow(() ->
                                capture().capture.report().verdict().finding().number()) + ",");
        see("#finding-scope", "2026-12-26T09:25:31.649933Z");
        see("#finding-scope", "192.0.2.1");
        see("#finding-scope", "192.0.2.2");
    }

    @Test
    void anInconclusiveVerdictShowsAllItsReasons() throws IOException {
        Trace whole = Trace.sample("rxe-psn-wrap");
        byte[] oneWay = whole.keeping(number -> whole.frames().get((int) number - 1).bytes[Trace.IP + 15] == 1)
                .pcap();
        open(Files.write(folder.resolve("cut.pcap"), Arrays.copyOf(oneWay, oneWay.length - 5)));
        closeDialogs();
        click("#tab-findings");
        List<String> reasons =
                onWindow(() -> capture().capture.report().verdict().reasons());
        assertThat(reasons).hasSizeGreaterThan(1);
        see("#headline", reasons.get(0));
        reasons.stream().skip(1).forEach(reason -> see("#doubts", reason));
    }
}
