package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.gui.model.FilterEditor;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.text.Words;

/** The display filter, with completion, validation, history and saved filters. */
public final class FilterBar extends VBox {
    private static final PseudoClass VALID = PseudoClass.getPseudoClass("valid");
    private static final PseudoClass INVALID = PseudoClass.getPseudoClass("invalid");
    private static final int COMPLETION_LINES = 10;
    private static final double COMPLETION_HEIGHT = 24;

    private final FilterEditor editor;
    private final Preferences preferences;
    private final Dialogs dialogs;
    private final Runnable applied;
    private final TextField field = Nodes.named("filter", Nodes.styled(new TextField(), "filter-field"));
    private final Label fault = Nodes.named("filter-fault", Nodes.label("", "filter-fault"));
    private final ListView<FilterEditor.Completion> completions =
            Nodes.named("completions", Nodes.styled(new ListView<>(), "completions"));
    private final Popup popup = new Popup();

    FilterBar(FilterEditor editor, Preferences preferences, Dialogs dialogs, Runnable applied) {
        this.editor = editor;
        this.preferences = preferences;
        this.dialogs = dialogs;
        this.applied = applied;
        field.setPromptText("Apply a display filter … (Ctrl+/)");
        field.textProperty().bindBidirectional(editor.text);
        field.textProperty().subscribe(text -> showValidity());
        editor.fault.subscribe(cause -> showValidity());
        field.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        field.setOnKeyTyped(event -> {
            if (!event.isShortcutDown() && !"\r\n\t\u001b".contains(event.getCharacter())) {
                Platform.runLater(this::offerCompletions);
            }
        });
        field.focusedProperty().subscribe((before, now) -> popup.hide());
        setUpCompletions();
        Button clear = Nodes.named("filter-clear", Nodes.iconButton(Feather.X, "Clear the filter", () -> apply("")));
        clear.disableProperty().bind(field.textProperty().isEmpty());
        getChildren()
                .addAll(Nodes.bar(
                        Nodes.named("saved-filters", menu(Feather.BOOKMARK, "Saved filters", this::savedFilters)),
                        Nodes.growing(field),
                        fault,
                        clear,
                        Nodes.iconButton(Feather.ARROW_RIGHT, "Apply the filter (Enter)", () -> apply(field.getText())),
                        Nodes.named("filter-history", menu(Feather.CLOCK, "Recent filters", this::history))));
        field.minWidthProperty().bind(widthProperty().multiply(0.4));
        Tooltip whole = new Tooltip();
        whole.textProperty().bind(fault.textProperty());
        fault.setTooltip(whole);
    }

    private void setUpCompletions() {
        completions.getStylesheets().add(Dialogs.STYLE_SHEET);
        completions.setFixedCellSize(COMPLETION_HEIGHT);
        completions.setPrefWidth(640);
        completions.setFocusTraversable(false);
        completions.setOnMouseClicked(event -> complete());
        completions.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        completions.setCellFactory(unused -> new ListCell<>() {
            @Override
            protected void updateItem(FilterEditor.Completion item, boolean empty) {
                super.updateItem(item, empty);
                setPrefWidth(0);
                setText(empty ? null : item.meaning());
                setGraphic(empty ? null : Nodes.whole(Nodes.label(item.text(), "mono")));
            }
        });
        popup.setAutoHide(true);
        popup.setConsumeAutoHidingEvents(false);
        popup.getContent().add(completions);
    }

    private static MenuButton menu(Feather icon, String tip, Supplier<List<MenuItem>> items) {
        MenuButton button =
                Nodes.styled(new MenuButton("", Nodes.icon(icon)), Styles.BUTTON_ICON, Styles.FLAT, Tweaks.NO_ARROW);
        button.setTooltip(new Tooltip(tip));
        button.setAccessibleText(tip);
        button.setOnShowing(event -> button.getItems().setAll(items.get()));
        return Nodes.whole(button);
    }

