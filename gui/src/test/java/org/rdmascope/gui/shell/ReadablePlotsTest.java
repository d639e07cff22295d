package org.rdmascope.gui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.rdmascope.browse.FlowSurvey;
import org.rdmascope.browse.plot.IoGraph;
import org.rdmascope.browse.plot.RateCurve;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.output.stats.IntervalSeries.Function;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;
import org.rdmascope.text.Words;

/** The Flows tab and the I/O graph. */
class ReadablePlotsTest extends WindowDriver {
    private String text(String query) {
        Labeled label = (Labeled) node(query);
        return onWindow(label::getText);
    }

    private <T> void pick(String query, T value) {
        ComboBox<?> box = (ComboBox<?>) node(query);
        onWindow(() -> {
            box.getSelectionModel().select(box.getItems().indexOf(value));
            return true;
        });
    }

    @Test
    void theFlowThatFellBehindStandsOut() throws IOException {
        open(Samples.ROOT.resolve("sample-captures/synthetic-incast.pcap.zst"));
        click("#tab-flows");
        node("fell behind");
        FlowSurvey survey = onWindow(() -> capture().flowPlots.survey.get());
        FlowResult slow = survey.slowest().get(0);
        assertThat(survey.peers())
                .hasSizeGreaterThan(2)
                .allSatisfy(peer -> assertThat(peer.bitsPerSecond()).isGreaterThan(slow.bitsPerSecond()));
        see("#slow-flow", slow.id().from() + " → " + slow.id().to());
        long smooth = RateCurve.smoothInterval(
                Stream.concat(survey.peers().stream(), Stream.of(slow)).toList());
        assertThat(RateCurve.of(slow, smooth).steps()).hasSizeBetween(16, 48);
        assertThat(text("#flow-interval")).isEqualTo("Interval " + Words.duration(smooth));
        click("#flow-smoother");
        see("#flow-interval", Words.duration(2 * smooth));
        click("#flow-finer");
        see("#flow-interval", Words.duration(smooth));
    }

    @Test
    void marksNotificationsAndPausesAreCounted() throws IOException {
        open("synthetic-congestion");
        click("#tab-flows");
        until("three strips", () -> capture().flowPlots.signs.get().size() == 3);
        List<Long> drawn = onWindow(() -> capture().flowPlots.signs.get()).stream()
                .map(counts -> IntStream.range(0, counts.all().slices())
                        .mapToLong(counts.all()::bytes)
                        .sum())
                .toList();
        picture("flows-congestion");
        List<String> filters =
                List.of("ip.dsfield.ecn == 3", "rdma.kind == \"notification\"", "macc.cbfc.pause_time.c3 > 0");
        for (int i = 0; i < filters.size(); i++) {
            String filter = filters.get(i);
            onWindow(() -> {
                capture().packets.applyFilter(filter);
                return true;
            });
            until("its end", () -> !capture().packets.isFiltering());
            assertThat(drawn.get(i))
                    .as(filter)
                    .isEqualTo(onWindow(() -> capture().packets.displayedCount()));
        }
    }

    private double[] values(int curve) {
        IoGraph graph = onWindow(() -> capture().graphing.graph.get());
        return IntStream.range(0, graph.intervals())
                .mapToDouble(graph.series().get(curve)::at)
                .filter(Double::isFinite)
                .toArray();
    }

    private void untilGraph(int curves, long interval) {
        until("the graph", () -> {
            IoGraph graph = capture().graphing.graph.get();
            return graph != null && graph.series().size() == curves && graph.interval() == interval;
        });
    }

    @Test
    void theGraphTakesAnIntervalAndFunctionsOfAField() throws IOException {
        open("rxe-depth-exceeded");
        choose("I/O Graph");
        pick("#graph-interval", 10_000_000_000L);
        pick("#graph-function", Function.SUM);
        type("#graph-field", "frame.le");
        click("#graph-add");
        see("#graph-fault", "did you mean frame.len");
        TextField field = (TextField) node("#graph-field");
        onWindow(() -> {
            field.setText("frame.len");
            return true;
        });
        for (Function function : List.of(Function.SUM, Function.AVG, Function.MAX)) {
            pick("#graph-function", function);
            click("#graph-add");
        }
        untilGraph(4, 10_000_000_000L);
        IntSummaryStatistics lengths = Trace.sample("rxe-depth-exceeded").frames().stream()
                .mapToInt(frame -> frame.length)
                .summaryStatistics();
        assertThat(values(0)).containsExactly(new double[] {5.7}, Offset.offset(1e-9));
        assertThat(values(1)).containsExactly((double) lengths.getSum());
        assertThat(values(2)).containsExactly(lengths.getAverage());
        assertThat(values(3)).containsExactly(lengths.getMax());

        click("Clear");
        pick("#graph-function", Function.FRAMES);
        type("#graph-filter", "infiniband.reth.dmalen");
        click("#graph-add");
        pick("#graph-interval", 1_000_000L);
        untilGraph(1, 1_000_000L);
        assertThat(Arrays.stream(values(0)).sum()).isEqualTo(16 * 1000);
        click("#graph-remove-0");
        until("no graph", () -> capture().graphing.graph.get() == null);
    }

    @ParameterizedTest
    @EnumSource(Settings.Theme.class)
    void eachUnitHasItsPanel(Settings.Theme theme) throws IOException {
        onWindow(() -> {
            window.workspace.preferences.theme.set(theme);
            return true;
        });
        open("siw-iser-lio-parallel");
        choose("I/O Graph");
        pick("#graph-function", Function.BYTES);
        click("#graph-add");
        pick("#graph-function", Function.MAX);
        type("#graph-field", "rdma.latency");
        click("#graph-add");
        until(
                "three curves",
                () -> capture().graphing.graph.get() != null
                        && capture().graphing.graph.get().series().size() == 3);
        assertThat(onWindow(() -> capture().graphing.graph.get().series()))
                .map(IoGraph.Series::unit)
                .containsExactly(IoGraph.Unit.PACKETS_PER_SECOND, IoGraph.Unit.BITS_PER_SECOND, IoGraph.Unit.NANOS);
        picture(Words.of(theme) + "-graph");
    }
}
