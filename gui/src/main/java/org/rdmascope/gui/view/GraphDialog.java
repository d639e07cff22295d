package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.plot.IoGraph;
import org.rdmascope.gui.model.Graphing;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.output.stats.IntervalSeries.Function;
import org.rdmascope.text.Words;

/** The I/O graph, with the form that adds a curve. */
public final class GraphDialog {
    private static final List<Long> INTERVALS = List.of(
            0L,
            1_000L,
            10_000L,
            100_000L,
            1_000_000L,
            10_000_000L,
            100_000_000L,
            1_000_000_000L,
            10_000_000_000L,
            60_000_000_000L);

    private final OpenCapture open;
    private final Graphing model;
    private final ComboBox<Function> function = Nodes.named(
            "graph-function",
            Nodes.whole(Nodes.choice(
                    List.of(Function.values()),
                    each -> each == Function.FRAMES ? "Packets" : each == Function.BYTES ? "Bits" : each.name())));
    private final TextField field = Nodes.named("graph-field", new TextField());
    private final TextField filter = Nodes.named("graph-filter", Nodes.growing(new TextField()));
    private final Label fault = Nodes.named("graph-fault", Nodes.paragraph("", Styles.DANGER));
    private final FlowPane legend = Nodes.named("graph-curves", new FlowPane(12, 0));

    private GraphDialog(OpenCapture open) {
        this.open = open;
        model = open.graphing;
    }

    public static void show(Dialogs dialogs, OpenCapture open) {
        if (!open.graphing.onScreen.get()) {
            new GraphDialog(open).show(dialogs);
        }
    }

    private void show(Dialogs dialogs) {
        GraphPlot plot = Nodes.named("io-graph", new GraphPlot(open));
        plot.setPrefSize(920, 380);
        legend.setMinHeight(28);
        Label drawn = Nodes.named("graph-drawn", Nodes.label("", Styles.TEXT_MUTED));
        Subscription listening = Subscription.combine(
                model.curves.subscribe(this::listCurves),
                model.graph.subscribe(graph -> drawn.setText(
                        graph == null || graph.interval() == model.interval.get()
                                ? ""
                                : Words.duration(graph.interval())
                                        + (model.interval.get() == 0
                                                ? ""
                                                : ", since a shorter one gives too many points"))));
        VBox content = new VBox(
                6,
                form(),
                fault,
                legend,
                Nodes.growing(plot),
                Nodes.row(
                        Nodes.whole(new Label("Interval")),
                        intervals(),
                        drawn,
                        Nodes.spacer(),
                        Nodes.check("Only the chosen time range", model.onlyRange),
                        plot.controls()));
        model.onlyRange.set(open.selection.range.get() != null);
        model.onScreen.set(true);
        if (model.curves.isEmpty() || !filter.getText().isEmpty()) {
            add();
        }
        listCurves();
        Dialog<ButtonType> dialog = dialogs.beside("I/O graph", content);
        dialog.setOnHidden(event -> {
            listening.unsubscribe();
            model.onScreen.set(false);
        });
        open.alive.subscribe((before, now) -> dialog.close());
    }

    private Node form() {
        function.setValue(Function.FRAMES);
        field.setPromptText("Field, such as rdma.latency");
        field.setPrefColumnCount(16);
        field.disableProperty().bind(function.valueProperty().map(chosen -> !chosen.needsField()));
        filter.setPromptText("Display filter; empty for all packets");
        filter.setText(open.packets.filter.get());
        Nodes.show(fault, false);
        for (TextField box : List.of(field, filter)) {
            box.setOnAction(event -> {
                event.consume();
                add();
            });
        }
        return Nodes.row(
                function,
                field,
                filter,
                Nodes.named("graph-add", Nodes.button("Add", Feather.PLUS, this::add)),
                Nodes.button("Clear", Feather.X, model.curves::clear));
    }

    private Node intervals() {
        ComboBox<Long> box = Nodes.choice(INTERVALS, nanos -> nanos == 0 ? "Automatic" : Words.duration(nanos));
        box.valueProperty().bindBidirectional(model.interval);
        return Nodes.named("graph-interval", Nodes.whole(box));
    }

    private void add() {
        IoGraph.Curve curve = new IoGraph.Curve(
                filter.getText().strip(),
                function.getValue(),
                function.getValue().needsField() ? field.getText().strip() : "");
        boolean isNew = !model.curves.contains(curve);
        String why = isNew && model.curves.size() == GraphPlot.INKS.size()
                ? "The graph holds " + GraphPlot.INKS.size() + " curves. Remove one first."
                : curve.fault(open.packets.grammarFields());
        fault.setText(why == null ? "" : Words.printable(why));
        Nodes.show(fault, why != null);
        if (why == null && isNew) {
            model.curves.add(curve);
        }
    }

    private void listCurves() {
        legend.getChildren().clear();
        for (IoGraph.Curve curve : model.curves) {
            int place = legend.getChildren().size();
            HBox entry = new HBox(
                    Legend.entry(
                            Words.of(GraphPlot.INKS.get(place)), Nodes.shortened(Words.printable(curve.title()), 90)),
                    Nodes.named(
                            "graph-remove-" + place,
                            Nodes.styled(
                                    Nodes.iconButton(Feather.X, "Remove this curve", () -> model.curves.remove(curve)),
                                    Styles.SMALL)));
            entry.setAlignment(Pos.CENTER_LEFT);
            legend.getChildren().add(entry);
        }
    }
}
