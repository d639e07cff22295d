package org.rdmascope.gui.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.browse.PacketRows;
import org.rdmascope.browse.PacketSort;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.PacketList;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.TableField;
import org.rdmascope.gui.widget.WindowedTable;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.text.Words;
import org.rdmascope.wire.Field;

/** Wireshark's three panes. */
public final class PacketsView extends BorderPane implements Page {
    public final FilterBar filterBar;
    public final FindBar findBar;
    public final DetailPane details;
    public final WindowedTable<PacketRow> list;

    private final OpenCapture open;
    private final Preferences preferences;
    private final Dialogs dialogs;
    private Set<Long> linked = Set.of();

    PacketsView(ViewContext context) {
        open = context.open();
        preferences = context.preferences();
        dialogs = context.dialogs();
        PacketList packets = open.packets;
        list = new WindowedTable<>("packets", packets.window, context.look(), true);
        list.styleRows(row -> packets.marks.has(row.frame())
                ? "marked"
                : row.colour() == null ? "" : "tone-" + Words.of(row.colour()));
        list.addEventFilter(ScrollEvent.SCROLL, event -> packets.forgetAwaited());
        list.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> packets.forgetAwaited());
        list.onRowMenu(column -> PacketMenus.ofPacket(context, column.map(field -> field.key), list::copySelected));
        list.onHeadingClick(packets::cycleSort);
        list.onHeadingMenu(field -> headingMenu(field.key));
        packets.sort.subscribe(
                sort -> list.showSort(sort.equals(PacketSort.NONE) ? "" : sort.column(), sort.descending()));
        filterBar = new FilterBar(open.filter, preferences, dialogs, list::requestFocus);
        findBar = new FindBar(open.finder, list::requestFocus);
        details = new DetailPane(open, context.look());
        packets.style.subscribe(style -> list.setFields(fields(style.fields())));
        packets.marks.count.subscribe((before, now) -> list.redraw());
        open.detail.tree.subscribe((before, now) -> {
            linked = open.detail.linkedFrames();
            list.redraw();
        });
        setTop(new VBox(filterBar, findBar));
        setCenter(Nodes.split(
                preferences.dividers,
                "packets",
                Orientation.VERTICAL,
                0.54,
                list,
                Nodes.split(
                        preferences.dividers,
                        "packets.bytes",
                        Orientation.HORIZONTAL,
                        0.575,
                        details,
                        new HexPane(open, context.look()))));
    }

    private List<MenuItem> headingMenu(String column) {
        List<MenuItem> items = new ArrayList<>(List.of(
                Nodes.item("Sort Upwards", () -> open.packets.sortBy(new PacketSort(column, false))),
                Nodes.item("Sort Downwards", () -> open.packets.sortBy(new PacketSort(column, true))),
                new SeparatorMenuItem(),
                Nodes.item("Add a Column…", () -> askForField("Add a column", "", preferences::addColumn))));
        if (preferences.columns.contains(column)) {
            items.add(Nodes.item(
                    "Change Its Field…",
                    () -> askForField(
                            "Change the column",
                            column,
                            field -> preferences.columns.setAll(preferences.columns.stream()
                                    .map(each -> each.equals(column) ? field : each)
                                    .distinct()
                                    .toList()))));
            items.add(Nodes.item("Remove This Column", () -> preferences.columns.remove(column)));
        }
        return items;
    }

    private void askForField(String title, String suggestion, Consumer<String> chosen) {
        dialogs.prompt(
                title,
                "Field, such as infiniband.bth.psn",
                suggestion,
                "OK",
                name -> Optional.ofNullable(FieldNames.find(name, open.packets.grammarFields()))
                        .filter(field -> field.kind() != Field.Kind.PROTOCOL)
                        .isPresent(),
                chosen);
    }

    private List<TableField<PacketRow>> fields(List<String> own) {
        List<TableField<PacketRow>> fields = new ArrayList<>(List.of(
                new TableField<PacketRow>("frame", "No.", row -> Long.toString(row.frame()))
                        .numeric(true)
                        .drawn(16, this::linkMark),
                new TableField<PacketRow>("time", "Time", PacketRow::time).numeric(true),
                new TableField<PacketRow>(
                        "source", "Source", row -> row.columns().source()),
                new TableField<PacketRow>(
                        "destination", "Destination", row -> row.columns().destination()),
                new TableField<PacketRow>(
                        "protocol", "Protocol", row -> row.columns().protocol()),
                new TableField<PacketRow>(
                                "length",
                                "Length",
                                row -> Integer.toString(row.columns().length()))
                        .numeric(true)));
        for (int i = 0; i < own.size(); i++) {
            int place = i;
            String name = own.get(i);
            Field known = FieldNames.find(name, open.packets.grammarFields());
            fields.add(new TableField<PacketRow>(
                    name,
                    known == null ? name : name.equals(PacketRows.TAP) ? "Tap" : known.label(),
                    row -> place < row.fields().size() ? row.fields().get(place) : ""));
        }
        fields.add(
                new TableField<PacketRow>("info", "Info", row -> row.columns().info())
                        .drawn(0, PacketsView::commentMark));
        return fields;
    }

    private static @Nullable Node commentMark(PacketRow row) {
        if (row.comments().isEmpty()) {
            return null;
        }
        Label mark = Nodes.label(
                Nodes.shortened(
                        Words.printable(
                                row.comments().get(0).lines().findFirst().orElse("")),
                        48),
                "comment");
        mark.setGraphic(Nodes.icon(Feather.MESSAGE_SQUARE));
        return mark;
    }

    /** Points out the selected packet's request or response. */
    private @Nullable Node linkMark(PacketRow row) {
        return linked.contains(row.frame())
                ? Nodes.icon(row.frame() < open.detail.frame() ? Feather.ARROW_RIGHT : Feather.ARROW_LEFT, "link-mark")
                : null;
    }

    @Override
    public Region node() {
        return this;
    }

    @Override
    public void tick() {
        list.setPlaceholder(
                open.packets.isFiltering()
                        ? "Filtering…"
                        : open.capture.store().count() > 0
                                ? "No packet passes the filter"
                                        + (open.selection.range.get() == null ? "." : " in the chosen time range.")
                                : open.reading.hasEnded() ? "This capture has no packets." : "Waiting for packets…");
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }
}
