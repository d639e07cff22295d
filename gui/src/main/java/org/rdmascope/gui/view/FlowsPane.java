package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.plot.FlowKey;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.SlowFlow;
import org.rdmascope.text.Words;

/** The flows, their rates over time, and the matrix of their hosts. */
final class FlowsPane implements Page {
    private final OpenCapture open;
    private final TablePane<FlowResult> table;

    private final SplitPane root;

    FlowsPane(ViewContext context) {
        open = context.open();
        table = new TablePane<>(context, open.flows, "This capture has no RDMA flows.");
        table.setFields(table.fields(
                "connection",
                "from",
                "to",
                "packets",
                "bytes",
                "bits_per_second",
                "message_bytes.median",
                "latency_ns.p99",
                "resent_packets",
                "ce_marks",
                "cnps",
                "paused_ns",
                "dscp"));
        FlowPlot plot = Nodes.named("flow-plot", new FlowPlot(open));
        HostGrid hosts = Nodes.named("host-matrix", new HostGrid(open.flows));
        table.addToBar(plot.controls());
        table.styleRows(flow -> slowness(flow) == null ? "" : "tone-red");
        open.flowPlots.survey.subscribe(survey -> {
            hosts.show(survey);
            table.table.redraw();
        });
        BorderPane rates = new BorderPane(plot, legend(plot), null, remark(), null);
        root = context.split(
                "flows",
                Orientation.VERTICAL,
                0.36,
                table,
                context.split("flows.matrix", Orientation.HORIZONTAL, 0.68, rates, hosts));
    }

    private @Nullable SlowFlow slowness(FlowResult flow) {
        return open.flowPlots.survey.get().slow().get(FlowKey.of(flow.id()));
    }

    private Node legend(FlowPlot plot) {
        Label slow = Legend.entry("red", "fell behind");
        Label peers = Legend.entry("grey", "");
        open.flowPlots.survey.subscribe(survey -> {
            Nodes.show(slow, !survey.slowest().isEmpty());
            Nodes.show(peers, survey.others() + survey.slowest().size() > 1);
            peers.setText(
                    survey.others() > survey.peers().size()
                            ? "the busiest " + survey.peers().size() + " of " + Nodes.number(survey.others())
                                    + " others"
                            : "the others");
        });
        Label interval =
                Nodes.named("flow-interval", Nodes.whole(Nodes.label("", Styles.TEXT_MUTED, Styles.TEXT_SMALL)));
        interval.textProperty().bind(plot.interval.map(nanos -> "Interval " + Words.duration(nanos.longValue())));
        return Nodes.bar(
                slow,
                Legend.entry("blue", "selected"),
                peers,
                Nodes.spacer(),
                interval,
                new HBox(
                        Nodes.named(
                                "flow-finer",
                                Nodes.iconButton(Feather.MINUS, "Halve the interval", () -> plot.refine(true))),
                        Nodes.named(
                                "flow-smoother",
                                Nodes.iconButton(Feather.PLUS, "Double the interval", () -> plot.refine(false)))));
    }

    /** Why the selected flow fell behind, or else the worst. */
    private Node remark() {
        Label remark = Nodes.named("slow-flow", Nodes.paragraph("", Styles.TEXT_SMALL));
        remark.setPadding(new Insets(2, 10, 6, 10));
        Runnable write = () -> {
            Optional<SlowFlow> worst = Stream.concat(
                            Stream.ofNullable(open.flows.selected.get()).map(Row::value),
                            open.flowPlots.survey.get().slowest().stream())
                    .flatMap(flow -> Stream.ofNullable(slowness(flow)))
                    .findFirst();
            Nodes.show(remark, worst.isPresent());
            worst.ifPresent(flow -> remark.setText(Words.printable(FlowPlot.name(flow.id()) + " had "
                    + Words.rate(flow.bitsPerSecond()) + " where its peers had " + Words.rate(flow.usualBitsPerSecond())
                    + ": " + flow.reason().words() + ".")));
        };
        open.flowPlots.survey.subscribe(write);
        open.flows.selected.subscribe(write);
        write.run();
        return remark;
    }

    @Override
    public Region node() {
        return root;
    }

    @Override
    public Optional<TablePane<?>> table() {
        return Optional.of(table);
    }
}
