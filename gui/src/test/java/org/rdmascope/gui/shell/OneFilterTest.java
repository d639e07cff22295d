package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Test;
import org.rdmascope.browse.PacketStatistics;
import org.rdmascope.browse.SequencePage;
import org.rdmascope.gui.model.View;
import org.rdmascope.model.Finding;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.output.report.SequenceDiagram;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Samples;

/** The display filter in the diagram and the statistics, filters in the tables, and the comparison. */
class OneFilterTest extends WindowDriver {
    private void filter(String text) {
        onWindow(() -> capture().filter.apply(text));
    }

    private List<SequenceDiagram.Arrow> arrows() {
        return capture().sequence.page.get().arrows();
    }

    @Test
    void aTableTakesWordsOrAFilterAndSaysWhatIsWrong() throws IOException {
        open("rxe-all-operations");
        click("#tab-operations");
        type("#operations-search", "op == \"read\"");
        until(
                "the reads",
                () -> capture().operations.size() < capture().operations.log.size());
        assertThat(onWindow(() -> capture().operations.window.shown.get().rows()))
                .isNotEmpty()
                .allMatch(row -> row.value().kind() == OperationKind.READ);
        long reads = onWindow(() -> capture().operations.size());

        enter("#operations-search", "lenght > 5");
        see("#operations-search-fault", "length");
        pictures("table-filter");
        assertEquals(reads, onWindow(() -> capture().operations.size()));
        enter("#operations-search", "fetch ADD");
        until(
                "the atomics",
                () -> capture().operations.size() > 0
                        && capture().operations.window.shown.get().rows().stream()
                                .allMatch(row -> row.value().kind() == OperationKind.FETCH_ADD));
    }

    @Test
    void theDiagramFollowsTheDisplayFilter() throws IOException {
        open("siw-iser-lio-parallel");
        click("#tab-sequence");
        until("all arrows", () -> arrows().size() > 100);
        int all = onWindow(() -> arrows().size());
        type("#filter", "rdma.io.id == 28\n");
        until(
                "the command's packets",
                () -> arrows().stream().mapToInt(SequenceDiagram.Arrow::packets).sum() == 16);
        assertEquals(255, onWindow(() -> arrows().get(0).firstFrame()));
        pictures("sequence-filtered");
        filter("udp");
        node("No packet of this connection passes the display filter.");
        click("#filter-clear");
        until("all arrows again", () -> arrows().size() == all);
    }

    @Test
    void hiddenPacketsDoNotJoinTwoMessagesAndPagesHoldOnlyWhatPasses() throws IOException {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(4);
        for (int i = 0; i < 1100; i++) {
            link.write(Side.ACTIVE, 0x1100, 0, new byte[4096]);
        }
        open(Files.write(folder.resolve("writes.pcap"), link.trace.pcap()));
        click("#tab-sequence");
        filter("infiniband.bth.opcode == 7");
        until(
                "a page of middle packets",
                () -> arrows().size() == SequencePage.PACKETS / 2
                        && capture().sequence.page.get().hasLater());
        assertThat(onWindow(this::arrows)).allMatch(arrow -> arrow.packets() == 2);
        onWindow(() -> {
            capture().sequence.later();
            return true;
        });
        until(
                "the rest",
                () -> arrows().size() == 100
                        && capture().sequence.page.get().hasEarlier()
                        && !capture().sequence.page.get().hasLater());
    }

    private long countedFrames() {
        TableView<?> table = robot.lookup("#hierarchy").<TableView<?>>tryQuery().orElse(null);
        return table == null || table.getItems().isEmpty()
                ? -1
                : ((PacketStatistics.Layer) table.getItems().get(0)).frames();
    }

    @Test
    void theStatisticsFollowTheDisplayFilter() throws IOException {
        open("rxe-depth-exceeded");
        filter("infiniband.reth.dmalen");
        choose("Protocol Hierarchy");
        until("the READs", () -> countedFrames() == 16);
        see("#counted", "infiniband.reth.dmalen");
        pictures("hierarchy");
        filter("frame.number <= 5");
        until("the new filter", () -> countedFrames() == 5);
        click("#follow-filter");
        until("all", () -> countedFrames() == 57);
        closeDialogs();

        filter("infiniband.reth.dmalen");
        choose("Endpoints");
        node("#endpoints");
        enter("#endpoints-search", "sent == 16");
        until(
                "the reader",
                () -> robot.lookup("#endpoints")
                                .<TableView<?>>query()
                                .getItems()
                                .size()
                        == 1);
        pictures("endpoints");
    }

    @Test
    void aComparisonNamesTheNewFaultAndLeadsToItsFrame() throws IOException {
        open("rxe-nvme-unknown-subsystem");
        answers.add(Samples.named("rxe-nvme"));
        choose("Compare with a Working Capture…");
        Finding cause = onWindow(() -> capture().capture.report().verdict().finding());
        see("#conclusion", "Only rxe-nvme-unknown-subsystem.pcap has this fault: " + cause.summary());
        pictures("comparison-fault");
        click("#conclusion-frame");
        until(
                "its frame",
                () -> capture().view.get() == View.PACKETS
                        && capture().packets.selectedFrame() == cause.frames().get(0));
    }

    @Test
    void aComparisonGivesRatiosAndIsExported() throws IOException {
        Path good = Files.copy(Samples.incident("siw-iser-slow-net"), folder.resolve("good.pcap.zst"));
        open(Samples.incident("siw-iser-slow-disk"));
        answers.add(good);
        choose("Compare with a Working Capture…");
        see("#conclusion", "most of their time in the target, not on the network.");
        pictures("comparison");
        enter("#comparison-search", "ratio > 2 && topic == \"latency\"");
        until(
                "one topic",
                () -> robot.lookup("#comparison").<VBox>query().getChildren().size() == 1);
        answers.add(folder.resolve("rows.csv"));
        click("#comparison-export");
        see("#status-message", "rows.csv");
        assertThat(Files.readAllLines(folder.resolve("rows.csv")))
                .startsWith("topic,name,good,bad,differs,ratio,bad_frame")
                .anyMatch(line -> line.startsWith("latency,mean time in the target,"))
                .noneMatch(line -> line.contains("on the network"));
        answers.add(folder.resolve("page.html"));
        click("#comparison-export");
        see("#status-message", "page.html");
        assertThat(folder.resolve("page.html")).content().contains("things compared differ");
        answers.add(good);
        click("#comparison-export");
        node("#dialog-message");
        assertThat(good).hasSameBinaryContentAs(Samples.incident("siw-iser-slow-net"));
    }
}
