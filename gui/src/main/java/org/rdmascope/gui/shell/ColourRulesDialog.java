package org.rdmascope.gui.shell;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Stream;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.text.Words;

/** The user's colouring rules, above the standard ones. */
final class ColourRulesDialog {
    private ColourRulesDialog() {}

    static void show(Dialogs dialogs, ObservableList<ColourRule> own, GrammarFields fields) {
        ListView<ColourRule> list = Nodes.styled(new ListView<>(), Styles.DENSE, "rules");
        list.setPrefSize(760, 300);
        list.setCellFactory(unused -> new ListCell<>() {
            @Override
            protected void updateItem(ColourRule rule, boolean empty) {
                super.updateItem(rule, empty);
                setPrefWidth(0);
                setText(empty ? null : rule.filter());
                setGraphic(empty ? null : sample(rule));
            }
        });
        Runnable fill = () -> list.getItems()
                .setAll(Stream.concat(own.stream(), ColourRule.STANDARD.stream())
                        .toList());
        fill.run();
        Subscription changes = own.subscribe(fill);
        TextField name = new TextField();
        name.setPromptText("Name");
        TextField filter = Nodes.growing(new TextField());
        filter.setPromptText("Display filter");
        ComboBox<ColourRule.Colour> colour = Nodes.whole(
                Nodes.choice(List.of(ColourRule.Colour.values()), each -> Nodes.capitalised(Words.of(each))));
        colour.setValue(ColourRule.Colour.ORANGE);
        Label fault = Nodes.label("", Styles.DANGER);
        fault.textProperty().bind(filter.textProperty().map(text -> fault(text, fields)));
        Button add = Nodes.button("Add", Feather.PLUS, () -> {
            own.add(
                    0,
                    new ColourRule(
                            name.getText().isBlank()
                                    ? "My rule"
                                    : name.getText().strip(),
                            filter.getText().strip(),
                            colour.getValue()));
            filter.clear();
        });
        add.disableProperty()
                .bind(filter.textProperty()
                        .map(text -> text.isBlank() || !fault(text, fields).isEmpty()));
        Button remove = Nodes.button(
                "Remove",
                Feather.TRASH_2,
                () -> own.remove(list.getSelectionModel().getSelectedIndex()));
        remove.disableProperty()
                .bind(list.getSelectionModel()
                        .selectedIndexProperty()
                        .map(index -> index.intValue() < 0 || index.intValue() >= own.size()));
        Dialog<ButtonType> dialog = dialogs.form(
                "Colouring rules",
                new VBox(
                        10,
                        Nodes.label(
                                "The first rule that matches colours a packet. Yours come before the standard ones.",
                                Styles.TEXT_MUTED),
                        list,
                        Nodes.row(name, filter, colour, add, remove),
                        fault),
                ButtonType.CLOSE);
        dialog.setOnHidden(event -> changes.unsubscribe());
        dialog.show();
    }

    private static Label sample(ColourRule rule) {
        Label name = Nodes.label(rule.name(), "rule-name");
        name.pseudoClassStateChanged(PseudoClass.getPseudoClass("tone-" + Words.of(rule.colour())), true);
        return name;
    }

    private static String fault(String filter, GrammarFields fields) {
        try {
            Filter unused = Filter.compile(filter, fields);
            return "";
        } catch (FilterException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
