package org.rdmascope.gui.widget;

import java.util.List;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.RowSearch;
import org.rdmascope.output.table.RowFilter;
import org.rdmascope.output.table.Table;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.text.Words;

/** A table's search box. It takes words or a filter over the table's keys, and says what is wrong as the filter bar does. */
public final class SearchBox extends HBox {
    private static final PseudoClass VALID = PseudoClass.getPseudoClass("valid");
    private static final PseudoClass INVALID = PseudoClass.getPseudoClass("invalid");
    private static final Duration TYPING = Duration.millis(250);
    private static final double LEAST_WIDTH = 170;

    private final TextField field = Nodes.styled(new TextField(), "filter-field");
    private final Label fault = Nodes.label("", "filter-fault");
    private final Table<?> table;
    private @Nullable FilterException wrong;

    /** {@code search} hears only of texts that are right. {@code rows} is what the table lists, in the plural. */
    public SearchBox(String id, String rows, Table<?> table, Consumer<String> search) {
        this.table = table;
        field.setId(id);
        fault.setId(id + "-fault");
        field.setPromptText("Search or filter " + rows);
        field.setPrefColumnCount(26);
        field.setMinWidth(LEAST_WIDTH);
        Tooltip keys = new Tooltip("Words to look for, or a filter such as -Y takes, over these keys: "
                + String.join(", ", RowFilter.keys(table)));
        keys.setWrapText(true);
        keys.setMaxWidth(640);
        keys.setShowDuration(Duration.INDEFINITE);
        field.setTooltip(keys);
        Tooltip whole = new Tooltip();
        whole.textProperty().bind(fault.textProperty());
        fault.setTooltip(whole);

        PauseTransition typing = new PauseTransition(TYPING);
        typing.setOnFinished(event -> {
            if (wrong == null) {
                search.accept(field.getText());
            }
        });
        field.textProperty().subscribe((before, now) -> {
            validate();
            typing.playFromStart();
        });
        field.setOnAction(event -> {
            event.consume();
            if (wrong != null) {
                field.selectRange(wrong.start(), wrong.end());
            }
        });
        validate();
        getStyleClass().add("line");
        getChildren().addAll(field, fault);
    }

    private void validate() {
        boolean isFilter = false;
        try {
            isFilter = RowSearch.of(table, List.of(), field.getText()) instanceof RowFilter<?>;
            wrong = null;
        } catch (FilterException e) {
            wrong = e;
        }
        field.pseudoClassStateChanged(VALID, isFilter);
        field.pseudoClassStateChanged(INVALID, wrong != null);
        fault.setText(wrong == null ? "" : Words.printable(String.valueOf(wrong.getMessage())));
        Nodes.show(fault, wrong != null);
    }

    public void setText(String text) {
        if (!text.equals(field.getText().strip())) {
            field.setText(text);
        }
    }

    @Override
    public void requestFocus() {
        field.requestFocus();
    }
}
