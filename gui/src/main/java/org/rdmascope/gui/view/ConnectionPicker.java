package org.rdmascope.gui.view;

import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Nodes;

/** Chooses the connection that the diagram and the plots show. Its list holds the neighbours; the table has all. */
final class ConnectionPicker extends HBox {
    private static final int NEIGHBOURS = 100;

    private final OpenCapture open;
    private final ComboBox<Integer> box;
    private final Button previous;
    private final Button next;

    ConnectionPicker(OpenCapture open) {
        this.open = open;
        box = Nodes.choice(
                List.of(),
                id -> "Connection " + id
                        + open.connection(id)
                                .map(known -> ":  " + known.active().withQp() + "  →  "
                                        + known.passive().withQp())
                                .orElse(""));
        box.setPromptText("No connection");
        box.setPrefWidth(640);
        box.setMinWidth(240);
        box.valueProperty().subscribe((before, id) -> {
            if (id != null && id != open.selection.connection.get()) {
                open.selection.chooseConnection(id);
            }
        });
        previous = Nodes.iconButton(
                Feather.CHEVRON_LEFT,
                "Previous connection",
                () -> open.selection.chooseConnection(open.selection.connection.get() - 1));
        next = Nodes.iconButton(
                Feather.CHEVRON_RIGHT,
                "Next connection",
                () -> open.selection.chooseConnection(open.selection.connection.get() + 1));
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(previous, box, next);
    }

    void tick() {
        int id = open.selection.connection.get();
        long count = open.capture.connections().size();
        List<Integer> ids = IntStream.rangeClosed(
                        Math.max(1, id - NEIGHBOURS), (int) Math.min(count, (long) id + NEIGHBOURS))
                .boxed()
                .toList();
        if (!box.isShowing()) {
            if (!ids.equals(box.getItems())) {
                box.setValue(null);
                box.getItems().setAll(ids);
            }
            box.setValue(id == 0 ? null : id);
        }
        box.setDisable(count == 0);
        previous.setDisable(id <= 1);
        next.setDisable(id >= count);
    }
}
