package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.rdmascope.browse.PacketStatistics;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.ShortTable;
import org.rdmascope.output.compare.Difference;
import org.rdmascope.output.stats.Endpoints;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.text.Words;

/** The windows of the Statistics menu, and of a comparison. */
public final class StatisticsDialogs {
    private static final List<Column<PacketStatistics.Layer>> LAYERS = List.of(
            Column.of(
                    "protocol", "Protocol", ColumnType.TEXT, layer -> "    ".repeat(layer.depth()) + layer.protocol()),
            Column.of("frames", "Packets", ColumnType.INTEGER, PacketStatistics.Layer::frames),
            Column.of("bytes", "Bytes", ColumnType.INTEGER, PacketStatistics.Layer::bytes));
    private static final List<Column<Endpoints.Row>> ENDPOINTS = List.of(
            Column.of(
                    "address",
                    "Address",
                    ColumnType.TEXT,
                    row -> row.address() + (row.port().isEmpty() ? "" : " port " + row.port())),
            Column.of("sent", "Packets sent", ColumnType.INTEGER, row -> row.sent().frames),
            Column.of("sent_bytes", "Bytes sent", ColumnType.INTEGER, row -> row.sent().bytes),
            Column.of("received", "Packets received", ColumnType.INTEGER, row -> row.received().frames),
            Column.of("received_bytes", "Bytes received", ColumnType.INTEGER, row -> row.received().bytes));

    private final Dialogs dialogs;

    public StatisticsDialogs(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** It closes with its capture. */
    private void show(OpenCapture open, String title, Node content) {
        Dialog<ButtonType> dialog = dialogs.beside(title, content);
        open.alive.subscribe((before, now) -> dialog.close());
    }

    private static String during(OpenCapture open) {
        return open.selection.range.get() == null ? "" : " in the chosen time range";
    }

    public void properties(OpenCapture open) {
        open.statistics.properties(lines -> {
            Region grid = Nodes.named("properties", Nodes.lines(lines, Nodes::paragraph));
            grid.setPrefWidth(720);
            show(open, "Capture file properties", grid);
        });
    }

    public void hierarchy(OpenCapture open) {
        open.statistics.hierarchy(layers -> {
            TableView<PacketStatistics.Layer> table = ShortTable.of("hierarchy", LAYERS, layers);
            table.getColumns().forEach(column -> column.setSortable(false));
            show(open, "Protocol hierarchy" + during(open), table);
        });
    }

    public void endpoints(OpenCapture open) {
        open.statistics.endpoints(kinds -> {
            TabPane tabs = new TabPane();
            tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
            kinds.forEach((kind, rows) -> tabs.getTabs()
                    .add(new Tab(kind.name() + " (" + rows.size() + ")", ShortTable.of("endpoints", ENDPOINTS, rows))));
            show(open, "Endpoints" + during(open), kinds.isEmpty() ? Nodes.label("No packet has an address.") : tabs);
        });
    }

    public void compare(OpenCapture open, Path good) {
        open.statistics.compareWith(good, rows -> {
            List<Difference> differing =
                    rows.stream().filter(Difference::differs).toList();
            TableView<Difference> table = ShortTable.of(
                    "comparison",
                    List.of(
                            Column.of(
                                            "topic",
                                            "Topic",
                                            ColumnType.TEXT,
                                            row -> row.topic().title()),
                                    Column.of("name", "What", ColumnType.TEXT, Difference::name),
                            Column.of(
                                            "good",
                                            Words.printable(String.valueOf(good.getFileName())),
                                            ColumnType.TEXT,
                                            Difference::good),
                                    Column.of(
                                            "bad",
                                            Words.printable(open.reading.origin.name()),
                                            ColumnType.TEXT,
                                            Difference::bad)),
                    differing);
            table.setPrefWidth(1000);
            BooleanProperty all = new SimpleBooleanProperty();
            all.subscribe((before, now) -> table.getItems().setAll(now ? rows : differing));
            show(
                    open,
                    "Comparison",
                    new VBox(
                            8,
                            Nodes.row(
                                    Nodes.named(
                                            "differences",
                                            Nodes.label(
                                                    differing.size() + " of " + rows.size() + " things compared differ",
                                                    Styles.TEXT_BOLD)),
                                    Nodes.spacer(),
                                    Nodes.check("Also what is the same", all)),
                            Nodes.growing(table)));
        });
    }
}
