package org.rdmascope.gui.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.browse.DcGroup;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.Handshake;
import org.rdmascope.browse.ResultKind;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.browse.SequencePage;
import org.rdmascope.browse.plot.Plot;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Step;
import org.rdmascope.output.report.SequenceDiagram;
import org.rdmascope.testing.BenchmarkTraffic;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

class ViewsTest {
    private static final String ISER = "siw-iser-lio-parallel";

    private final Desk desk = new Desk();

    @AfterEach
    void close() {
        desk.close();
    }

    private OpenCapture show(String sample, View view) {
        OpenCapture open = desk.open(sample);
        open.touch();
        open.view.set(view);
        desk.settle();
        return open;
    }

    static List<Path> samples() {
        return Samples.all();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void theTablesHoldWhatTheEngineFoundAndEveryRowLeadsToFrames(Path sample) {
        Outcome expected = Trace.of(sample).analyse();
        OpenCapture open = desk.open(sample);
        open.touch();
        Map<View, List<?>> rows = Map.of(
                View.FINDINGS,
                expected.everyFinding(),
                View.CONNECTIONS,
                expected.connections,
                View.KEYS,
                expected.chains,
                View.IO,
                expected.commands,
                View.OPERATIONS,
                expected.operations);
        rows.forEach((view, found) -> {
            open.view.set(view);
            // A table that was ranked during the reading rests before it is ranked again.
            desk.until(() -> open.table().orElseThrow().size() == found.size());
            desk.settle();
            assertThat(Desk.all(open.table().orElseThrow().window))
                    .as(view.title)
                    .hasSameSizeAs(found);
            leadsToFrames(open, open.table().orElseThrow());
        });
    }

    private <R> void leadsToFrames(OpenCapture open, ResultTable<R> table) {
        ResultKind<R> kind = table.log.kind();
        Desk.all(table.window).stream()
                .map(Row::value)
                .filter(row -> kind.extentOf(row).first() != 0)
                .limit(3)
                .forEach(row -> {
                    open.navigation.showFrames(kind, row);
                    desk.settle();
                    assertThat(open.packets.displayedCount())
                            .as(open.filter.text.get())
                            .isPositive();
                    assertEquals(open.filter.text.get(), open.packets.filter.get());
                });
    }

    @Test
    void onlyACaptureWithErrorsOpensOnItsFindings() {
        assertEquals(View.PACKETS, desk.open(ISER).view.get());
        OpenCapture open = desk.open("siw-fault-invalidated");
        assertEquals(View.FINDINGS, open.view.get());
        assertEquals(Severity.ERROR, open.findings.shown.get().finding().value().severity());
        assertThat(open.findings.shown.get().arrows())
                .anyMatch(arrow -> arrow.kind() == SequenceDiagram.Kind.REFUSAL && arrow.hasFinding());
    }

    @Test
    void theHandshakeHasBothEndsSideBySide() {
        assertThat(Handshake.of(
                        show(ISER, View.CONNECTIONS).connections.selected.get().value()))
                .contains(
                        new Handshake.Term("ORD", "1", "128"),
                        new Handshake.Term("IRD", "128", "1"),
                        new Handshake.Term("private data", "80000000", "80000000"));
    }

    @Test
    void dcEpisodesAreGroupedByInitiatorAndTarget() {
        OpenCapture open = show("synthetic-dc", View.CONNECTIONS);
        long all = open.connections.size();
        assertThat(open.capture.dcGroups()).hasSizeGreaterThan(1);
        for (DcGroup group : open.capture.dcGroups()) {
            open.connections.only(new RowQuery.Only<>(group.name(), group::holds));
            desk.settle();
            assertEquals(group.episodes(), open.connections.size());
            all -= group.episodes();
        }
        assertEquals(0, all);
    }

    @Test
    void aTableSortsBothWaysAndSearches() {
        ResultTable<CommandResult> io = show(ISER, View.IO).io;
        io.search("write(10)");
        io.cycleSort("latency_ns");
        desk.settle();
        assertThat(Desk.all(io.window))
                .hasSize(24)
                .extracting(row -> row.value().latency().orElseThrow())
                .isSorted();
        io.cycleSort("latency_ns");
        desk.settle();
        assertThat(Desk.all(io.window))
                .extracting(row -> -row.value().latency().orElseThrow())
                .isSorted();
        assertEquals(97, io.selected.get().value().sent().frame());
        io.search("");
        io.cycleSort("command");
        desk.settle();
        assertThat(Desk.all(io.window))
                .hasSize(67)
                .extracting(row -> row.value().name())
                .isSorted();
    }

    @Test
    void theDiagramFoldsMessagesAndMarksLoss() {
        List<SequenceDiagram.Arrow> arrows =
                show("rxe-loss-before-tap", View.SEQUENCE).sequence.page.get().arrows();
        assertThat(arrows)
                .anyMatch(arrow -> arrow.packets() > 1)
                .extracting(SequenceDiagram.Arrow::kind)
                .contains(
                        SequenceDiagram.Kind.SETUP, SequenceDiagram.Kind.REFUSAL, SequenceDiagram.Kind.RETRANSMISSION);
    }

    @Test
    void thePagesOfALongDiagramJoinWithNoGap(@TempDir Path folder) throws IOException {
        Trace trace = new Trace();
        BenchmarkTraffic.generate("roce", 200_000, trace);
        OpenCapture open = desk.open(Desk.write(folder.resolve("long.pcap"), trace));
        open.navigation.show(View.SEQUENCE, Focus.of(7, 0));
        desk.settle();
        SequencePage first = open.sequence.page.get();
        assertTrue(first.hasLater() && !first.hasEarlier());
        open.sequence.later();
        desk.settle();
        SequencePage second = open.sequence.page.get();
        assertFalse(second.hasLater());
        open.sequence.earlier();
        desk.settle();
        assertEquals(first, open.sequence.page.get());
        open.navigation.followConnection(7);
        desk.settle();
        assertEquals(
                open.packets.displayedCount(),
                Stream.of(first, second)
                        .flatMap(page -> page.arrows().stream())
                        .mapToLong(SequenceDiagram.Arrow::packets)
                        .sum());
    }

    @Test
    void keysThatShareAnIndexShareALaneAndInferredStepsSayWhy() {
        KeyLanes keys = show(ISER, View.KEYS).keys;
        assertEquals(
                89,
                keys.tracks.get().stream()
                        .mapToLong(track -> track.lives().size())
                        .sum());
        KeyLanes.Track lane = keys.tracks.get().get(0);
        assertThat(lane.lives())
                .extracting(life -> life.chain().value().key())
                .startsWith(0x6e891a01L, 0x6e891a02L)
                .allMatch(key -> key >>> 8 == 0x6e891a);
        List<KeyLanes.Placed> steps = lane.lives().get(0).steps();
        assertThat(steps)
                .extracting(step -> step.stage().kind())
                .containsExactly(Step.Kind.REGISTER, Step.Kind.ADVERTISE, Step.Kind.WRITE, Step.Kind.INVALIDATE);
        assertThat(steps).extracting(step -> step.stage().isSeen()).containsExactly(false, true, true, true);
        assertThat(steps).extracting(KeyLanes.Placed::from).isSorted().doesNotHaveDuplicates();
        assertThat(steps.get(0).stage().reason()).contains("advertised");
        for (KeyLanes.Track track : keys.tracks.get()) {
            assertThat(track.lives().stream()
                            .flatMap(life -> Stream.of(life.from(), life.to()))
                            .toList())
                    .as("a key ends before the next of its index begins")
                    .isSorted();
        }
        keys.evenlySpaced.set(false);
        KeyLanes.Placed write = keys.selectedLife().orElseThrow().steps().get(2);
        assertEquals(write.stage().first().time(), write.from());
    }

    @Test
    void readsArePlottedAgainstTheAgreedDepthAtAnyZoom() {
        Plots plots = show("rxe-depth-exceeded", View.PLOTS).plots;
        Plot.Series reads = plots.plots.get().get(0).sides().active();
        assertEquals(2, reads.limit());
        Plot.Bin peak =
                reads.bins().stream().filter(bin -> bin.high() == 8).findFirst().orElseThrow();
        assertEquals(15, peak.frame());
        plots.zoom.show(plots.zero() + 650_000_000, plots.zero() + 700_000_000);
        desk.settle();
        assertEquals(
                new Plot.Series(List.of(), 8, 2),
                plots.plots.get().get(0).sides().active());
    }

    @Test
    void throughputAddsUpToTheBytesOnTheWire() {
        Plot plot = show("rxe-depth-exceeded", View.PLOTS).plots.plots.get().get(2);
        double secondsPerColumn = (double) (plot.to() - plot.from()) / 1e9 / plot.columns();
        long perSecond = Stream.of(Side.values())
                .flatMap(side -> plot.sides().of(side).bins().stream())
                .mapToLong(Plot.Bin::high)
                .sum();
        assertEquals(
                Trace.sample("rxe-depth-exceeded").frames().stream()
                        .mapToInt(frame -> frame.length)
                        .sum(),
                (double) perSecond * secondsPerColumn / Byte.SIZE,
                1);
    }

    @Test
    void zoomStaysWithinTheAxisAndKeepsThePointUnderThePointer() {
        Zoom zoom = new Zoom();
        zoom.setWhole(0, 1_000_000);
        zoom.scale(0.5, 0.2);
        assertEquals(new Zoom.Interval(100_000, 600_000), zoom.shown.get());
        zoom.pan(5);
        zoom.setWhole(0, 2_000_000);
        assertEquals(new Zoom.Interval(500_000, 1_000_000), zoom.shown.get());
        zoom.scale(100, 0.5);
        assertFalse(zoom.isZoomed());
    }
}
