package org.rdmascope.gui.widget;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import org.rdmascope.gui.settings.Preferences;

/** Which columns of a table the user shows, in which order and under which titles, and the menu of a heading that changes that. */
final class ColumnChoice<T> {
    private final String table;
    private final Preferences preferences;
    private final Dialogs dialogs;
    private final Runnable changed;
    private List<TableField<T>> all = List.of();

    ColumnChoice(String table, Look look, Runnable changed) {
        this.table = table;
        this.changed = changed;
        preferences = look.preferences();
        dialogs = look.dialogs();
    }

    void setFields(List<TableField<T>> fields) {
        all = fields;
    }

    private String name(TableField<T> field) {
        return table + "." + field.key;
    }

    private boolean isShown(TableField<T> field) {
        return preferences.columnsShown.getOrDefault(name(field), !field.optional);
    }

    String title(TableField<T> field) {
        return preferences.columnTitles.getOrDefault(name(field), field.heading);
    }

    /** A column that the user has not placed stands before the last, which takes the room that is left. */
    List<TableField<T>> shown() {
        List<String> order = preferences.columnOrders.getOrDefault(
                table,
                all.stream()
                        .filter(field -> !field.optional)
                        .map(field -> field.key)
                        .toList());
        return all.stream()
                .filter(this::isShown)
                .sorted(Comparator.comparingInt(
                        field -> order.contains(field.key) ? 2 * order.indexOf(field.key) : 2 * order.size() - 3))
                .toList();
    }

    void setOrder(List<String> keys) {
        preferences.columnOrders.put(table, keys);
        changed.run();
    }

    List<MenuItem> menu(TableField<T> field) {
        List<TableField<T>> shown = shown();
        int place = shown.indexOf(field);
        Menu columns = new Menu("Columns");
        for (TableField<T> each : all) {
            CheckMenuItem item = new CheckMenuItem(title(each));
            item.setMnemonicParsing(false);
            item.setSelected(isShown(each));
            item.setDisable(shown.equals(List.of(each)));
            item.setOnAction(event -> show(each, item.isSelected()));
            columns.getItems().add(item);
        }
        return List.of(
                Nodes.item(
                        "Rename…",
                        () -> dialogs.prompt(
                                "Rename the column",
                                "Title",
                                title(field),
                                "Rename",
                                title -> !title.isEmpty(),
                                title -> {
                                    preferences.columnTitles.put(name(field), title);
                                    changed.run();
                                })),
                Nodes.item("Move Left", place > 0, () -> move(place, -1)),
                Nodes.item("Move Right", place < shown.size() - 1, () -> move(place, 1)),
                Nodes.item("Hide", shown.size() > 1, () -> show(field, false)),
                columns,
                Nodes.item("Restore the Usual Columns", this::restore));
    }

    private void show(TableField<T> field, boolean shown) {
        preferences.columnsShown.put(name(field), shown);
        changed.run();
    }

    private void move(int place, int direction) {
        List<String> keys =
                new ArrayList<>(shown().stream().map(field -> field.key).toList());
        Collections.swap(keys, place, place + direction);
        setOrder(keys);
    }

    private void restore() {
        Stream.of(preferences.columnsShown, preferences.columnTitles, preferences.columnWidths)
                .forEach(chosen -> chosen.keySet().removeIf(name -> name.startsWith(table + ".")));
        preferences.columnOrders.remove(table);
        changed.run();
    }
}
