package org.rdmascope.gui.widget;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.control.TableColumn;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;

/** Widens each column to the longest text that it has shown, unless the user chose its width. A last one of text fills the rest. */
final class ColumnFitter<T> {
    private static final double PADDING = 15;
    private static final double SORT_MARK = 7;
    private static final double WIDEST = 330;
    private static final Font HEADING = Font.font(null, FontWeight.BOLD, 12);

    private final String table;
    private final Map<String, Double> chosen;
    private Font font = Font.getDefault();
    private final Text ruler = new Text();
    private final Map<TableColumn<?, ?>, TableField<T>> fields = new LinkedHashMap<>();
    private final Map<String, Double> needed = new HashMap<>();
    private boolean fitting;

    ColumnFitter(String table, Map<String, Double> chosen) {
        this.table = table;
        this.chosen = chosen;
    }

    void clear(Font ofCells) {
        font = ofCells;
        fields.clear();
        needed.clear();
    }

    void add(TableColumn<?, ?> column, TableField<T> field) {
        fields.put(column, field);
        // At the default width, a TableView measures the column by itself.
        column.setPrefWidth(column.getPrefWidth() + 1);
        column.widthProperty().addListener((property, before, now) -> {
            if (!fitting) {
                chosen.put(table + "." + field.key, now.doubleValue());
            }
        });
    }

    void forget() {
        chosen.keySet().removeIf(name -> name.startsWith(table + "."));
        needed.clear();
    }

    void fit(List<T> rows, double room) {
        fitting = true;
        double left = room;
        int remaining = fields.size();
        for (Map.Entry<TableColumn<?, ?>, TableField<T>> entry : fields.entrySet()) {
            TableField<T> field = entry.getValue();
            String longest = rows.stream()
                    .map(field.text)
                    .max(Comparator.comparingInt(String::length))
                    .orElse("");
            // Of two texts of one length, one with more digits is wider, which shows most in hexadecimal.
            double content = Math.min(
                    WIDEST * font.getSize() / HEADING.getSize(),
                    width(longest, font) * (longest.startsWith("0x") ? 1.12 : 1.03) + field.graphicWidth);
            double natural = needed.merge(
                    field.key,
                    Math.ceil(PADDING + Math.max(content, width(entry.getKey().getText(), HEADING) + SORT_MARK)),
                    Math::max);
            double width = chosen.getOrDefault(table + "." + field.key, natural);
            entry.getKey()
                    .setPrefWidth(
                            --remaining == 0 && !field.numeric
                                    ? Math.max(
                                            Math.min(width, WIDEST / 3),
                                            Math.max(left, chosen.getOrDefault(table + "." + field.key, 0.0)))
                                    : width);
            left -= width;
        }
        fitting = false;
    }

    private double width(String text, Font in) {
        ruler.setFont(in);
        ruler.setText(text);
        return ruler.getLayoutBounds().getWidth();
    }
}
