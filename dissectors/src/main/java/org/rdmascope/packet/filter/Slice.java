package org.rdmascope.packet.filter;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** Chosen bytes of each occurrence: {@code [start:length]}, {@code [first-last]}, {@code [index]} or a list of them. */
final class Slice implements Operand {
    private static final int TO_THE_END = -1;

    /** Both ends are included, and a negative one counts from the end. A {@code length} above 0 overrules {@code last}. */
    private record Range(int first, int last, int length) {}

    private final Operand whole;
    private final List<Range> ranges = new ArrayList<>();
    private final Values result = new Values();
    private final Values asBytes = new Values();

    Slice(Operand whole, Token brackets) throws FilterException {
        this.whole = whole;
        if (!whole.kind().isBytes() && addressSize(whole.kind()) == 0) {
            throw brackets.error("only bytes, text, addresses and protocols can be sliced");
        }
        try {
            for (String range : brackets.text().split(",", -1)) {
                ranges.add(range(range.strip()));
            }
        } catch (NumberFormatException e) {
            throw brackets.error("a slice is [index], [start:length] or [first-last], and is not empty");
        }
    }

    private static int addressSize(Field.Kind kind) {
        return kind == Field.Kind.MAC ? 6 : kind == Field.Kind.IPV4 ? 4 : 0;
    }

    private static Range range(String text) {
        int colon = text.indexOf(':');
        if (colon >= 0) {
            int first = colon == 0 ? 0 : Integer.decode(text.substring(0, colon));
            if (colon == text.length() - 1) {
                return new Range(first, TO_THE_END, 0);
            }
            int length = Integer.decode(text.substring(colon + 1));
            if (length <= 0) {
                throw new NumberFormatException();
            }
            return new Range(first, 0, length);
        }
        int dash = text.indexOf('-', 1);
        int first = Integer.decode(dash < 0 ? text : text.substring(0, dash));
        int last = dash < 0 ? first : Integer.decode(text.substring(dash + 1));
        if (last < first && (last < 0) == (first < 0)) {
            throw new NumberFormatException();
        }
        return new Range(first, last, 0);
    }

    @Override
    public Field.Kind kind() {
        return whole.kind() == Field.Kind.TEXT ? Field.Kind.TEXT : Field.Kind.BYTES;
    }

    @Override
    public Values evaluate() {
        Values values = bytesOf(whole.evaluate());
        result.clear();
        for (int i = 0; i < values.count(); i++) {
            int start = result.scratch().size();
            if (copyRanges(values, i)) {
                result.addWritten(start);
            }
        }
        return result;
    }

    private boolean copyRanges(Values values, int index) {
        int size = values.length(index);
        for (int r = 0; r < ranges.size(); r++) {
            Range range = ranges.get(r);
            long first = range.first < 0 ? size + range.first : range.first;
            long last = range.length > 0 ? first + range.length - 1 : range.last < 0 ? size + range.last : range.last;
            if (first < 0 || last < first || last >= size) {
                return false;
            }
            result.scratch().append(values.array(index), values.offset(index) + (int) first, (int) (last - first + 1));
        }
        return true;
    }

    private Values bytesOf(Values values) {
        int size = addressSize(whole.kind());
        if (size == 0) {
            return values;
        }
        asBytes.clear();
        for (int i = 0; i < values.count(); i++) {
            for (int shift = 8 * size - 8; shift >= 0; shift -= 8) {
                asBytes.scratch().append((int) (values.number(i) >> shift));
            }
            asBytes.addWritten(i * size);
        }
        return asBytes;
    }
}
