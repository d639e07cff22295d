package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Evidence;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.packet.fields.DetailTree;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;
import org.rdmascope.wire.Field;

/** The selected packet's tree and bytes, with one selection between them. */
public final class PacketDetail {
    /** The bytes from {@code from} up to {@code to}. */
    public record Range(int from, int to) {
        public boolean contains(int offset) {
            return from <= offset && offset < to;
        }
    }

    /** What the hex pane shows: one source, and the bytes of it that are selected. */
    @SuppressWarnings("ArrayRecordComponent") // The bytes are shown and never compared.
    public record Bytes(int source, byte[] data, List<Range> selected) {
        static final Bytes NONE = new Bytes(0, new byte[0], List.of());

        public boolean isSelected(int offset) {
            return selected.stream().anyMatch(range -> range.contains(offset));
        }
    }

    /** Null while no packet is selected. */
    public final ObjectProperty<DetailTree> tree = new SimpleObjectProperty<>();

    /** Null while no line of the tree is selected. */
    public final ObjectProperty<DetailNode> node = new SimpleObjectProperty<>();

    public final ObjectProperty<Bytes> bytes = new SimpleObjectProperty<>(Bytes.NONE);

    private final StoreReader reader;
    private final Background background;
    private final PacketList list;
    private long frame;
    /** What can change about a frame that is shown. */
    private List<Object> state = List.of();

    /** The field that the user chose last, which is selected again in the next packet that has it. */
    private @Nullable Field kept;

    PacketDetail(PacketStore store, PacketList list, Background background) {
        this.list = list;
        reader = store.reader();
        this.background = background;
    }

    public long frame() {
        return frame;
    }

    /** Shows a frame; or, for the same one, whatever later frames have added to it. */
    void show(long number) {
        try {
            long displayedTime = reader.frame(list.displayed.get().before(number)).time;
            DissectedFrame packet = reader.read(number);
            packet.setDisplayedTime(displayedTime);
            List<Object> now = List.of(number, packet.dissection().size(), displayedTime, packet.frame().comments);
            if (!now.equals(state)) {
                frame = number;
                state = now;
                node.set(null);
                tree.set(DetailTree.of(packet));
                highlight(nodes().filter(each -> kept != null && kept.equals(each.field()))
                        .findFirst()
                        .orElse(null));
            }
        } catch (IOException e) {
            background.report("Cannot read the capture", e);
        }
    }

    /** Every line of the tree, from the top. */
    public Stream<DetailNode> nodes() {
        return tree.get() == null ? Stream.empty() : tree.get().roots().stream().flatMap(PacketDetail::withDescendants);
    }

    public static Stream<DetailNode> withDescendants(DetailNode top) {
        return Stream.concat(Stream.of(top), top.children().stream().flatMap(PacketDetail::withDescendants));
    }

    public void select(@Nullable DetailNode chosen) {
        kept = chosen == null ? null : chosen.field();
        highlight(chosen);
    }

    private void highlight(@Nullable DetailNode chosen) {
        node.set(chosen);
        showSource(chosen != null && chosen.hasBytes() ? chosen.source() : 0);
    }

    /** Selects the narrowest field that holds a byte of the source in view. */
    public void selectByte(int offset) {
        if (tree.get() == null) {
            return;
        }
        int source = bytes.get().source();
        DetailNode found = tree.get().nodeAt(source, offset);
        DetailNode inMessage = source == 0 ? nodeOfMessageAt(offset) : null;
        DetailNode chosen =
                inMessage != null && (found == null || inMessage.bitLength() <= found.bitLength()) ? inMessage : found;
        kept = chosen == null ? null : chosen.field();
        node.set(chosen);
        showSource(source);
    }

    /** The field of a reassembled message that this byte of the frame went into. */
    private @Nullable DetailNode nodeOfMessageAt(int offset) {
        List<Dissection.Source> sources = tree.get().sources();
        for (int source = 1; source < sources.size(); source++) {
            int position = 0;
            for (Span span : sources.get(source).spans()) {
                if (span.frame() == frame && range(span).contains(offset)) {
                    return tree.get().nodeAt(source, position + offset - span.offset());
                }
                position += span.length();
            }
        }
        return null;
    }

    /** On the frame's own bytes, a field of a reassembled message selects the part that came in this frame. */
    public void showSource(int source) {
        DetailNode chosen = node.get();
        List<Range> selected = List.of();
        if (chosen != null && chosen.hasBytes() && chosen.source() == source) {
            selected = List.of(new Range(chosen.firstByte(), chosen.endByte()));
        } else if (chosen != null && source == 0) {
            selected = tree.get().spans(chosen).stream()
                    .filter(span -> span.frame() == frame)
                    .map(PacketDetail::range)
                    .toList();
        }
        bytes.set(new Bytes(source, tree.get().sources().get(source).bytes(), selected));
    }

    /** Where on the wire the selected field of a reassembled message was, or else the whole of the message in view. */
    public List<Span> origins() {
        DetailNode chosen = node.get();
        if (chosen != null && chosen.hasBytes() && chosen.source() > 0) {
            return tree.get().spans(chosen);
        }
        return bytes.get().source() == 0
                ? List.of()
                : tree.get().sources().get(bytes.get().source()).spans();
    }

    /** Selects bytes of the frame that is shown. */
    void pin(Span span) {
        if (span.frame() == frame) {
            node.set(null);
            bytes.set(new Bytes(0, tree.get().sources().get(0).bytes(), List.of(range(span))));
        }
    }

    private static Range range(Span span) {
        return new Range(span.offset(), span.offset() + span.length());
    }

    /** The frame that a line points to, such as a request's response; else 0. */
    public static long link(DetailNode line) {
        Field field = line.field();
        return field != null
                        && field.kind() == Field.Kind.FRAME
                        && !line.value().isEmpty()
                ? Long.parseLong(line.value())
                : 0;
    }

    /** A display filter for the selected line's value. */
    public Optional<String> condition() {
        return Optional.ofNullable(node.get()).map(DetailNode::filter);
    }

    /** The frame that the selected line points to, or else the other end of the packet's command, or of its operation; else 0. */
    public long linkToFollow() {
        Stream<DetailNode> ends =
                Evidence.OTHER_ENDS.stream().flatMap(field -> nodes().filter(line -> field.equals(line.field())));
        return Stream.concat(Stream.ofNullable(node.get()), Stream.concat(ends, nodes()))
                .mapToLong(PacketDetail::link)
                .filter(other -> other != 0 && other != frame)
                .findFirst()
                .orElse(0);
    }

    public Set<Long> linkedFrames() {
        return nodes().map(PacketDetail::link)
                .filter(other -> other != 0 && other != frame)
                .collect(Collectors.toSet());
    }

    /** Those of the selected line, or else all that are in view. */
    public byte[] selectedBytes() {
        DetailNode chosen = node.get();
        if (chosen == null || !chosen.hasBytes()) {
            return bytes.get().data();
        }
        byte[] source = tree.get().sources().get(chosen.source()).bytes();
        return Arrays.copyOfRange(
                source, Math.min(chosen.firstByte(), source.length), Math.min(chosen.endByte(), source.length));
    }
}
