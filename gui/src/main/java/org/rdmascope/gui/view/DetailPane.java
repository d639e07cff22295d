package org.rdmascope.gui.view;

import atlantafx.base.theme.Tweaks;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Font;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Evidence;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.PacketDetail;
import org.rdmascope.gui.widget.Look;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.packet.fields.DetailTree;
import org.rdmascope.wire.Field;

/** The selected packet's fields. A branch that the user opened stays open from packet to packet. */
public final class DetailPane extends BorderPane {
    private static final double LINE_HEIGHT = 20;

    private final OpenCapture open;
    private final TreeView<DetailNode> tree =
            Nodes.named("detail-tree", Nodes.styled(new TreeView<>(), "detail", Tweaks.EDGE_TO_EDGE));
    private final IdentityHashMap<DetailNode, TreeItem<DetailNode>> items = new IdentityHashMap<>();
    private final Map<String, Boolean> chosenOpen = new HashMap<>();
    private boolean following;

    DetailPane(OpenCapture open, Look look) {
        this.open = open;
        tree.setShowRoot(false);
        look.scale().subscribe(scale -> {
            tree.setFixedCellSize(look.scaled(LINE_HEIGHT));
            tree.setCellFactory(unused -> new Line(look.font(true)));
        });
        tree.getSelectionModel().selectedItemProperty().subscribe((before, now) -> {
            if (!following && now != null) {
                open.detail.select(now.getValue());
            }
        });
        tree.setOnKeyPressed(event -> {
            DetailNode node = open.detail.node.get();
            if (node != null && event.getCode() == KeyCode.ENTER) {
                open.navigation.jumpTo(PacketDetail.link(node));
            } else if (node != null && event.getCode() == KeyCode.C && event.isShortcutDown()) {
                Nodes.copy(node.text());
            }
        });
        Nodes.onContextMenu(tree, event -> PacketMenus.ofField(open, look.preferences()));
        open.detail.tree.subscribe(this::show);
        open.detail.node.subscribe(this::follow);
        Label none = Nodes.label("Select a packet to see its fields and bytes.", "placeholder-text");
        none.visibleProperty().bind(open.detail.tree.isNull());
        setCenter(new StackPane(tree, none));
    }

    private void show(@Nullable DetailTree packet) {
        following = true;
        items.clear();
        TreeItem<DetailNode> root = new TreeItem<>();
        List<DetailNode> layers = packet == null ? List.of() : packet.roots();
        for (int i = 0; i < layers.size(); i++) {
            root.getChildren()
                    .add(item(
                            layers.get(i),
                            "",
                            i > 0
                                    && layers.subList(i + 1, layers.size()).stream()
                                            .noneMatch(Evidence::isHeader)));
        }
        root.setExpanded(true);
        tree.getSelectionModel().clearSelection();
        tree.setRoot(root);
        following = false;
    }

    /** The innermost layer and the analysis start open, since they are what the packet is about. */
    private TreeItem<DetailNode> item(DetailNode node, String parent, boolean openAtFirst) {
        TreeItem<DetailNode> item = new TreeItem<>(node);
        items.put(node, item);
        if (!node.children().isEmpty()) {
            String path = parent + "/" + name(node);
            node.children().forEach(child -> item.getChildren().add(item(child, path, false)));
            item.setExpanded(node.isWrong() || chosenOpen.getOrDefault(path, openAtFirst));
            item.expandedProperty().subscribe((before, now) -> chosenOpen.put(path, now));
        }
        return item;
    }

    /** A header with no name of its own goes by its first field. */
    private static String name(DetailNode node) {
        Field field = node.field();
        return field != null
                ? field.name()
                : node.children().isEmpty() ? "" : "<" + name(node.children().get(0));
    }

    private void follow(@Nullable DetailNode node) {
        TreeItem<DetailNode> item = items.get(node);
        following = true;
        if (item == null) {
            tree.getSelectionModel().clearSelection();
        } else if (!item.equals(tree.getSelectionModel().getSelectedItem())) {
            for (TreeItem<DetailNode> above = item.getParent(); above != null; above = above.getParent()) {
                above.setExpanded(true);
            }
            tree.getSelectionModel().select(item);
            tree.scrollTo(Math.max(0, tree.getRow(item) - (int) (tree.getHeight() / tree.getFixedCellSize() / 2)));
        }
        following = false;
    }

    public void expandAll(boolean expanded) {
        items.values().forEach(item -> item.setExpanded(expanded));
    }

    private final class Line extends TreeCell<DetailNode> {
        private static final PseudoClass LAYER = PseudoClass.getPseudoClass("layer");
        private static final PseudoClass LINK = PseudoClass.getPseudoClass("link");
        private static final PseudoClass REMARK = PseudoClass.getPseudoClass("remark");

        Line(Font font) {
            setFont(font);
            setOnMouseClicked(event -> {
                if (!isEmpty() && event.getButton() == MouseButton.PRIMARY && event.getClickCount() == 2) {
                    open.navigation.jumpTo(PacketDetail.link(getItem()));
                }
            });
        }

        @Override
        protected void updateItem(DetailNode node, boolean empty) {
            super.updateItem(node, empty);
            boolean filled = !empty && node != null;
            setText(filled ? node.text() : null);
            pseudoClassStateChanged(
                    LAYER, filled && open.detail.tree.get().roots().contains(node));
            pseudoClassStateChanged(LINK, filled && PacketDetail.link(node) != 0);
            pseudoClassStateChanged(REMARK, filled && Evidence.isRemark(node));
        }
    }
}
