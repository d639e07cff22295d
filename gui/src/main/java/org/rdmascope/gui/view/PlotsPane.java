package org.rdmascope.gui.view;

import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Nodes;

/** Outstanding READs, sequence numbers, throughput and latency over one time axis. */
final class PlotsPane implements Page {

    private final ConnectionPicker picker;
    private final PlotStack stack;

    private final BorderPane root = new BorderPane();

    PlotsPane(OpenCapture open) {

        picker = new ConnectionPicker(open);
        stack = Nodes.named("plots", new PlotStack(open));
        root.setTop(Nodes.bar(
                picker, Nodes.check("All connections", open.plots.allConnections), Nodes.spacer(), stack.controls()));
        root.setCenter(stack);
        root.setBottom(new VBox(
                stack.panBar(),
                Nodes.styled(
                        Nodes.row(
                                Legend.entry("blue", "active end"),
                                Legend.entry("purple", "passive end"),
                                Legend.entry("orange", "selection"),
                                Legend.entry("yellow", "retransmission"),
                                Legend.entry("red", "NAK or failed command"),
                                Nodes.spacer(),
                                Legend.hint("Drag to choose a range, turn the wheel to zoom")),
                        "legend")));
    }

    @Override
    public void tick() {
        picker.tick();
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
