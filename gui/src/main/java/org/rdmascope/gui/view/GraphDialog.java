package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.ObservableList;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.PacketStatistics;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.text.Words;

/** The I/O graph. */
public final class GraphDialog {
    private GraphDialog() {}

    public static void show(Dialogs dialogs, OpenCapture open) {
        ObservableList<PacketStatistics.Graph> graphs = open.statistics.graphs;
        Curves curves = Nodes.named("io-graph", new Curves(open));
        curves.setPrefSize(900, 380);
        BooleanProperty inBytes = new SimpleBooleanProperty();
        Runnable plot = () -> curves.show(
                graphs.stream()
                        .map(graph -> new Curves.Curve(
                                graph.filter().isEmpty() ? "all packets" : graph.filter(),
                                inBytes.get() ? graph.bytes() : graph.packets()))
                        .toList(),
                inBytes.get());
        graphs.subscribe(plot);
        inBytes.subscribe(plot);
        TextField filter = Nodes.named("graph-filter", new TextField(open.packets.filter.get()));
        filter.setPromptText("A display filter for another curve");
        Label fault = Nodes.named("graph-fault", Nodes.label("", Styles.DANGER));
        Runnable add = () -> {
            try {
                open.statistics.addGraph(filter.getText().strip());
                graphs.remove(0, Math.max(0, graphs.size() - Curves.MOST + 1));
                fault.setText("");
            } catch (FilterException e) {
                fault.setText(Words.printable(String.valueOf(e.getMessage())));
            }
        };
        filter.setOnAction(event -> {
            event.consume();
            add.run();
        });
        plot.run();
        add.run();
        Dialog<ButtonType> dialog = dialogs.beside(
                "I/O graph",
                new VBox(
                        6,
                        Nodes.row(
                                Nodes.growing(filter),
                                Nodes.named("graph-add", Nodes.button("Add", Feather.PLUS, add)),
                                Nodes.button("Clear", Feather.X, graphs::clear),
                                Nodes.check("Bits, not packets", inBytes),
                                curves.controls()),
                        fault,
                        Nodes.growing(curves)));
        open.alive.subscribe((before, now) -> dialog.close());
    }
}
