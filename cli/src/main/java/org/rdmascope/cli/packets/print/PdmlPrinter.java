package org.rdmascope.cli.packets.print;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLStreamException;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.TreeBuilder;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** {@code -T pdml}: each packet's tree as XML. */
public final class PdmlPrinter implements PacketPrinter {
    private final TreeBuilder trees = new TreeBuilder();
    private final XmlLines xml = new XmlLines();
    private final FieldReader time = FieldReader.of(Fields.FRAME_TIME);
    private final FieldReader epoch = FieldReader.of(Fields.FRAME_TIME_EPOCH);
    private final Unfolding unfolding;

    public PdmlPrinter(Unfolding unfolding) throws IOException {
        this.unfolding = unfolding;
    }

    @Override
    public AnalysisLevel effort() {
        return AnalysisLevel.TRACKING;
    }

    @Override
    public void begin(TextBuffer out) throws IOException {
        xml.print(out, () -> xml.begin("pdml"));
    }

    @Override
    public void print(DissectedFrame packet, TextBuffer out) throws IOException {
        xml.print(out, () -> {
            xml.open("packet");
            general(packet);
            for (DetailNode root : trees.roots(packet)) {
                element("proto", root, packet, unfolding);
            }
            xml.close();
        });
    }

    @Override
    public void end(TextBuffer out) throws IOException {
        xml.print(out, xml::close);
    }

    private void general(DissectedFrame packet) throws XMLStreamException {
        String size = Integer.toString(packet.length());
        long captured = (long) packet.frame().captured - packet.frame().pseudoHeader;
        long number = packet.frame().number;
        xml.open("proto", "name", "geninfo", "pos", "0", "showname", "General information", "size", size);
        fact("num", "Number", Long.toString(number), Long.toHexString(number), size);
        fact("len", "Frame Length", size, Integer.toHexString(packet.length()), size);
        fact("caplen", "Captured Length", Long.toString(captured), Long.toHexString(captured), size);
        fact("timestamp", "Captured Time", time.text(packet), epoch.text(packet), size);
        xml.close();
    }

    private void fact(String name, String title, String shown, String value, String size) throws XMLStreamException {
        xml.empty("field", "name", name, "pos", "0", "show", shown, "showname", title, "value", value, "size", size);
    }

    private void element(String tag, DetailNode node, DissectedFrame packet, Unfolding chosen)
            throws XMLStreamException {
        Field field = node.field();
        if (field != null && node.children().isEmpty() && tag.equals("field")) {
            xml.empty(tag, attributes(field, node, packet));
            return;
        }
        if (field != null) {
            xml.open(tag, attributes(field, node, packet));
        }
        if (field != null && !chosen.opens(node)) {
            xml.empty("field", "name", "filtered", "value", field.name());
        } else {
            for (DetailNode child : node.children()) {
                element("field", child, packet, chosen.below(node));
            }
        }
        if (field != null) {
            xml.close();
        }
    }

    private static String[] attributes(Field field, DetailNode node, DissectedFrame packet) {
        int size = node.hasBytes() ? node.endByte() - node.firstByte() : 0;
        List<String> all = new ArrayList<>(List.of("name", field.name(), "showname", node.text()));
        all.addAll(List.of("size", Integer.toString(size), "pos", Integer.toString(node.firstByte())));
        if (field.kind() == Field.Kind.PROTOCOL) {
            return all.toArray(String[]::new);
        }
        all.addAll(List.of("show", node.value()));
        if (size > 0 && field.kind() != Field.Kind.LABEL) {
            int start = packet.start(node.source()) + node.firstByte();
            String bytes = HexFormat.of().formatHex(packet.array(node.source()), start, start + size);
            boolean isMasked = node.bitLength() != 8 * size && node.value().matches("\\d{1,18}|0x\\p{XDigit}{1,15}");
            all.addAll(
                    isMasked
                            ? List.of(
                                    "value",
                                    Long.toHexString(Long.decode(node.value())).toUpperCase(Locale.ROOT),
                                    "unmaskedvalue",
                                    bytes)
                            : List.of("value", bytes));
        }
        return all.toArray(String[]::new);
    }
}
