package org.rdmascope.wire;

import io.kaitai.struct.KaitaiStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fixed-size header of a grammar. The generated class {@code Headers} has a constant for each.
 *
 * @param <T> the parser that Kaitai Struct generated for it
 */
public final class Header<T> {
    /** What the build generates for all headers at once. */
    public interface Catalog {
        Object parse(int id, KaitaiStream in);

        List<Slot> slots(int id);

        List<Unnamed> unnamed(int id);
    }

    private final int id;
    private final int size;
    private final String label;
    private final String protocol;
    private final String summary;
    private final Catalog catalog;

    // Built on first use, to keep start-up short. A race builds an equal immutable list twice.
    private @Nullable List<Slot> slots;

    public Header(int id, int size, String label, String protocol, String summary, Catalog catalog) {
        this.id = id;
        this.size = size;
        this.label = label;
        this.protocol = protocol;
        this.summary = summary;
        this.catalog = catalog;
    }

    /** The position in {@code Headers.ALL}; it changes between builds. */
    public int id() {
        return id;
    }

    public int size() {
        return size;
    }

    public String label() {
        return label;
    }

    /** The name of the protocol field that this header belongs to; empty for the headers of capture files. */
    public String protocol() {
        return protocol;
    }

    /** The header's part of a packet's summary line, with field names in braces; may be empty. */
    public String summary() {
        return summary;
    }

    public List<Slot> slots() {
        List<Slot> known = slots;
        if (known == null) {
            known = catalog.slots(id);
            slots = known;
        }
        return known;
    }

    /** The members that no slot names. */
    public List<Unnamed> unnamed() {
        return catalog.unnamed(id);
    }

    /** Parses at the stream's position. The caller has checked that {@link #size()} bytes are there. */
    @SuppressWarnings("unchecked") // The generator pairs each id with its parser's class.
    public T parse(KaitaiStream in) {
        return (T) catalog.parse(id, in);
    }

    @Override
    public String toString() {
        return label;
    }
}
