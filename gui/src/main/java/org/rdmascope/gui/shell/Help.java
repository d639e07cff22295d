package org.rdmascope.gui.shell;

import atlantafx.base.theme.Styles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.gui.model.Problem;
import org.rdmascope.gui.view.InTheWindow;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.ShortTable;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.source.file.FileErrors;

/** The manual, the keys, and what each finding means. */
final class Help {
    private record Shortcut(String menu, String command, String keys) {}

    private final Dialogs dialogs;

    Help(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    static Path home() {
        return Path.of(System.getProperty("rdmascope.home", "."));
    }

    void manual() {
        ScrollPane pane = Nodes.scrolling(new VBox());
        pane.setPrefSize(900, 540);
        Runnable contents = () -> turnTo(home().resolve("README.md"), pane);
        Runnable problems = () -> turnTo(home().resolve("docs/problems.md"), pane);
        problems.run();
        dialogs.beside(
                "The manual",
                new VBox(
                        6,
                        Nodes.row(
                                Nodes.button("Problems", Feather.LIFE_BUOY, problems),
                                Nodes.button("Contents", Feather.HOME, contents)),
                        Nodes.growing(pane)));
    }

    private void turnTo(Path page, ScrollPane pane) {
        try {
            pane.setContent(ManualPage.of(Files.readString(page), next -> turnTo(page.resolveSibling(next), pane)));
            pane.setVvalue(0);
        } catch (IOException e) {
            dialogs.problem(new Problem("Cannot open the manual", page + ": " + FileErrors.reason(e)));
        }
    }

    /** Made from the menus, so that it cannot fall behind them. */
    void shortcuts(List<Menu> menus) {
        List<Shortcut> all = menus.stream()
                .flatMap(menu -> leaves(menu)
                        .filter(item -> item.getAccelerator() != null)
                        .map(item -> new Shortcut(
                                menu.getText().replace("_", ""),
                                item.getText().replace("_", ""),
                                item.getAccelerator().getDisplayText())))
                .toList();
        dialogs.beside(
                "Keyboard shortcuts",
                ShortTable.of(
                        "shortcuts",
                        List.of(
                                Column.of("menu", "Menu", ColumnType.TEXT, Shortcut::menu),
                                Column.of("command", "Command", ColumnType.TEXT, Shortcut::command),
                                Column.of("keys", "Keys", ColumnType.TEXT, Shortcut::keys)),
                        all));
    }

    private static Stream<MenuItem> leaves(Menu menu) {
        return menu.getItems().stream().flatMap(item -> item instanceof Menu inner ? leaves(inner) : Stream.of(item));
    }

    void explain(Rule first) {
        ComboBox<Rule> rules = Nodes.choice(
                Rules.all().stream().sorted(Comparator.comparing(Rule::id)).toList(), Rule::id);
        VBox words = Nodes.named("rule", new VBox(8));
        words.setPrefSize(620, 260);
        rules.valueProperty()
                .subscribe((before, rule) -> words.getChildren()
                        .setAll(
                                Nodes.paragraph(rule.title(), Styles.TITLE_4),
                                Nodes.paragraph(rule.explanation()),
                                Nodes.label("What to do next", "caption"),
                                Nodes.paragraph(InTheWindow.advice(rule))));
        rules.setValue(first);
        dialogs.beside("What the findings mean", new VBox(12, rules, words));
    }
}
