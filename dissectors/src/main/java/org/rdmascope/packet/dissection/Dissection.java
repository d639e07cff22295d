package org.rdmascope.packet.dissection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;

/**
 * What is known about one frame: a flat list of headers and single fields, in the order found. It holds places and
 * numbers only; a header's fields are read from the bytes when somebody asks, through the registry.
 */
public final class Dissection {
    /** Bytes joined from several frames. Items refer to the n-th of these as source n; source 0 is the frame. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never written after it is made.
    public record Source(String label, byte[] bytes, List<Span> spans) {}

    /** The source of an item that has no bytes. */
    public static final int NO_SOURCE = -1;

    /** A frame full of tiny messages stops adding items here. */
    private static final int MAX_ITEMS = 65_536;

    private static final Reassembly RESTORED = new Reassembly("", 0);

    private final boolean recording;
    private final List<Source> sources = new ArrayList<>();
    private final List<Reassembly> origins = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private int size;
    private int stateless;
    private GrammarFields grammarFields = GrammarFields.NONE;

    /** For each item: its header's id, or the complement of its field's id; its source; offset; length. */
    private int[] items = new int[4 * 4];

    private long[] values = new long[4];

    /** A dissection that is not recording ignores what it is given, so that analysis alone builds nothing. */
    public Dissection(boolean recording) {
        this.recording = recording;
    }

    public boolean isRecording() {
        return recording;
    }

    /** Says what the ids after the built-in ones stand for, before an item has one. */
    public void use(GrammarFields fields) {
        grammarFields = fields;
    }

    public GrammarFields grammarFields() {
        return grammarFields;
    }

    public void clear() {
        size = 0;
        stateless = 0;
        if (!sources.isEmpty() || !texts.isEmpty()) {
            sources.clear();
            origins.clear();
            texts.clear();
        }
    }

    /** A header of which {@code captured} bytes are at index {@code at} of the payload's array. */
    public void addHeader(Header<?> header, Payload in, int at, int captured) {
        if (recording) {
            add(header.id(), sourceOf(in), at - in.frameStart(), captured, 0);
        }
    }

    /** A field whose value is these bytes. */
    public void addBytes(Field field, Payload bytes) {
        if (recording) {
            add(~field.id(), sourceOf(bytes), bytes.offset() - bytes.frameStart(), bytes.captured(), bytes.length());
        }
    }

    /** A number that was read or worked out from these bytes. */
    public void addNumber(Field field, long value, Payload from) {
        if (recording) {
            add(~field.id(), sourceOf(from), from.offset() - from.frameStart(), from.captured(), value);
        }
    }

    public void addNumber(Field field, long value) {
        if (recording) {
            add(~field.id(), NO_SOURCE, 0, 0, value);
        }
    }

    public void addLabel(Field field) {
        addNumber(field, 1);
    }

    public void addText(Field field, String text) {
        if (recording) {
            restoreText(field, text, NO_SOURCE, 0, 0);
        }
    }

    /** A text that was decoded from these bytes. Only a field of the user's has both. */
    public void addText(Field field, String text, Payload from) {
        if (recording) {
            restoreText(field, text, sourceOf(from), from.offset() - from.frameStart(), from.captured());
        }
    }

    /** Says that the items so far come from the frame alone, so that a store need not keep them. */
    public void markStateless() {
        stateless = size;
    }

    /** How many of the first items decoding the frame again would give. */
    public int statelessSize() {
        return stateless;
    }

    /** Makes this a copy of another, for reading. */
    public void copyFrom(Dissection other) {
        clear();
        if (values.length < other.size) {
            items = new int[other.items.length];
            values = new long[other.values.length];
        }
        size = other.size;
        stateless = other.stateless;
        grammarFields = other.grammarFields;
        System.arraycopy(other.items, 0, items, 0, 4 * size);
        System.arraycopy(other.values, 0, values, 0, size);
        for (int i = 0; i < other.sources.size(); i++) {
            restoreSource(other.sources.get(i));
        }
        for (int i = 0; i < other.texts.size(); i++) {
            texts.add(other.texts.get(i));
        }
    }

