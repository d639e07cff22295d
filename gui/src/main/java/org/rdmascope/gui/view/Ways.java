package org.rdmascope.gui.view;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.Focus;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.text.Words;

/** The ways from the selection to each view of it, for menus and buttons. */
public final class Ways {
    /** {@code leads} tells whether the view has something to show of a focus. */
    public record Way(View view, String title, String shortTitle, Predicate<Focus> leads) {}

    public static final List<Way> ALL = List.of(
            new Way(View.PACKETS, "Its Packet", "Packet", focus -> focus.frame() != 0),
            new Way(View.IO, "Its Command", "Command", focus -> focus.command() != null),
            new Way(View.KEYS, "Its Key Chain", "Key chain", focus -> focus.key() != null),
            new Way(View.OPERATIONS, "Its Operation", "Operation", focus -> focus.operation() != null),
            new Way(View.SEQUENCE, "Its Place in the Sequence Diagram", "Sequence", focus -> focus.connection() != 0),
            new Way(View.PLOTS, "Its Place in the Plots", "Plots", focus -> focus.connection() != 0),
            new Way(View.CONNECTIONS, "Its Handshake", "Handshake", focus -> focus.connection() != 0));

    private Ways() {}

    /** An item is enabled once its target has been looked up. */
    static List<MenuItem> items(OpenCapture open) {
        List<MenuItem> items = new ArrayList<>();
        for (Way way : ALL) {
            if (way.view() != open.view.get()) {
                MenuItem item = Nodes.item("Show " + way.title(), () -> open.navigation.show(way.view()));
                item.disableProperty().bind(open.selection.focus.map(way.leads().negate()::test));
                items.add(item);
            }
        }
        int connection = open.selection.focus.get().connection();
        items.add(Nodes.item(
                "Follow This Connection", connection != 0, () -> open.navigation.followConnection(connection)));
        items.add(
                Nodes.item("Follow Its Data", connection != 0, () -> open.payloads.follow(open.selection.focus.get())));
        return items;
    }

    /** Shows a table's selected row in another view. */
    public static Button button(OpenCapture open, ResultTable<?> table, View view) {
        Way way = ALL.stream().filter(each -> each.view() == view).findFirst().orElseThrow();
        return Nodes.named("show-" + Words.of(view), Nodes.button(way.shortTitle(), CaptureView.icon(view), () -> {
            table.chooseSelected();
            open.navigation.show(view);
        }));
    }

    public static <R> Button frames(OpenCapture open, ResultTable<R> table) {
        return Nodes.named(
                "show-frames",
                Nodes.button(
                        "Its frames",
                        Feather.FILTER,
                        () -> open.navigation.showFrames(
                                table.log.kind(), table.selected.get().value())));
    }
}
