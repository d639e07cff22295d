package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.Focus;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Sequence;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.output.report.SequenceDiagram;

/** The sequence diagram of the current connection. */
final class SequencePane implements Page {
    private final OpenCapture open;
    private final Sequence model;
    private final ArrowList arrows;
    private final ConnectionPicker picker;
    private final BooleanProperty acknowledgments = new SimpleBooleanProperty(true);
    private final BorderPane root = new BorderPane();
    private long revealed = -1;

    SequencePane(ViewContext context) {
        open = context.open();
        model = open.sequence;
        arrows = new ArrowList(
                "sequence-arrows",
                open,
                arrow -> open.selection.choose(Focus.of(open.selection.connection.get(), arrow.firstFrame())));
        picker = new ConnectionPicker(open);
        Label extent = Nodes.whole(Nodes.label("", Styles.TEXT_MUTED));
        HBox earlier = new HBox(
                Nodes.iconButton(Feather.CHEVRONS_UP, "The connection's start", model::first),
                Nodes.iconButton(Feather.CHEVRON_UP, "Earlier packets", model::earlier));
        HBox later = new HBox(
                Nodes.iconButton(Feather.CHEVRON_DOWN, "Later packets", model::later),
                Nodes.iconButton(Feather.CHEVRONS_DOWN, "The connection's end", model::last));
        model.page.subscribe(page -> {
            extent.setText(
                    page.arrows().isEmpty()
                            ? ""
                            : "Frames " + Nodes.number(page.firstFrame()) + " to " + Nodes.number(page.lastFrame()));
            earlier.setDisable(!page.hasEarlier());
            later.setDisable(!page.hasLater());
            Nodes.show(earlier, page.hasEarlier() || page.hasLater());
            Nodes.show(later, page.hasEarlier() || page.hasLater());
            show();
        });
        acknowledgments.subscribe((before, now) -> {
            long frame =
                    arrows.selected().map(SequenceDiagram.Arrow::firstFrame).orElse(0L);
            show();
            arrows.reveal(frame);
        });
        HBox legend = Nodes.styled(
                Nodes.row(
                        Legend.entry("blue", "set-up"),
                        Legend.entry("text", "message"),
                        Legend.entry("grey", "acknowledgment"),
                        Legend.entry("yellow", "retransmission"),
                        Legend.entry("red", "NAK, Terminate, rejection or reset"),
                        Nodes.spacer(),
                        Legend.hint("Double-click an arrow to go to its frame")),
                "legend");
        root.setTop(new VBox(
                new FilterBar(open.filter, context.preferences(), context.dialogs(), arrows::requestFocus),
                Nodes.bar(
                        picker,
                        Nodes.check("Acknowledgments", acknowledgments),
                        Nodes.spacer(),
                        extent,
                        Nodes.whole(earlier),
                        Nodes.whole(later))));
        root.setCenter(arrows);
        root.setBottom(legend);
    }

    private void show() {
        arrows.show(model.page.get().arrows().stream()
                .filter(arrow -> acknowledgments.get()
                        || arrow.hasFinding()
                        || arrow.kind() != SequenceDiagram.Kind.ACKNOWLEDGMENT)
                .toList());
        tick();
    }

    @Override
    public void tick() {
        picker.tick();
        arrows.setEnds(open.connection(open.selection.connection.get()));
        arrows.setPlaceholder(
                model.isBusy() || open.packets.isFiltering()
                        ? ""
                        : open.selection.connection.get() == 0
                                ? "There is no RDMA connection to draw."
                                : open.packets.filter.get().isEmpty()
                                        ? "This connection has no packets to draw."
                                        : "No packet of this connection passes the display filter.");
        if (!model.isBusy() && !model.page.get().arrows().isEmpty() && revealed != model.requests()) {
            revealed = model.requests();
            arrows.reveal(model.focus());
        }
    }

    @Override
    public Region node() {
        return root;
    }

    @Override
    public void focus() {
        arrows.requestFocus();
    }
}