    /** Adds what the analysis said in another dissection of the same frame. */
    public void addNotesOf(Dissection other) {
        int sourcesBefore = sources.size();
        grammarFields = other.grammarFields.all().isEmpty() ? grammarFields : other.grammarFields;
        other.sources.forEach(this::restoreSource);
        for (int i = other.stateless; i < other.size; i++) {
            int source = other.source(i);
            if (other.isText(i)) {
                restoreText(
                        other.field(i),
                        other.text(i),
                        source > 0 ? sourcesBefore + source : source,
                        other.offset(i),
                        other.length(i));
            } else {
                add(
                        other.type(i),
                        source > 0 ? sourcesBefore + source : source,
                        other.offset(i),
                        other.length(i),
                        other.values[i]);
            }
        }
    }

    /** Puts back a stored source, and returns its number. */
    public int restoreSource(Source source) {
        origins.add(RESTORED);
        sources.add(source);
        return sources.size();
    }

    public void restoreText(Field field, String text, int source, int offset, int length) {
        texts.add(text);
        add(~field.id(), source, offset, length, texts.size() - 1L);
    }

    /** Puts back a stored item that is not a text. */
    public void restore(int type, int source, int offset, int length, long value) {
        add(type, source, offset, length, value);
    }

    private void add(int type, int source, int offset, int length, long value) {
        if (size >= MAX_ITEMS - 1 && !(size < MAX_ITEMS && type == ~Fields._WS_DISSECTOR_BUG.id())) {
            if (size < MAX_ITEMS) {
                addText(
                        Fields._WS_DISSECTOR_BUG,
                        "the frame has more than 65,535 headers and fields; the rest is not shown");
            }
            return;
        }
        if (size == values.length) {
            items = Arrays.copyOf(items, 8 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        int at = 4 * size;
        items[at] = type;
        items[at + 1] = source;
        items[at + 2] = offset;
        items[at + 3] = length;
        values[size++] = value;
    }

    private int sourceOf(Payload payload) {
        Reassembly origin = payload.origin();
        if (origin == null) {
            return 0;
        }
        int known = origins.lastIndexOf(origin);
        if (known >= 0 && sources.get(known).bytes().length == origin.captured()) {
            return known + 1;
        }
        Payload whole = origin.payload();
        origins.add(origin);
        sources.add(new Source(origin.label(), whole.toArray(), whole.spans()));
        return sources.size();
    }

    public int size() {
        return size;
    }

    /** The id of the item's header, or the complement of its field's id. */
    public int type(int item) {
        return items[4 * item];
    }

    /** Whether the item's value is {@link #text}. */
    public boolean isText(int item) {
        return !isHeader(item)
                && (source(item) == NO_SOURCE || GrammarFields.isOwn(id(item)))
                && field(item).kind() == Field.Kind.TEXT;
    }

    public boolean isHeader(int item) {
        return items[4 * item] >= 0;
    }

    /** The id of the item's header, or of its field. */
    public int id(int item) {
        return isHeader(item) ? items[4 * item] : ~items[4 * item];
    }

    public Header<?> header(int item) {
        return Headers.ALL.get(id(item));
    }

    public Field field(int item) {
        return grammarFields.withId(id(item));
    }

    public int source(int item) {
        return items[4 * item + 1];
    }

    /** From the first byte of the item's source. */
    public int offset(int item) {
        return items[4 * item + 2];
    }

    /** The bytes at hand, which for a cut header are fewer than its size. */
    public int length(int item) {
        return items[4 * item + 3];
    }

    /** A number field's value; for a field of bytes, their length on the wire; for a label of the user's, how many items it holds. */
    public long number(int item) {
        return values[item];
    }

    /** The value of an item that {@link #isText}. */
    public String text(int item) {
        return texts.get((int) values[item]);
    }

    public List<Source> reassembled() {
        return sources;
    }
}
