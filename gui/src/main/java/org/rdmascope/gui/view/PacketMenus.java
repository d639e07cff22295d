package org.rdmascope.gui.view;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.gui.model.FilterEditor;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.PacketDetail;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;
import org.rdmascope.wire.Field;

/** The menus for a packet and for one of its fields. */
public final class PacketMenus {
    private PacketMenus() {}

    /** {@code column} is the one under the pointer. */
    static List<MenuItem> ofPacket(ViewContext context, Optional<String> column, Runnable copyRows) {
        OpenCapture open = context.open();
        if (open.packets.selected.get() == null) {
            return List.of();
        }
        boolean several = open.packets.window.selectedCount() > 1;
        List<MenuItem> items = new ArrayList<>(List.of(
                Nodes.item(
                        several ? "Mark or Unmark Packets" : "Mark or Unmark Packet", open.finder::toggleSelectedMarks),
                Nodes.item("Set or Unset Time Reference", open.packets::toggleTimeReference),
                Nodes.item("Packet Comments…", () -> CommentsDialog.show(context.dialogs(), open))));
        column.flatMap(open.packets::condition).ifPresent(condition -> {
            items.add(new SeparatorMenuItem());
            items.add(joins("Apply as Filter", () -> open, unused -> Optional.of(condition), true));
            items.add(joins("Prepare as Filter", () -> open, unused -> Optional.of(condition), false));
        });
        items.add(new SeparatorMenuItem());
        open.detail
                .nodes()
                .filter(node -> open.detail.linkedFrames().contains(PacketDetail.link(node)))
                .limit(6)
                .forEach(node -> items.add(Nodes.item(
                        "Go to " + Objects.requireNonNull(node.field()).label() + ": " + PacketDetail.link(node),
                        () -> open.navigation.jumpTo(PacketDetail.link(node)))));
        items.addAll(Ways.items(open));
        items.add(new SeparatorMenuItem());
        items.add(Nodes.item(several ? "Copy Summaries" : "Copy Summary", copyRows));
        items.add(Nodes.item(
                "Copy Details", () -> Nodes.copy(outline(open.detail.tree.get().roots(), ""))));
        return items;
    }

    private static String outline(List<DetailNode> nodes, String indent) {
        return nodes.stream()
                .map(node -> indent + node.text() + "\n" + outline(node.children(), indent + "    "))
                .collect(Collectors.joining());
    }

    static List<MenuItem> ofField(OpenCapture open, Preferences preferences) {
        DetailNode node = open.detail.node.get();
        if (node == null) {
            return List.of();
        }
        List<MenuItem> items = new ArrayList<>();
        Menu copy = new Menu("Copy", null, Nodes.item("Description", () -> Nodes.copy(node.text())));
        Field field = node.field();
        String condition = node.filter();
        if (PacketDetail.link(node) != 0) {
            items.add(Nodes.item(
                    "Go to Frame " + PacketDetail.link(node), () -> open.navigation.jumpTo(PacketDetail.link(node))));
        }
        if (field != null && condition != null) {
            items.add(joins("Apply as Filter", () -> open, unused -> Optional.of(condition), true));
            items.add(joins("Prepare as Filter", () -> open, unused -> Optional.of(condition), false));
            items.add(Nodes.item("Apply as Column", () -> preferences.addColumn(field.name())));
            Menu colours = new Menu("Colour Packets Like This");
            for (ColourRule.Colour colour : ColourRule.Colour.values()) {
                colours.getItems()
                        .add(Nodes.item(
                                Nodes.capitalised(Words.of(colour)),
                                () -> preferences.colourRules.add(
                                        0, new ColourRule(field.label(), condition, colour))));
            }
            items.add(colours);
            copy.getItems()
                    .addAll(
                            Nodes.item("Value", () -> Nodes.copy(node.value())),
                            Nodes.item("Field Name", () -> Nodes.copy(field.name())),
                            Nodes.item("As Filter", () -> Nodes.copy(condition)));
        }
        if (node.hasBytes()) {
            copy.getItems()
                    .add(Nodes.item("Bytes as Hex Stream", () -> Nodes.copy(Hex.bytes(open.detail.selectedBytes()))));
        }
        items.add(copy);
        items.add(new SeparatorMenuItem());
        items.addAll(Ways.items(open));
        return items;
    }

    /** The ways to join a condition to the filter. */
    public static Menu joins(
            String title,
            Supplier<OpenCapture> capture,
            Function<OpenCapture, Optional<String>> chosen,
            boolean apply) {
        Menu menu = new Menu(title);
        for (FilterEditor.Join join : FilterEditor.Join.values()) {
            menu.getItems()
                    .add(Nodes.item(
                            join.title,
                            () -> chosen.apply(capture.get()).ifPresent(condition -> {
                                capture.get().filter.prepare(join, condition);
                                if (apply) {
                                    capture.get().filter.apply();
                                }
                            })));
        }
        return menu;
    }

    static List<MenuItem> copyBytes(PacketDetail detail) {
        byte[] bytes = detail.selectedBytes();
        return bytes.length == 0
                ? List.of()
                : List.of(
                        Nodes.item("Copy as Hex Stream", () -> Nodes.copy(Hex.bytes(bytes))),
                        Nodes.item(
                                "Copy as Spaced Hex",
                                () -> Nodes.copy(HexFormat.ofDelimiter(" ").formatHex(bytes))),
                        Nodes.item(
                                "Copy as Printable Text",
                                () -> Nodes.copy(
                                        new String(bytes, StandardCharsets.ISO_8859_1).replaceAll("[^ -~]", "."))));
    }
}
