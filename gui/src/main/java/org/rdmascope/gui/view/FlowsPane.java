package org.rdmascope.gui.view;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.Timeline;
import org.rdmascope.output.report.Report;

/** The flows, the selected one over time beside the busiest, and the matrix of their hosts. */
final class FlowsPane implements Page {
    private final OpenCapture open;
    private final TablePane<FlowResult> table;
    private final Curves curves;
    private final HostGrid hosts;
    private final SplitPane root;
    private boolean summed;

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
        curves = Nodes.named("flow-plot", new Curves(open));
        hosts = Nodes.named("host-matrix", new HostGrid(open.flows));
        table.addToBar(curves.controls());
        open.flows.selected.subscribe(row -> plot());
        root = context.split(
                "flows",
                Orientation.VERTICAL,
                0.42,
                table,
                context.split("flows.matrix", Orientation.HORIZONTAL, 0.68, curves, hosts));
    }

    private void plot() {
        Row<FlowResult> selected = open.flows.selected.get();
        Report report = open.capture.report();
        Map<FlowId, Timeline> shown = new LinkedHashMap<>();
        if (selected != null) {
            shown.put(selected.value().id(), selected.value().timeline());
        }
        if (report != null) {
            report.traffic().slowFlows().stream()
                    .limit(2)
                    .forEach(slow -> shown.putIfAbsent(slow.id(), slow.timeline()));
            report.traffic().busiestFlows().forEach(flow -> shown.putIfAbsent(flow.id(), flow.timeline()));
        }
        curves.show(
                shown.entrySet().stream()
                        .map(flow -> new Curves.Curve(
                                flow.getKey().from() + " → " + flow.getKey().to() + ", connection "
                                        + flow.getKey().connection(),
                                flow.getValue()))
                        .toList(),
                true);
    }

    @Override
    public void tick() {
        Report report = open.capture.report();
        if (report != null && !summed) {
            summed = true;
            hosts.show(report.traffic().matrix(HostGrid.MOST_HOSTS));
            plot();
        }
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
