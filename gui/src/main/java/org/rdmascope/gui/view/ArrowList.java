package org.rdmascope.gui.view;

import atlantafx.base.theme.Tweaks;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Side;
import org.rdmascope.output.report.SequenceDiagram.Arrow;
import org.rdmascope.text.Words;

/** A sequence diagram: one line for each arrow between a connection's two ends. Opening an arrow shows its frame. */
final class ArrowList extends BorderPane {
    private static final double LINE_HEIGHT = 30;
    private static final double FRAME_WIDTH = 100;
    private static final double TIME_WIDTH = 84;
    private static final double INSET = 16;
    private static final double HEAD = 9;

    private final ListView<Arrow> list = Nodes.styled(new ListView<>(), "arrows", Tweaks.EDGE_TO_EDGE);
    private final Label active = Nodes.label("", "end-name");
    private final Label passive = Nodes.label("", "end-name");
    private final Label placeholder = Nodes.paragraph("", "placeholder-text");

    private boolean arranging;

    /** {@code chosen} hears of each arrow that the user selects. */
    ArrowList(String id, OpenCapture open, Consumer<Arrow> chosen) {
        list.getSelectionModel().selectedItemProperty().subscribe((before, now) -> {
            if (now != null && !arranging) {
                chosen.accept(now);
            }
        });
        Nodes.onContextMenu(list, event -> selected().isEmpty() ? List.of() : Ways.items(open));
        list.setId(id);
        list.setFixedCellSize(LINE_HEIGHT);
        list.setPlaceholder(placeholder);
        list.setCellFactory(unused -> new Line(open));
        list.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                selected().ifPresent(arrow -> open.navigation.jumpTo(arrow.firstFrame()));
            }
        });
        Label frame = Nodes.label("Frame", "diagram-heading");
        Label time = Nodes.label("Time", "diagram-heading");
        frame.setMinWidth(FRAME_WIDTH);
        time.setMinWidth(TIME_WIDTH);
        setTop(Nodes.styled(new HBox(frame, time, active, Nodes.spacer(), passive), "diagram-header"));
        setCenter(list);
    }

    void setEnds(Optional<ConnectionResult> connection) {
        active.setText(connection.map(known -> known.active().withQp()).orElse(""));
        passive.setText(connection.map(known -> known.passive().withQp()).orElse(""));
        active.setVisible(connection.isPresent());
        passive.setVisible(connection.isPresent());
    }

    void setPlaceholder(String text) {
        placeholder.setText(text);
    }

    Optional<Arrow> selected() {
        return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
    }

    /** Arrows that only continue the present ones leave the scrolling as it is. */
    void show(List<Arrow> arrows) {
        int same = 0;
        while (same < Math.min(arrows.size(), list.getItems().size())
                && arrows.get(same).equals(list.getItems().get(same))) {
            same++;
        }
        arranging = true;
        if (same < list.getItems().size()) {
            list.getSelectionModel().clearSelection();
        }
        list.getItems().remove(same, list.getItems().size());
        list.getItems().addAll(arrows.subList(same, arrows.size()));
        arranging = false;
    }

    /** Selects the arrow of a frame, or else the nearest before it, and brings it to the middle unless it is selected. */
    void reveal(long frame) {
        List<Arrow> arrows = list.getItems();
        int index = IntStream.range(0, arrows.size())
                .filter(i -> arrows.get(i).firstFrame() <= frame)
                .max()
                .orElse(0);
        if (index != list.getSelectionModel().getSelectedIndex()) {
            arranging = true;
            list.getSelectionModel().select(index);
            arranging = false;
            // The list has its height only after its first layout.
            Platform.runLater(() -> {
                list.getParent().layout();
                list.scrollTo(Math.max(
                        0, index - (int) (Math.max(list.getHeight(), 4 * LINE_HEIGHT) / LINE_HEIGHT / 2)));
            });
        }
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    private static final class Line extends ListCell<Arrow> {
        private static final PseudoClass AFTER_SKIP = PseudoClass.getPseudoClass("after-skip");

        private final Label frame = Nodes.label("", "arrow-frame");
        private final Label time = Nodes.label("", "arrow-time");
        private final Label words = Nodes.label("", "arrow-words");
        private final Region lifelines = Nodes.styled(new Region(), "lifelines");
        private final Region shaft = Nodes.styled(new Region(), "shaft");
        private final Region head = Nodes.styled(new Region(), "head");
        private final FontIcon finding = Nodes.icon(Feather.ALERT_TRIANGLE, "arrow-finding");
        private final Pane drawing = new Pane(lifelines, frame, time, shaft, head, words);

        Line(OpenCapture open) {
            setPrefWidth(0);
            drawing.setPrefSize(0, 0);
            drawing.getChildren().forEach(child -> child.setManaged(false));
            frame.setOnMouseClicked(event -> open.navigation.jumpTo(getItem().firstFrame()));
            setOnMouseClicked(event -> {
                if (!isEmpty() && event.getClickCount() == 2) {
                    open.navigation.jumpTo(getItem().firstFrame());
                }
            });
            words.setOnMouseEntered(event ->
                    words.setTooltip(words.prefWidth(-1) > words.getWidth() ? new Tooltip(words.getText()) : null));
        }

        @Override
        protected void updateItem(Arrow arrow, boolean empty) {
            super.updateItem(arrow, empty);
            setGraphic(empty ? null : drawing);
            pseudoClassStateChanged(AFTER_SKIP, !empty && arrow.afterSkip());
            if (!empty) {
                drawing.getStyleClass().setAll("arrow-" + Words.of(arrow.kind()));
                frame.setText(arrow.firstFrame()
                        + (arrow.packets() > 1 && arrow.lastFrame() < 100_000 ? "–" + arrow.lastFrame() : ""));
                time.setText(Nodes.seconds(arrow.sinceFirst(), 6));
                words.setText(Words.printable(arrow.label())
                        + (arrow.packets() > 1 ? "  (" + arrow.packets() + " packets)" : ""));
                words.setGraphic(arrow.hasFinding() ? finding : null);
                head.setScaleX(arrow.from() == Side.ACTIVE ? 1 : -1);
                requestLayout();
            }
        }

        @Override
        protected void layoutChildren() {
            super.layoutChildren();
            if (isEmpty()) {
                return;
            }
            double left = FRAME_WIDTH + TIME_WIDTH + INSET;
            double width = Math.max(2 * HEAD, getWidth() - left - 2 * INSET);
            double level = LINE_HEIGHT - 8;
            drawing.resizeRelocate(0, 0, getWidth(), LINE_HEIGHT);
            frame.resizeRelocate(0, 0, FRAME_WIDTH, LINE_HEIGHT);
            time.resizeRelocate(FRAME_WIDTH, 0, TIME_WIDTH, LINE_HEIGHT);
            lifelines.resizeRelocate(left, 0, width, LINE_HEIGHT);
            shaft.resizeRelocate(left + 4, level, width - 8, 2);
            head.resizeRelocate(
                    getItem().from() == Side.ACTIVE ? left + width - HEAD - 2 : left + 2,
                    level - HEAD / 2 + 0.5,
                    HEAD,
                    HEAD);
            words.resizeRelocate(left + INSET, 3, width - 2 * INSET, level - 4);
        }
    }
}
