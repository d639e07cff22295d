package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.GridPane;
import org.junit.jupiter.api.Test;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.commands.Choice;
import org.rdmascope.browse.commands.CommandSummary;
import org.rdmascope.browse.commands.TimeLine;
import org.rdmascope.gui.model.CommandOverview;
import org.rdmascope.gui.model.Origin;
import org.rdmascope.model.CommandResult;
import org.rdmascope.output.report.IoStory;
import org.rdmascope.output.report.Line;
import org.rdmascope.testing.BenchmarkTraffic;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The I/O tab: where the time goes, and what sets some commands apart. */
class CommandsTest extends WindowDriver {
    private CommandOverview overview() {
        return capture().overview;
    }

    private void openCommands(Path file) {
        open(file);
        click("#tab-io");
    }

    private Point2D at(Node drawing, double across, double down) {
        return onWindow(() -> drawing.localToScreen(
                drawing.getLayoutBounds().getWidth() * across,
                drawing.getLayoutBounds().getHeight() * down));
    }

    @Test
    void theSummaryIsTheReportsAndFollowsTheSearch() throws IOException {
        openCommands(Samples.incident("rxe-iser-slow-flush"));
        GridPane groups = (GridPane) node("#io-by-command");
        assertEquals(
                "SYNCHRONIZE CACHE(10)",
                onWindow(() -> ((Label) groups.getChildren().get(1)).getText()));
        pictures("io-summary");
        List<Line> reported =
                onWindow(() -> IoStory.summary(capture().capture.report().io()));
        assertEquals(
                reported,
                onWindow(() -> IoStory.summary(overview().summary.get().figures())));

        // Counted again from the rows, the same commands give the same figures.
        CommandSummary first = onWindow(() -> overview().summary.get());
        enter("#io-search", "connection > 0");
        until("a new summary", () -> overview().summary.get().figures() != first.figures());
        assertEquals(
                reported,
                onWindow(() -> IoStory.summary(overview().summary.get().figures())));

        enter("#io-search", "command == \"READ(10)\"");
        until(
                "only the reads",
                () -> overview().summary.get().figures().all().count() == 44
                        && capture().io.size() == 44);
        Row<CommandResult> slowest =
                onWindow(() -> overview().summary.get().slowest().get(0));
        Node link = node("#io-slowest .hyperlink");
        onWindow(() -> {
            ((Hyperlink) link).fire();
            return true;
        });
        node("#waterfall");
        until("the slowest", () -> slowest.equals(capture().io.selected.get()));
    }

    @Test
    void aBoxAroundSlowCommandsSaysWhatTheyAre() throws IOException {
        openCommands(Samples.incident("rxe-iser-slow-flush"));
        click("#io-heat-map");
        Node map = node("#heat-map");
        until("the map", () -> overview().heatMap.get() != null && !overview().isBusy());
        robot.drag(at(map, 0.02, 0.03)).dropTo(at(map, 0.995, 0.15));
        see("#contrast-words", "They are of the kind SYNCHRONIZE CACHE(10).");
        see("#contrast-chosen", "23 chosen");
        see("#contrast-rest", "140 others");
        assertThat(onWindow(() -> overview().contrast.get().distinction().isBeyondChance()))
                .isTrue();
        pictures("io-heat-map");
        click("#contrast-only");
        until("only those", () -> capture().io.size() == 23);
        click("#contrast-close");
        until("no choice", () -> overview().choice.get() == null);
    }

    @Test
    void failedRowsLieOnOneDiskOfTheStripe() throws IOException {
        openCommands(Samples.incident("siw-nvme-stripe-dead"));
        click("#choose-troubled");
        see("#contrast-words", "of every 512");
        see("#contrast-chosen", "59 chosen");
        click("#io-heat-map");
        pictures("io-failed");
        click("#contrast-close");

        enter("#io-search", "succeeded == false && command == \"Write\"");
        until("the failed writes", () -> capture().io.size() == 22);
        click("Internal Error (do not retry)");
        press(KeyCode.CONTROL, KeyCode.A);
        until(
                "the chosen rows",
                () -> overview().contrast.get() != null
                        && overview().contrast.get().chosen().count() == 22);
        see("#contrast-words", "of every 512");
    }

    @Test
    void rowsChosenAtRandomGetNoDescription() {
        openCommands(Samples.incident("rxe-nvme-changing-load"));
        Random random = new Random(1);
        BitSet places = new BitSet();
        random.ints(60, 0, onWindow(() -> (int) capture().io.log.size())).forEach(places::set);
        onWindow(() -> {
            overview().choose(Choice.rows(places));
            return true;
        });
        see("#contrast-words", "Nothing that the wire shows");
    }

