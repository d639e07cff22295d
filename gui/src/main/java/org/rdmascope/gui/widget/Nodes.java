package org.rdmascope.gui.widget;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.collections.FXCollections;
import javafx.geometry.Orientation;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.DataFormat;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;
import org.rdmascope.model.Sentence;
import org.rdmascope.output.report.Line;
import org.rdmascope.text.Words;

/** Small controls in the product's style. */
public final class Nodes {
    /** Enough for a table's bar, its headings and three rows. */
    private static final double LEAST_PANE_HEIGHT = 136;

    private Nodes() {}

    public static <T extends Node> T styled(T node, String... classes) {
        node.getStyleClass().addAll(classes);
        return node;
    }

    /** Tests and styles find a node by its id. */
    public static <T extends Node> T named(String id, T node) {
        node.setId(id);
        return node;
    }

    public static Label label(String text, String... classes) {
        return styled(new Label(text), classes);
    }

    /** Wraps, and is never cut short. */
    public static Label paragraph(String text, String... classes) {
        Label label = label(text, classes);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static <T extends Region> T whole(T region) {
        region.setMinWidth(Region.USE_PREF_SIZE);
        return region;
    }

    public static FontIcon icon(Ikon icon, String... classes) {
        return styled(new FontIcon(icon), classes);
    }

    public static Button iconButton(Ikon icon, String tip, Runnable action) {
        Button button = styled(new Button("", icon(icon)), Styles.BUTTON_ICON, Styles.FLAT);
        button.setTooltip(new Tooltip(tip));
        button.setAccessibleText(tip);
        button.setOnAction(event -> action.run());
        return whole(button);
    }

    public static Button button(String text, Ikon icon, Runnable action) {
        Button button = new Button(text, icon(icon));
        button.setMnemonicParsing(false);
        button.setOnAction(event -> action.run());
        return whole(button);
    }

    public static Hyperlink link(String text, Runnable action) {
        Hyperlink link = new Hyperlink(text);
        link.setOnAction(event -> action.run());
        return link;
    }

    public static CheckBox check(String text, BooleanProperty value) {
        CheckBox box = new CheckBox(text);
        box.selectedProperty().bindBidirectional(value);
        return whole(box);
    }

    public static <T> ComboBox<T> choice(List<T> items, Function<T, String> name) {
        ComboBox<T> box = new ComboBox<>(FXCollections.observableArrayList(items));
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : name.apply(item);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("the box is not editable");
            }
        });
        return box;
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    public static MenuItem item(String text, boolean possible, Runnable action) {
        MenuItem item = item(text, action);
        item.setDisable(!possible);
        return item;
    }

    public static Region spacer() {
        return growing(new Region());
    }

    public static <T extends Node> T growing(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    public static HBox row(Node... nodes) {
        return styled(new HBox(nodes), "line");
    }

    /** A strip of controls above a view. */
    public static HBox bar(Node... nodes) {
        return styled(row(nodes), "strip");
    }

    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    public static ScrollPane scrolling(Node content) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return pane;
    }

    /** Labelled sentences, as in the report. {@code words} shows one of them. */
    public static GridPane lines(List<Line> lines, Function<String, Node> words) {
        return sentences(lines, sentence -> words.apply(Words.printable(sentence.words())));
    }

    /** The same, for a view that needs their facts. */
    public static GridPane sentences(List<Line> lines, Function<Sentence, Node> words) {
        GridPane grid = styled(new GridPane(), "lines");
        for (Line line : lines) {
            Label label = whole(label(line.label(), Styles.TEXT_MUTED));
            GridPane.setValignment(label, VPos.TOP);
            Node text = words.apply(line.sentence());
            GridPane.setHgrow(text, Priority.ALWAYS);
            grid.addRow(grid.getRowCount(), label, text);
        }
        return grid;
    }

    /** Two panes whose divider stays where the user leaves it. */
    public static SplitPane split(
            Map<String, Double> dividers, String name, Orientation way, double usual, Region first, Region second) {
        for (Region part : List.of(first, second)) {
            part.setMinSize(0, way == Orientation.VERTICAL ? LEAST_PANE_HEIGHT : 0);
        }
        SplitPane pane = new SplitPane(first, second);
        pane.setOrientation(way);
        pane.setDividerPositions(Math.max(0.05, Math.min(0.95, dividers.getOrDefault(name, usual))));
        pane.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> dividers.put(name, pane.getDividerPositions()[0]));
        return pane;
    }

    /** Shows a menu that is made anew for each request; none if it has no items. */
    public static void onContextMenu(Node node, Function<ContextMenuEvent, List<MenuItem>> items) {
        ContextMenu menu = new ContextMenu();
        node.setOnContextMenuRequested(event -> {
            menu.hide();
            menu.getItems().setAll(items.apply(event));
            menu.show(node.getScene().getWindow(), event.getScreenX(), event.getScreenY());
            event.consume();
        });
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    /** With a comma between thousands. */
    public static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String seconds(long nanos, int decimals) {
        return java.math.BigDecimal.valueOf(nanos, 9)
                .setScale(decimals, java.math.RoundingMode.HALF_UP)
                .toPlainString();
    }

    public static String shortened(String text, int most) {
        return text.length() <= most ? text : text.substring(0, most - 1) + "…";
    }

    public static String capitalised(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
