package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import javafx.geometry.Orientation;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.PacketDetail;
import org.rdmascope.gui.widget.Look;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.Surface;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Span;

/** The bytes of the selected packet, or of a message that it completes. A click selects the field that holds the byte. */
final class HexPane extends BorderPane {
    private static final double LINE = 18;
    private static final double MARGIN = 8;
    private static final int OFFSET_CHARACTERS = 6;
    private static final int MOST_LINKS = 8;

    private final OpenCapture open;
    private final PacketDetail detail;
    private final ScrollBar scroll = new ScrollBar();
    private final Dump dump = Nodes.named("hex", new Dump());
    private final FlowPane sources = Nodes.styled(new FlowPane(), "hex-sources");
    private Font font = Surface.MONOSPACED;
    private double character;
    private double lineHeight;

    HexPane(OpenCapture open, Look look) {
        this.open = open;
        detail = open.detail;
        look.scale().subscribe(scale -> {
            font = look.font(true);
            Text ruler = new Text("0000000000");
            ruler.setFont(font);
            character = ruler.getLayoutBounds().getWidth() / 10;
            lineHeight = look.scaled(LINE);
            scrollTo(scroll.getValue());
            dump.redraw();
        });
        scroll.setOrientation(Orientation.VERTICAL);
        scroll.valueProperty().subscribe(dump::redraw);
        dump.setOnScroll(event -> scrollTo(scroll.getValue() - event.getDeltaY() / 13));
        dump.setOnMousePressed(event -> {
            int offset = dump.offsetAt(event.getX(), event.getY());
            if (offset >= 0 && event.isPrimaryButtonDown()) {
                detail.selectByte(offset);
            }
        });
        dump.layoutBoundsProperty().subscribe(() -> scrollTo(scroll.getValue()));
        Nodes.onContextMenu(dump, event -> PacketMenus.copyBytes(detail));
        detail.bytes.subscribe(this::show);
        setCenter(dump);
        setRight(scroll);
        setBottom(sources);
    }

    private void show(PacketDetail.Bytes bytes) {
        double first = scroll.getValue();
        if (bytes.selected().isEmpty()) {
            first = 0;
        } else {
            int from = bytes.selected().get(0).from() / dump.perLine();
            int to = (bytes.selected().get(0).to() - 1) / dump.perLine();
            first = to < first || from >= first + dump.lines() ? from - 1 : first;
        }
        scrollTo(first);
        dump.redraw();
        listSources(bytes.source());
    }

    private void scrollTo(double line) {
        int total = (detail.bytes.get().data().length + dump.perLine() - 1) / dump.perLine();
        int hidden = Math.max(0, total - dump.lines());
        scroll.setMax(hidden);
        scroll.setVisibleAmount(Math.max(0.1, (double) dump.lines() / Math.max(1, total)) * hidden);
        scroll.setBlockIncrement(dump.lines());
        scroll.setValue(Math.max(0, Math.min(line, hidden)));
        scroll.setVisible(hidden > 0);
    }

    private void listSources(int shown) {
        List<Dissection.Source> all =
                detail.tree.get() == null ? List.of() : detail.tree.get().sources();
        sources.getChildren().clear();
        Nodes.show(sources, all.size() > 1);
        for (int i = 0; i < all.size() && all.size() > 1; i++) {
            int source = i;
            ToggleButton tab = Nodes.styled(
                    new ToggleButton(all.get(i).label() + " (" + all.get(i).bytes().length + " bytes)"), Styles.SMALL);
            tab.setSelected(i == shown);
            tab.setOnAction(event -> detail.showSource(source));
            sources.getChildren().add(tab);
        }
        List<Span> origins = detail.origins();
        if (!origins.isEmpty()) {
            sources.getChildren()
                    .add(Nodes.label(origins.size() == 1 ? "from frame" : "from frames", Styles.TEXT_MUTED));
            origins.stream()
                    .limit(MOST_LINKS)
                    .forEach(span -> sources.getChildren()
                            .add(Nodes.link(Long.toString(span.frame()), () -> open.navigation.jumpTo(span))));
            if (origins.size() > MOST_LINKS) {
                sources.getChildren()
                        .add(Nodes.label("and " + (origins.size() - MOST_LINKS) + " more", Styles.TEXT_MUTED));
            }
        }
    }

    private final class Dump extends Surface {
        int perLine() {
            return getWidth() >= textX(16, 16) + MARGIN ? 16 : 8;
        }

        int lines() {
            return Math.max(1, (int) ((getHeight() - MARGIN / 2) / lineHeight));
        }

        double hexX(int column) {
            int gaps = column / 8;
            return MARGIN + character * (OFFSET_CHARACTERS + 3 * column + gaps);
        }

        double textX(int column, int perLine) {
            return hexX(perLine) + character * column;
        }

        /** Negative if no byte is there. */
        int offsetAt(double x, double y) {
            for (int column = 0; column < perLine(); column++) {
                boolean inHex = Math.abs(x - hexX(column) - character) <= 1.5 * character;
                if (inHex || Math.abs(x - textX(column, perLine()) - character / 2) <= character / 2) {
                    int offset = ((int) scroll.getValue() + (int) ((y - MARGIN / 2) / lineHeight)) * perLine() + column;
                    return offset < detail.bytes.get().data().length ? offset : -1;
                }
            }
            return -1;
        }

        @Override
        protected void draw(GraphicsContext pen) {
            PacketDetail.Bytes bytes = detail.bytes.get();
            pen.setFont(font);
            int first = ((int) scroll.getValue()) * perLine();
            for (int offset = first;
                    offset < Math.min(bytes.data().length, first + (lines() + 1) * perLine());
                    offset++) {
                int line = (offset - first) / perLine();
                double top = MARGIN / 2 + line * lineHeight;
                if (offset % perLine() == 0) {
                    text(
                            pen,
                            String.format(Locale.ROOT, "%04x", offset),
                            MARGIN,
                            top + lineHeight / 2,
                            TextAlignment.LEFT,
                            Ink.MUTED);
                }
                drawByte(pen, bytes, offset, top);
            }
        }

        private void drawByte(GraphicsContext pen, PacketDetail.Bytes bytes, int offset, double top) {
            int column = offset % perLine();
            byte value = bytes.data()[offset];
            boolean selected = bytes.isSelected(offset);
            if (selected) {
                boolean joined = column + 1 < perLine() && bytes.isSelected(offset + 1);
                pen.setFill(ink(Ink.BLUE));
                pen.fillRect(
                        Math.floor(hexX(column)) - 2,
                        top,
                        Math.ceil(joined ? hexX(column + 1) - hexX(column) : 2 * character) + 4,
                        lineHeight);
                pen.fillRect(Math.floor(textX(column, perLine())), top, Math.ceil(character) + 1, lineHeight);
            }
            boolean printable = value >= ' ' && value <= '~';
            text(
                    pen,
                    HexFormat.of().toHexDigits(value),
                    hexX(column),
                    top + lineHeight / 2,
                    TextAlignment.LEFT,
                    selected ? Ink.ON_COLOUR : value == 0 ? Ink.MUTED : Ink.TEXT);
            text(
                    pen,
                    printable ? String.valueOf((char) value) : "·",
                    textX(column, perLine()),
                    top + lineHeight / 2,
                    TextAlignment.LEFT,
                    selected ? Ink.ON_COLOUR : printable ? Ink.TEXT : Ink.MUTED);
        }
    }
}
