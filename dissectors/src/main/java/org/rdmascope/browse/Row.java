package org.rdmascope.browse;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rdmascope.output.table.Cell;
import org.rdmascope.text.Words;

/** A row that was read back from a {@link RowLog}. Its keys are those of the table, and of the log's own columns. */
public final class Row {
    private final long index;
    private final Map<String, Integer> places;
    private final List<Cell> cells;

    Row(long index, Map<String, Integer> places, List<Cell> cells) {
        this.index = index;
        this.places = places;
        this.cells = cells;
    }

    /** Its place in the log, which stays the same in any order. */
    public long index() {
        return index;
    }

    public Cell cell(String key) {
        return cells.get(Objects.requireNonNull(places.get(key), key));
    }

    public boolean hasColumn(String key) {
        return places.containsKey(key);
    }

    /** The id of the connection that the row is, or belongs to; else 0. */
    public int connection() {
        return (int) number(hasColumn("connection") ? "connection" : "id");
    }

    public boolean has(String key) {
        return !(cell(key) instanceof Cell.Null);
    }

    /** 0 if it is not known. */
    public long number(String key) {
        return numberOf(cell(key));
    }

    /** Safe to show; empty if it is not known. */
    public String text(String key) {
        return Words.printable(cell(key).plain());
    }

    public List<Cell> items(String key) {
        return cell(key) instanceof Cell.Items items ? items.values() : List.of();
    }

    /** The frame that best stands for the row, or 0. */
    public long frame() {
        if (places.containsKey("first_frame")) {
            return number("first_frame");
        }
        List<Cell> frames = items("frames");
        return frames.isEmpty() ? 0 : numberOf(frames.get(0));
    }

    static long numberOf(Cell cell) {
        return cell instanceof Cell.Count count ? count.value() : 0;
    }

    static Cell member(Cell group, String key) {
        for (Cell.Member member : group instanceof Cell.Group all ? all.members() : List.<Cell.Member>of()) {
            if (member.key().equals(key)) {
                return member.value();
            }
        }
        return Cell.NULL;
    }

    /** A list of short lists, for the columns that only a front end reads. */
    static Cell tuple(Cell... parts) {
        return new Cell.Items(List.of(parts));
    }

    static Cell part(Cell tuple, int index) {
        return ((Cell.Items) tuple).values().get(index);
    }
}
