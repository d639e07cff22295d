package org.rdmascope.browse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.rdmascope.store.Varints.number;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.output.table.Cell;
import org.rdmascope.store.Varints;

/**
 * The stored form of a row's cells. Texts that repeat, such as addresses and the reasons of inferred steps, are stored
 * as their number in a dictionary of bounded size. One thread encodes; any may decode what was encoded before.
 */
final class CellCodec {
    private static final int MAX_WORDS = 4096;
    private static final int LONGEST_WORD = 1024;
    private static final int NULL = 0;
    private static final int TEXT = 1;
    private static final int YES = 2;
    private static final int NO = 3;
    private static final int ITEMS = 4;
    private static final int GROUP = 5;
    private static final int COUNT = 6;
    private static final List<Cell.Unit> UNITS = List.of(Cell.Unit.values());

    private final Map<String, Integer> wordNumbers = new HashMap<>();
    private final String[] words = new String[MAX_WORDS];
    private final Varints out = new Varints();

    byte[] encode(List<Cell> cells) {
        out.buffer().clear();
        putAll(cells);
        byte[] record = new byte[out.buffer().position()];
        out.buffer().get(0, record);
        return record;
    }

    private void putAll(List<Cell> cells) {
        out.put(cells.size());
        for (int i = 0; i < cells.size(); i++) {
            put(cells.get(i));
        }
    }

    private void put(Cell cell) {
        if (cell instanceof Cell.Count count) {
            out.put(COUNT + UNITS.indexOf(count.unit()));
            out.put(count.value());
        } else if (cell instanceof Cell.Text text) {
            out.put(TEXT);
            put(text.value(), !text.value().startsWith("0x"));
        } else if (cell instanceof Cell.Flag flag) {
            out.put(flag.value() ? YES : NO);
        } else if (cell instanceof Cell.Items items) {
            out.put(ITEMS);
            putAll(items.values());
        } else if (cell instanceof Cell.Group group) {
            out.put(GROUP);
            out.put(group.members().size());
            for (Cell.Member member : group.members()) {
                put(member.key(), true);
                put(member.value());
            }
            put(group.words(), false);
        } else {
            out.put(NULL);
        }
    }

    private void put(String text, boolean mayRepeat) {
        Integer known = mayRepeat ? wordNumbers.get(text) : null;
        if (known == null && mayRepeat && wordNumbers.size() < MAX_WORDS && text.length() <= LONGEST_WORD) {
            known = wordNumbers.size();
            words[known] = text;
            wordNumbers.put(text, known);
        }
        if (known != null) {
            out.put(2L * known + 1);
        } else {
            byte[] bytes = text.getBytes(UTF_8);
            out.put(2L * bytes.length);
            out.room(bytes.length).put(bytes);
        }
    }

    List<Cell> decode(ByteBuffer in) {
        int count = (int) number(in);
        List<Cell> cells = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            cells.add(cell(in));
        }
        return cells;
    }

    private Cell cell(ByteBuffer in) {
        int kind = in.get();
        return switch (kind) {
            case NULL -> Cell.NULL;
            case TEXT -> new Cell.Text(text(in));
            case YES, NO -> new Cell.Flag(kind == YES);
            case ITEMS -> new Cell.Items(decode(in));
            case GROUP -> group(in);
            default -> new Cell.Count(number(in), UNITS.get(kind - COUNT));
        };
    }

    private Cell group(ByteBuffer in) {
        List<Cell.Member> members = new ArrayList<>();
        for (long left = number(in); left > 0; left--) {
            members.add(new Cell.Member(text(in), cell(in)));
        }
        return new Cell.Group(members, text(in));
    }

    private String text(ByteBuffer in) {
        int head = (int) number(in);
        if (head % 2 == 1) {
            return words[head / 2];
        }
        String text = new String(in.array(), in.arrayOffset() + in.position(), head / 2, UTF_8);
        in.position(in.position() + head / 2);
        return text;
    }
}
