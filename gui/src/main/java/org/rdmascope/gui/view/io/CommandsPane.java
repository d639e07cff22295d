package org.rdmascope.gui.view.io;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.commands.Choice;
import org.rdmascope.gui.model.CommandOverview;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.view.Legend;
import org.rdmascope.gui.view.Page;
import org.rdmascope.gui.view.TablePane;
import org.rdmascope.gui.view.ViewContext;
import org.rdmascope.gui.view.Ways;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.TableField;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.output.report.CommandStory;
import org.rdmascope.output.table.Cell;
import org.rdmascope.text.Words;

/** The I/O table, with a bar of each command's waits, over where the time goes. The bars share the scale of the slowest command in view. */
public final class CommandsPane implements Page {
    private static final double BAR_WIDTH = 140;
    private static final String LATENCY = "latency_ns";

    private final TablePane<CommandResult> table;
    private final ResultTable<CommandResult> model;
    private final SplitPane root;

    public CommandsPane(ViewContext context) {
        OpenCapture open = context.open();
        model = context.open().io;
        table = new TablePane<>(
                context,
                model,
                "This capture has no commands of a storage or file protocol. Its messages are under Operations.");
        List<TableField<Row<CommandResult>>> fields =
                table.fields("connection", "protocol", "command", "lun", "lba", "length");
        fields.add(new TableField<Row<CommandResult>>(LATENCY, "Latency", row -> latency(row.value()))
                .styled(row -> model.log.kind().column(LATENCY).value().apply(row.value()) instanceof Cell.Null
                        ? "unknown"
                        : "number"));
        fields.add(new TableField<Row<CommandResult>>("phases", "Whose time", row -> "")
                .drawn(BAR_WIDTH, row -> bar(row.value())));
        fields.addAll(table.fields("network_ns", "target_ns", "keys", "first_frame", "last_frame", "status", "file"));
        table.setFields(fields);
        table.table.onHeadingClick(key -> model.cycleSort(key.equals("phases") ? LATENCY : key));
        table.styleRows(row -> row.hasFailed() ? "tone-red" : Evidence.isOverdue(row) ? "tone-yellow" : "");
        for (LatencySplit.Party party : LatencySplit.Party.values()) {
            table.addToBar(Legend.entry(Words.of(Waterfall.colour(party)), Words.of(party)));
        }
        table.addToBar(Legend.entry("grey", "unknown"));
        table.addToBar(Nodes.named(
                "choose-troubled",
                Nodes.iconButton(
                        Feather.ALERT_TRIANGLE,
                        "What sets the failed and hung commands apart?",
                        () -> open.overview.choose(Choice.troubled()))));
        BorderPane below = new BorderPane(parts(context));
        below.setRight(new ContrastPanel(open.overview));
        root = context.split("io", Orientation.VERTICAL, 0.34, table, below);
    }

    /** With a sign where the command is known only to have waited that long. */
    private String latency(CommandResult command) {
        Cell cell = model.log.kind().column(LATENCY).value().apply(command);
        return (command.completed() == null && cell instanceof Cell.Count ? "> " : "") + cell.shown();
    }

    private TabPane parts(ViewContext context) {
        OpenCapture open = context.open();
        TabPane tabs = Nodes.styled(new TabPane(), "parts", Styles.DENSE);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        for (CommandOverview.Part part : CommandOverview.Part.values()) {
            Tab tab = switch (part) {
                case SUMMARY -> new Tab("Summary", Nodes.scrolling(new SummarySheet(context)));
                case HEAT_MAP -> new Tab("Latency over time", new HeatMapDrawing(open).framed());
                case TIME_LINE -> new Tab("Time line", new TimeLineDrawing(open).framed());
                case COMMAND -> new Tab("Selected command", Nodes.scrolling(whole(context)));
            };
            tab.setId("io-" + Words.of(part));
            tab.setUserData(part);
            tabs.getTabs().add(tab);
        }
        open.overview.part.subscribe(part -> tabs.getTabs().stream()
                .filter(tab -> tab.getUserData() == part)
                .forEach(tabs.getSelectionModel()::select));
        tabs.getSelectionModel()
                .selectedItemProperty()
                .subscribe((before, now) -> open.overview.part.set((CommandOverview.Part) now.getUserData()));
        return tabs;
    }

    private VBox whole(ViewContext context) {
        OpenCapture open = context.open();
        VBox sheet = context.sheet("command");
        Waterfall waterfall = Nodes.named("waterfall", new Waterfall(open));
        model.selected.subscribe(row -> {
            sheet.getChildren().clear();
            if (row != null) {
                waterfall.show(row.value());
                sheet.getChildren()
                        .addAll(
                                Nodes.row(
                                        Nodes.label(Words.printable(CommandStory.heading(row.value())), Styles.TITLE_4),
                                        Nodes.spacer(),
                                        Ways.frames(open, model),
                                        Ways.button(open, model, View.KEYS),
                                        Ways.button(open, model, View.SEQUENCE),
                                        Ways.button(open, model, View.PLOTS)),
                                context.lines(CommandStory.lines(row.value())),
                                waterfall);
            }
        });
        return sheet;
    }

    private Node bar(CommandResult command) {
        double scale = BAR_WIDTH
                / (double) Math.max(
                        1,
                        model.window.shown.get().rows().stream()
                                .mapToLong(each -> each.value().countedLatency().orElse(0))
                                .max()
                                .orElse(1));
        HBox bar = Nodes.styled(new HBox(), "phases");
        LatencySplit split = command.split();
        if (split != null) {
            for (LatencySplit.Party party : LatencySplit.Party.values()) {
                bar.getChildren().add(segment((double) split.nanos(party) * scale, Words.of(Waterfall.colour(party))));
            }
        } else {
            command.countedLatency()
                    .ifPresent(latency -> bar.getChildren().add(segment((double) latency * scale, "grey")));
        }
        return bar;
    }

    private static Node segment(double width, String colour) {
        return Nodes.styled(
                new Rectangle(width <= 0 ? 0 : Math.max(1, Math.min(BAR_WIDTH, Math.floor(width))), 11),
                "ink-" + colour);
    }

    @Override
    public Region node() {
        return root;
    }

    @Override
    public Optional<TablePane<?>> table() {
        return Optional.of(table);
    }
}