    private List<MenuItem> savedFilters() {
        MenuItem save = Nodes.item(
                "Save This Filter…",
                () -> dialogs.prompt(
                        "Save the filter",
                        "Name",
                        "",
                        "Save",
                        name -> !name.isEmpty(),
                        name -> preferences.saveFilter(name, field.getText().strip())));
        save.setDisable(field.getText().isBlank() || editor.fault.get() != null);
        Menu remove = new Menu("Remove");
        remove.setDisable(preferences.savedFilters.isEmpty());
        List<MenuItem> items = new ArrayList<>(List.of(save, remove, new SeparatorMenuItem()));
        for (Settings.SavedFilter saved : preferences.savedFilters) {
            items.add(Nodes.item(saved.name() + ":  " + shortened(saved.filter()), () -> apply(saved.filter())));
            remove.getItems().add(Nodes.item(saved.name(), () -> preferences.savedFilters.remove(saved)));
        }
        return items;
    }

    private List<MenuItem> history() {
        MenuItem none = new MenuItem("No filter has been applied yet");
        none.setDisable(true);
        return preferences.filterHistory.isEmpty()
                ? List.of(none)
                : preferences.filterHistory.stream()
                        .map(filter -> Nodes.item(shortened(filter), () -> apply(filter)))
                        .toList();
    }

    private static String shortened(String filter) {
        return Nodes.shortened(filter, 100);
    }

    private void showValidity() {
        FilterException cause = editor.fault.get();
        field.pseudoClassStateChanged(VALID, cause == null && !field.getText().isBlank());
        field.pseudoClassStateChanged(INVALID, cause != null);
        fault.setText(cause == null ? "" : Words.printable(String.valueOf(cause.getMessage())));
        Nodes.show(fault, cause != null);
    }

    private void pressed(KeyEvent event) {
        MultipleSelectionModel<FilterEditor.Completion> choice = completions.getSelectionModel();
        KeyCode key = event.getCode();
        if (popup.isShowing() && (key == KeyCode.DOWN || key == KeyCode.UP)) {
            choice.select(Math.max(
                    0,
                    Math.min(
                            completions.getItems().size() - 1,
                            choice.getSelectedIndex() + (key == KeyCode.DOWN ? 1 : -1))));
            completions.scrollTo(Math.max(0, choice.getSelectedIndex() - COMPLETION_LINES / 2));
        } else if (popup.isShowing() && (key == KeyCode.TAB || (key == KeyCode.ENTER && !choice.isEmpty()))) {
            complete();
        } else if (key == KeyCode.ENTER) {
            apply(field.getText());
        } else if (key == KeyCode.SPACE && event.isControlDown()) {
            offerCompletions();
        } else {
            if (key.isNavigationKey() || key == KeyCode.ESCAPE) {
                popup.hide();
            }
            return;
        }
        event.consume();
    }

    private void offerCompletions() {
        List<FilterEditor.Completion> found = editor.completions(field.getCaretPosition());
        completions.getItems().setAll(found);
        completions.getSelectionModel().clearSelection();
        completions.setPrefHeight(Math.min(found.size(), COMPLETION_LINES) * COMPLETION_HEIGHT + 4);
        Bounds place = field.localToScreen(field.getLayoutBounds());
        if (found.isEmpty() || place == null || getScene().getFocusOwner() != field) {
            popup.hide();
        } else {
            popup.show(field, place.getMinX(), place.getMaxY() + 2);
        }
    }

    private void complete() {
        field.positionCaret(editor.complete(completions
                .getItems()
                .get(Math.max(0, completions.getSelectionModel().getSelectedIndex()))));
        popup.hide();
    }

    private void apply(String text) {
        popup.hide();
        if (editor.apply(text)) {
            applied.run();
        } else {
            field.requestFocus();
            field.selectRange(editor.fault.get().start(), editor.fault.get().end());
        }
    }

    @Override
    public void requestFocus() {
        field.requestFocus();
    }
}
