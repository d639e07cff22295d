package org.rdmascope.gui.view.io;

import java.util.Optional;
import java.util.OptionalLong;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.rdmascope.browse.Focus;
import org.rdmascope.gui.model.CommandOverview;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.view.TimeSurface;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.text.Words;

/** What the two drawings of the commands share: their zoom with its keys, their frame, and the way to select a command. */
abstract class CommandDrawing extends TimeSurface {
    protected final CommandOverview model;
    private final CommandOverview.Part part;

    CommandDrawing(OpenCapture open, CommandOverview.Part part, double left) {
        super(open, open.overview.zoom, left);
        this.part = part;
        model = open.overview;
        setId(Words.of(part));
        setMinSize(0, 0);
        widthProperty().subscribe(this::measure);
        heightProperty().subscribe(this::measure);
        model.part.subscribe(this::measure);
        model.contrast.subscribe(this::redraw);
        addEventHandler(KeyEvent.KEY_PRESSED, this::steer);
    }

    /** Tells the model how finely to count. */
    protected abstract void resizeModel();

    /** The place in the log of the command at a point. */
    protected abstract OptionalLong placeAt(Point2D at);

    private void measure() {
        if (model.part.get() == part && getWidth() > 0 && getHeight() > 0) {
            resizeModel();
        }
    }

    /** Perfetto's keys. */
    private void steer(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        double around = pointer == null ? 0.5 : fraction(pointer.getX());
        switch (event.getCode()) {
            case W -> zoom.scale(0.7, around);
            case S -> zoom.scale(1 / 0.7, around);
            case A -> zoom.pan(-0.1);
            case D -> zoom.pan(0.1);
            default -> {
                return;
            }
        }
        event.consume();
    }

    @Override
    protected final void clicked(Point2D at, boolean twice) {
        if (at.getY() <= FLAGS) {
            super.clicked(at, twice);
            return;
        }
        placeAt(at).ifPresent(place -> {
            open.io.selectPlace(place);
            if (twice) {
                model.part.set(CommandOverview.Part.COMMAND);
            }
        });
    }

    @Override
    protected final Optional<Focus> focusAt(Point2D at) {
        return Optional.empty();
    }

    protected final double bottom() {
        return getHeight() - AXIS_HEIGHT;
    }

    protected final BorderPane frame(Label hint, Node... legend) {
        Tooltip whole = new Tooltip();
        whole.textProperty().bind(hint.textProperty());
        hint.setTooltip(whole);
        HBox strip = Nodes.styled(Nodes.row(legend), "legend", "tight");
        strip.getChildren().addAll(Nodes.spacer(), hint, controls());
        BorderPane frame = new BorderPane(this);
        frame.setBottom(new VBox(panBar(), strip));
        return frame;
    }
}
