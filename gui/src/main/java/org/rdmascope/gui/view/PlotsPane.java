package org.rdmascope.gui.view;

import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.rdmascope.browse.Handshake;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Nodes;

/** Outstanding READs, sequence numbers, throughput and latency over one time axis. */
final class PlotsPane implements Page {
    private final OpenCapture open;
    private final ConnectionPicker picker;
    private final PlotStack stack;
    private final Label active = Legend.entry("blue", "");
    private final Label passive = Legend.entry("purple", "");
    private final BorderPane root = new BorderPane();

    PlotsPane(OpenCapture open) {
        this.open = open;
        picker = new ConnectionPicker(open);
        stack = Nodes.named("plots", new PlotStack(open));
        root.setTop(Nodes.bar(
                picker,
                Nodes.check("Throughput and latency of all connections", open.plots.allConnections),
                Nodes.spacer(),
                stack.zoomButtons()));
        root.setCenter(stack);
        root.setBottom(new VBox(
                stack.panBar(),
                Nodes.styled(
                        Nodes.row(
                                active,
                                passive,
                                Legend.entry("yellow", "retransmission"),
                                Legend.entry("red", "NAK or failed command"),
                                Nodes.spacer(),
                                Legend.hint("Drag or use the wheel to zoom. Double-click to go to a frame")),
                        "legend")));
    }

    @Override
    public void tick() {
        picker.tick();
        Optional<Handshake> connection = open.handshake(open.connection.get());
        active.setText("active end"
                + connection.map(known -> " " + known.active().name()).orElse(""));
        passive.setText("passive end"
                + connection.map(known -> " " + known.passive().name()).orElse(""));
    }

    @Override
    public Region node() {
        return root;
    }

    @Override
    public void focus() {
        stack.requestFocus();
    }
}
