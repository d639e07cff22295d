package org.rdmascope.gui.view.statistics;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.rdmascope.browse.PacketStatistics;
import org.rdmascope.browse.RowSearch;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Recount;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.SearchBox;
import org.rdmascope.gui.widget.ShortTable;
import org.rdmascope.output.compare.ComparedCaptures;
import org.rdmascope.output.compare.Difference;
import org.rdmascope.output.report.Line;
import org.rdmascope.output.stats.Conversations;
import org.rdmascope.output.stats.Endpoints;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.output.table.Table;
import org.rdmascope.text.Words;

/** The capture's properties, and the counts that follow the display filter. */
public final class StatisticsDialogs {
    private static final Table<PacketStatistics.Layer> LAYERS = new Table.Builder<PacketStatistics.Layer>()
            .shown("protocol", "Protocol", ColumnType.TEXT, PacketStatistics.Layer::protocol)
            .shown("packets", "Packets", ColumnType.INTEGER, PacketStatistics.Layer::frames)
            .shown("bytes", "Bytes", ColumnType.INTEGER, PacketStatistics.Layer::bytes)
            .named("hierarchy", PacketStatistics.Layer.class, Comparator.comparing(PacketStatistics.Layer::protocol));
    private static final Table<Endpoints.Row> ENDPOINTS = new Table.Builder<Endpoints.Row>()
            .shown(
                    "address",
                    "Address",
                    ColumnType.TEXT,
                    row -> row.address() + (row.port().isEmpty() ? "" : " port " + row.port()))
            .shown("sent", "Packets sent", ColumnType.INTEGER, row -> row.sent().frames)
            .shown("sent_bytes", "Bytes sent", ColumnType.INTEGER, row -> row.sent().bytes)
            .shown("received", "Packets received", ColumnType.INTEGER, row -> row.received().frames)
            .shown("received_bytes", "Bytes received", ColumnType.INTEGER, row -> row.received().bytes)
            .named("endpoints", Endpoints.Row.class, Comparator.comparing(Endpoints.Row::address));

    private final Dialogs dialogs;

    public StatisticsDialogs(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** It closes with its capture. */
    private Dialog<ButtonType> show(OpenCapture open, String title, Node content) {
        Dialog<ButtonType> dialog = dialogs.beside(title, content);
        open.alive.subscribe((before, now) -> dialog.close());
        return dialog;
    }

    public void properties(OpenCapture open) {
        open.statistics.properties(lines -> {
            List<Line> all = new ArrayList<>(lines);
            if (!open.packets.filter.get().isEmpty()) {
                all.add(new Line(
                        "Displayed",
                        Words.count(open.packets.displayedCount(), "packet")
                                + (open.packets.isFiltering() ? " so far" : "") + ", by " + open.packets.filter.get()));
            }
            Region grid = Nodes.named("properties", Nodes.lines(all, Nodes::paragraph));
            grid.setPrefWidth(720);
            show(open, "Capture file properties", grid);
        });
    }

    public void hierarchy(OpenCapture open) {
        Recount<List<PacketStatistics.Layer>> count = open.statistics.hierarchy();
        List<Column<PacketStatistics.Layer>> indented = new ArrayList<>(LAYERS.columns());
        indented.set(
                0,
                Column.of(
                        "protocol",
                        "Protocol",
                        ColumnType.TEXT,
                        layer -> "    ".repeat(layer.depth()) + layer.protocol()));
        BorderPane place = new BorderPane();
        showCount(open, "Protocol hierarchy", LAYERS, count, place, (layers, wanted) -> {
            TableView<PacketStatistics.Layer> table = ShortTable.of(
                    "hierarchy", indented, layers.stream().filter(wanted).toList());
            table.getColumns().forEach(column -> column.setSortable(false));
            table.setPlaceholder(Nodes.label("Nothing is left to count.", "placeholder-text"));
            place.setCenter(table);
        });
    }

    public void endpoints(OpenCapture open) {
        TabPane tabs = new TabPane();
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        Map<Conversations.Kind, Tab> known = new EnumMap<>(Conversations.Kind.class);
        BorderPane place = new BorderPane();
        showCount(open, "Endpoints", ENDPOINTS, open.statistics.endpoints(), place, (kinds, wanted) -> {
            kinds.keySet().forEach(kind -> known.computeIfAbsent(kind, unused -> new Tab()));
            known.forEach((kind, tab) -> {
                List<Endpoints.Row> rows = kinds.getOrDefault(kind, List.of()).stream()
                        .filter(wanted)
                        .toList();
                tab.setText(kind.name() + " (" + rows.size() + ")");
                tab.setContent(
                        ShortTable.sortedLike(tab.getContent(), ShortTable.of("endpoints", ENDPOINTS.columns(), rows)));
                if (!tabs.getTabs().contains(tab)) {
                    tabs.getTabs().add(tab);
                }
            });
            place.setCenter(known.isEmpty() ? Nodes.label("No packet has an address.", "placeholder-text") : tabs);
        });
    }

    /** {@code fill} puts each new count, with the search that is in force, into {@code place}. */
    private <T, R> void showCount(
            OpenCapture open,
            String title,
            Table<R> table,
            Recount<T> count,
            BorderPane place,
            BiConsumer<T, Predicate<R>> fill) {
        StringProperty words = new SimpleStringProperty("");
        Label scope = Nodes.named("counted", Nodes.paragraph("Counting…", Styles.TEXT_MUTED));
        Runnable refill = () -> {
            Recount.Result<T> result = count.result.get();
            if (result != null) {
                fill.accept(result.value(), RowSearch.known(table, table.columns(), words.get()));
                scope.setText((result.filter().isEmpty()
                                ? "All packets"
                                : "The packets that pass " + Nodes.shortened(Words.printable(result.filter()), 200))
                        + (result.isOfRange() ? ", in the chosen time range" : ""));
            }
        };
        count.result.subscribe(refill);
        words.subscribe(refill);
        place.setPrefSize(860, 420);
        HBox bar = Nodes.row(
                new SearchBox(table.name() + "-search", "rows", table, words::set),
                Nodes.spacer(),
                Nodes.named("follow-filter", Nodes.check("Follow the display filter", count.followsFilter)));
        show(open, title, new VBox(8, bar, Nodes.growing(place), scope)).setOnHidden(event -> count.close());
    }

    /** {@code export} asks where to save the rows. */
    public void compare(OpenCapture open, Path good, BiConsumer<ComparedCaptures, List<Difference>> export) {
        open.statistics.compareWith(
                good,
                compared -> show(
                        open,
                        "Comparison",
                        new ComparisonSheet(open, compared, rows -> export.accept(compared, rows))));
    }
}
