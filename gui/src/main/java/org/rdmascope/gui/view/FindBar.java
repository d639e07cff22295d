package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.PacketSearch;
import org.rdmascope.gui.model.PacketFinder;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.text.Words;

/** Finds the next packet that matches. It is hidden until asked for. */
public final class FindBar extends VBox {
    private static final Map<PacketSearch.Kind, String> KINDS = Map.of(
            PacketSearch.Kind.LIST, "Text in the packet list",
            PacketSearch.Kind.FILTER, "Display filter",
            PacketSearch.Kind.STRING, "Text in the bytes",
            PacketSearch.Kind.HEX, "Hex value");

    private final PacketFinder finder;
    private final ComboBox<PacketSearch.Kind> kind =
            Nodes.whole(Nodes.choice(List.of(PacketSearch.Kind.values()), each -> KINDS.getOrDefault(each, "")));
    private final TextField field = Nodes.named("find", new TextField());
    private final Label fault = Nodes.label("", Styles.DANGER);

    FindBar(PacketFinder finder, Runnable closed) {
        this.finder = finder;
        kind.setValue(PacketSearch.Kind.LIST);
        Runnable close = () -> {
            Nodes.show(this, false);
            closed.run();
        };
        field.setPromptText("Find");
        field.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                find(event.isShiftDown() ? -1 : 1);
            } else if (event.getCode() == KeyCode.ESCAPE) {
                close.run();
            }
        });
        getChildren()
                .add(Nodes.bar(
                        kind,
                        Nodes.growing(field),
                        fault,
                        Nodes.iconButton(Feather.CHEVRON_UP, "Find previous (Ctrl+B)", () -> find(-1)),
                        Nodes.iconButton(Feather.CHEVRON_DOWN, "Find next (Ctrl+N)", () -> find(1)),
                        Nodes.iconButton(Feather.X, "Close (Esc)", close)));
        Nodes.show(this, false);
    }

    public void open() {
        Nodes.show(this, true);
        field.requestFocus();
        field.selectAll();
    }

    public void find(int direction) {
        try {
            finder.find(new PacketSearch(kind.getValue(), field.getText()), direction);
            fault.setText("");
        } catch (IllegalArgumentException e) {
            fault.setText(Words.printable(String.valueOf(e.getMessage())));
            open();
        }
    }
}
