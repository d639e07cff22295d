package org.rdmascope.cli.packets.print;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.wire.Field;

/** A detail tree in tshark's two JSON shapes. A name that occurs more than once becomes an array. */
final class JsonTree {
    private final JsonGenerator json;
    private final boolean elastic;

    JsonTree(JsonGenerator json, boolean elastic) {
        this.json = json;
        this.elastic = elastic;
    }

    void writeLayers(List<DetailNode> roots, Unfolding chosen) throws IOException {
        for (Map.Entry<String, List<DetailNode>> layer :
                byName(roots, false, chosen).entrySet()) {
            String name = elastic ? layer.getKey().replace('.', '_') : layer.getKey();
            write(name, layer.getValue(), true, name + "_", chosen);
        }
    }

    /** Headers with no name of their own are dissolved; with {@code flat}, every level is. */
    private static Map<String, List<DetailNode>> byName(List<DetailNode> nodes, boolean flat, Unfolding chosen) {
        Map<String, List<DetailNode>> named = new LinkedHashMap<>();
        collect(nodes, flat, chosen, named);
        return named;
    }

    private static void collect(
            List<DetailNode> nodes, boolean flat, Unfolding chosen, Map<String, List<DetailNode>> into) {
        for (DetailNode node : nodes) {
            Field field = node.field();
            if (field != null) {
                into.computeIfAbsent(field.name(), unused -> new ArrayList<>()).add(node);
            }
            if (field == null || (flat && chosen.opens(node))) {
                collect(node.children(), flat, chosen.below(node), into);
            }
        }
    }

    private void write(String key, List<DetailNode> nodes, boolean asObjects, String prefix, Unfolding chosen)
            throws IOException {
        json.writeFieldName(key);
        if (nodes.size() > 1) {
            json.writeStartArray();
        }
        for (DetailNode node : nodes) {
            if (asObjects && !node.children().isEmpty() && !chosen.opens(node)) {
                json.writeStartObject();
                json.writeStringField(
                        "filtered", Objects.requireNonNull(node.field()).name());
                json.writeEndObject();
            } else if (asObjects && !node.children().isEmpty()) {
                writeChildren(node, prefix, chosen.below(node));
            } else if (elastic && kind(node) == Field.Kind.FLAG) {
                json.writeBoolean(node.value().equals("1"));
            } else {
                json.writeString(node.value());
            }
        }
        if (nodes.size() > 1) {
            json.writeEndArray();
        }
    }

    private void writeChildren(DetailNode parent, String prefix, Unfolding chosen) throws IOException {
        json.writeStartObject();
        for (Map.Entry<String, List<DetailNode>> child :
                byName(parent.children(), elastic, chosen).entrySet()) {
            List<DetailNode> nodes = child.getValue();
            if (elastic) {
                write(prefix + child.getKey().replace('.', '_'), nodes, false, prefix, chosen);
            } else {
                boolean label = kind(nodes.get(0)) == Field.Kind.LABEL;
                write(child.getKey(), nodes, label, prefix, chosen);
                if (!label && !nodes.get(0).children().isEmpty()) {
                    write(child.getKey() + "_tree", nodes, true, prefix, chosen);
                }
            }
        }
        json.writeEndObject();
    }

    private static Field.Kind kind(DetailNode node) {
        return Objects.requireNonNull(node.field()).kind();
    }
}
