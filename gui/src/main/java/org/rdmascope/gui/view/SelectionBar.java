package org.rdmascope.gui.view;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.TimeRange;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/** Names what is selected, whichever view is in front. Each part leads to its view. */
public final class SelectionBar extends HBox {
    /** In a narrower window, the icons alone say what the numbers are, and parts with nothing to say are left out. */
    private static final double WIDTH_FOR_WORDS = 1160;

    private final Map<View, Button> parts = new LinkedHashMap<>();
    private final Button range =
            Nodes.named("selected-range", Nodes.styled(new Button("", Nodes.icon(Feather.X)), "chip", "range"));
    private final Supplier<@Nullable OpenCapture> current;

    public SelectionBar(Supplier<@Nullable OpenCapture> current) {
        this.current = current;
        getStyleClass().add("selection-bar");
        setMinWidth(0);
        for (Ways.Way way : Ways.ALL) {
            if (way.view() != View.OPERATIONS) {
                Button part = Nodes.named(
                        "selected-" + Words.of(way.view()),
                        Nodes.styled(new Button("", Nodes.icon(CaptureView.icon(way.view()))), "chip"));
                part.setTooltip(new Tooltip("Show " + way.title().toLowerCase(Locale.ROOT)));
                part.setOnAction(event -> open().navigation.show(way.view()));
                parts.put(way.view(), part);
            }
        }
        range.setTooltip(new Tooltip("The tables and the packet list show only this time. Click to show all of it."));
        range.setContentDisplay(javafx.scene.control.ContentDisplay.RIGHT);
        range.setOnAction(event -> open().selection.range.set(null));
        getChildren().add(Nodes.whole(range));
        Stream.of(View.CONNECTIONS, View.PACKETS, View.IO, View.KEYS, View.SEQUENCE, View.PLOTS)
                .forEach(view -> getChildren().add(parts.get(view)));
        Stream.concat(Stream.of(range), parts.values().stream()).forEach(part -> {
            part.setFocusTraversable(false);
            part.setMnemonicParsing(false);
        });
    }

    private OpenCapture open() {
        return Objects.requireNonNull(current.get());
    }

    public void refresh() {
        OpenCapture open = current.get();
        setVisible(open != null);
        if (open == null) {
            return;
        }
        TimeRange time = open.selection.range.get();
        Nodes.show(range, time != null);
        if (time != null) {
            range.setText(Words.duration(time.to() - time.from()) + " from "
                    + Nodes.seconds(time.from() - open.capture.store().firstTime(), 6) + " s");
        }
        if (!open.selection.isIncomplete()) {
            Focus focus = open.selection.focus.get();
            Ways.ALL.stream().filter(way -> parts.containsKey(way.view())).forEach(way -> {
                Button part = Objects.requireNonNull(parts.get(way.view()));
                boolean isWide = getScene().getWidth() >= WIDTH_FOR_WORDS;
                part.setText(name(way.view(), focus, isWide));
                Nodes.show(
                        part,
                        way.leads().test(focus) && (isWide || !part.getText().isEmpty()));
            });
        }
    }

    private static String name(View view, Focus focus, boolean isWide) {
        Row<CommandResult> command = focus.command();
        Row<ChainResult> key = focus.key();
        return switch (view) {
            case PACKETS -> (isWide ? "Frame " : "") + focus.frame();
            case CONNECTIONS -> (isWide ? "Connection " : "") + focus.connection();
            case IO ->
                command == null
                        ? ""
                        : Nodes.shortened(Words.printable(command.value().name()), isWide ? 24 : 10);
            case KEYS -> key == null ? "" : Hex.key(key.value().key());
            default -> "";
        };
    }
}