    @Test
    void theTimeLineStacksOverlappingCommandsZoomsAndSelects() throws IOException {
        openCommands(Samples.named("siw-iser-lio-parallel"));
        click("#io-time-line");
        Node drawing = node("#time-line");
        see("#time-line-hint", "67 commands");
        TimeLine.Track track = onWindow(() -> overview().timeLine.get().tracks().get(0));
        assertEquals(onWindow(() -> capture().capture.report().io().peakDepth()), track.lanes());
        assertThat(track.bars())
                .allSatisfy(bar -> assertThat(track.bars())
                        .noneMatch(other -> !other.equals(bar)
                                && other.lane() == bar.lane()
                                && other.span().from() < bar.span().to()
                                && bar.span().from() < other.span().to()));

        TimeLine.Bar longest = track.bars().stream()
                .filter(bar -> bar.lane() == 0)
                .max(Comparator.comparingLong(bar -> bar.span().nanos()))
                .orElseThrow();
        onWindow(() -> {
            overview()
                    .zoom
                    .show(
                            longest.span().from() - longest.span().nanos() / 4,
                            longest.span().to() + 3 * longest.span().nanos());
            return true;
        });
        until("fewer bars", () -> overview().timeLine.get().commands() < 67);
        robot.clickOn(onWindow(() -> drawing.localToScreen(
                104
                        + (drawing.getLayoutBounds().getWidth() - 122)
                                * overview()
                                        .zoom
                                        .shown
                                        .get()
                                        .fractionOf(longest.span().from()
                                                + longest.span().nanos() / 2),
                26)));
        until("that command", () -> longest.row().equals(capture().io.selected.get()));
        robot.moveTo(at(drawing, 0.45, 0.24));
        pictures("io-time-line");
        long length = onWindow(() -> overview().zoom.shown.get().length());
        press(KeyCode.W);
        until("a closer look", () -> overview().zoom.shown.get().length() < length);
    }

    @Test
    void manyCommandsAreDrawnAsDepthUntilZoomed() throws IOException {
        Trace trace = new Trace();
        BenchmarkTraffic.generate("nvme", 40_000, trace);
        openCommands(Files.write(folder.resolve("many.pcap"), trace.pcap()));
        click("#io-time-line");
        see("#time-line-hint", "zoom in to see each");
        assertThat(onWindow(() -> overview().timeLine.get().tracks()))
                .isNotEmpty()
                .allSatisfy(track -> assertThat(track.bars()).isEmpty());
        pictures("io-depth");
        onWindow(() -> {
            overview().zoom.scale(0.01, 0.5);
            return true;
        });
        see("#time-line-hint", "W and S zoom");
    }

    @Test
    void aCommandThatHangsInALiveCaptureIsDrawnAndSortedFirst() throws IOException {
        Path file = Files.write(
                folder.resolve("growing.pcap"),
                Trace.of(Samples.incident("siw-nvme-hung-disk"))
                        .keeping(number -> number <= 220)
                        .pcap());
        onWindow(() -> {
            window.workspace.open(Origin.growing(file));
            return true;
        });
        until("its packets", () -> capture() != null && capture().packets.displayedCount() == 220);
        click("#tab-io");
        node("#io-by-command");
        onWindow(() -> {
            capture().io.sort("latency_ns", true);
            return true;
        });
        until(
                "the open write",
                () -> capture().io.window.shown.get().rows().stream()
                        .findFirst()
                        .filter(row -> row.value().sent().frame() == 178)
                        .isPresent());
        click("#io-time-line");
        until(
                "its bar",
                () -> overview().timeLine.get() != null
                        && overview().timeLine.get().tracks().stream()
                                .flatMap(track -> track.bars().stream())
                                .anyMatch(bar -> bar.row().value().sent().frame() == 178));
        BitSet open = new BitSet();
        open.set(onWindow(
                () -> (int) capture().io.window.shown.get().rows().get(0).index()));
        onWindow(() -> {
            overview().choose(Choice.rows(open));
            return true;
        });
        see("#contrast-words", "Only commands that have ended");
    }

    @Test
    void aHungCommandSortsByItsWait() throws IOException {
        openCommands(Samples.incident("siw-nvme-hung-disk"));
        node("#io-by-command");
        onWindow(() -> {
            capture().io.sort("latency_ns", true);
            return true;
        });
        until(
                "the hung write",
                () -> capture().io.window.shown.get().rows().get(0).value().completed() == null
                        && capture()
                                .io
                                .window
                                .shown
                                .get()
                                .rows()
                                .get(0)
                                .value()
                                .name()
                                .equals("Write"));
        node("> 4.03 s");
        click("#io-time-line");
        pictures("io-hung");
        answers.add(folder.resolve("io.json"));
        choose("Export This Table…");
        see("#status-message", "Saved 60 rows");
        assertThat(Files.readAllLines(folder.resolve("io.json")).get(0))
                .contains("\"latency_ns\":null", "\"waited_ns\":4033224000");
    }
}
