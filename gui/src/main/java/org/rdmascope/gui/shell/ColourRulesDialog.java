package org.rdmascope.gui.shell;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.text.Words;

/** Edits and orders the colouring rules. Each change shows in the packet list at once. */
final class ColourRulesDialog {
    private final Preferences preferences;
    private final ListView<ColourRule> list =
            Nodes.named("rules", Nodes.styled(new ListView<>(), Styles.DENSE, "rules"));
    private final TextField name = Nodes.named("rule-name", new TextField());
    private final TextField filter = Nodes.named("rule-filter", Nodes.growing(new TextField()));
    private final ComboBox<ColourRule.Colour> colour = Nodes.named(
            "rule-colour",
            Nodes.whole(Nodes.choice(List.of(ColourRule.Colour.values()), each -> Nodes.capitalised(Words.of(each)))));
    private final Label fault = Nodes.named("rule-fault", Nodes.label("", Styles.DANGER));

    private ColourRulesDialog(Preferences preferences, GrammarFields fields) {
        this.preferences = preferences;
        list.setPrefSize(800, 340);
        list.setCellFactory(unused -> new RuleLine());
        list.getItems().setAll(preferences.allColourRules());
        list.getSelectionModel().selectedItemProperty().subscribe(rule -> {
            if (rule != null) {
                name.setText(rule.name());
                filter.setText(rule.filter());
                colour.setValue(rule.colour());
            }
        });
        name.setPromptText("Name");
        filter.setPromptText("Display filter");
        colour.setValue(ColourRule.Colour.ORANGE);
        fault.textProperty().bind(filter.textProperty().map(text -> fault(text, fields)));
    }

    static void show(Dialogs dialogs, Preferences preferences, GrammarFields fields) {
        dialogs.form("Colouring rules", new ColourRulesDialog(preferences, fields).content(), ButtonType.CLOSE)
                .show();
    }

    private Node content() {
        ReadOnlyIntegerProperty selected = list.getSelectionModel().selectedIndexProperty();
        BooleanBinding none = selected.lessThan(0);
        BooleanBinding invalid = Bindings.createBooleanBinding(
                () -> filter.getText().isBlank() || !fault.getText().isEmpty(),
                filter.textProperty(),
                fault.textProperty());
        return new VBox(
                10,
                Nodes.row(
                        Nodes.label("The first rule that matches colours a packet.", Styles.TEXT_MUTED),
                        Nodes.spacer(),
                        button("Up", Feather.ARROW_UP, selected.lessThan(1), () -> move(-1)),
                        button(
                                "Down",
                                Feather.ARROW_DOWN,
                                none.or(selected.isEqualTo(
                                        Bindings.size(list.getItems()).subtract(1))),
                                () -> move(1)),
                        button("Remove", Feather.TRASH_2, none, () -> change(place(), rules -> rules.remove(place()))),
                        Nodes.named(
                                "rule-restore",
                                Nodes.button("Restore the Standard Ones", Feather.ROTATE_CCW, this::restore))),
                list,
                Nodes.row(
                        name,
                        filter,
                        colour,
                        button(
                                "Change",
                                Feather.CHECK,
                                none.or(invalid),
                                () -> change(place(), rules -> rules.set(place(), typed()))),
                        button("Add", Feather.PLUS, invalid, () -> change(0, rules -> rules.add(0, typed())))),
                fault);
    }

    private static Button button(String text, Feather icon, BooleanBinding off, Runnable action) {
        Button button = Nodes.named("rule-" + text.toLowerCase(Locale.ROOT), Nodes.button(text, icon, action));
        button.disableProperty().bind(off);
        return button;
    }

    private int place() {
        return list.getSelectionModel().getSelectedIndex();
    }

    private ColourRule typed() {
        return new ColourRule(
                name.getText().isBlank() ? "My rule" : name.getText().strip(),
                filter.getText().strip(),
                colour.getValue());
    }

    private void move(int direction) {
        change(place() + direction, rules -> Collections.swap(rules, place(), place() + direction));
    }

    /** Rules of other names stay, above them. */
    private void restore() {
        change(0, rules -> {
            rules.removeIf(rule -> ColourRule.STANDARD.stream()
                    .anyMatch(standard -> standard.name().equals(rule.name())));
            rules.addAll(ColourRule.STANDARD);
        });
    }

    private void change(int selectedAfter, Consumer<List<ColourRule>> edit) {
        List<ColourRule> rules = new ArrayList<>(list.getItems());
        edit.accept(rules);
        preferences.setAllColourRules(rules);
        list.getItems().setAll(rules);
        list.getSelectionModel().clearAndSelect(Math.min(selectedAfter, rules.size() - 1));
    }

    private static String fault(String filter, GrammarFields fields) {
        try {
            Filter unused = Filter.compile(filter, fields);
            return "";
        } catch (FilterException e) {
            return Words.printable(String.valueOf(e.getMessage()));
        }
    }

    private static final class RuleLine extends ListCell<ColourRule> {
        @Override
        protected void updateItem(ColourRule rule, boolean empty) {
            super.updateItem(rule, empty);
            setPrefWidth(0);
            setText(empty ? null : rule.filter());
            setGraphic(empty ? null : sample(rule));
        }

        private static Label sample(ColourRule rule) {
            Label name = Nodes.label(rule.name(), "rule-name");
            name.pseudoClassStateChanged(PseudoClass.getPseudoClass("tone-" + Words.of(rule.colour())), true);
            return name;
        }
    }
}
