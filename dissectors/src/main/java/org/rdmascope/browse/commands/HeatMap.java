package org.rdmascope.browse.commands;

import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.TimeSpan;

/** Commands counted by when they were sent and how long they took. */
public final class HeatMap {
    /** The commands of one column and row. */
    public static final class Tile {
        private long count;
        private long troubled;
        private long chosen;
        private long hidden;
        private long longest = -1;
        private long slowest;

        /** Of those that the search keeps. */
        public long count() {
            return count;
        }

        public long troubled() {
            return troubled;
        }

        public long chosen() {
            return chosen;
        }

        /** Those that the search leaves out. */
        public long hidden() {
            return hidden;
        }

        /** The place in the log of the slowest that is counted. */
        public long slowest() {
            return slowest;
        }
    }

    public final TimeSpan span;
    public final int columns;
    public final int rows;
    public final LatencyScale scale;
    private final @Nullable Tile[] tiles;
    private long most;

    private HeatMap(TimeSpan span, int columns, int rows, LatencyScale scale) {
        this.span = span;
        this.columns = columns;
        this.rows = rows;
        this.scale = scale;
        tiles = new Tile[columns * rows];
    }

    /** {@code chosen} holds the ids of the commands to mark. Interrupting the thread stops it. */
    public static HeatMap of(CommandIndex index, TimeSpan span, int columns, int rows, BitSet chosen)
            throws IOException {
        HeatMap map = new HeatMap(span, columns, rows, index.scale());
        index.scan(span, entry -> {
            if (map.holds(entry)) {
                map.add(entry, chosen.get((int) entry.id()));
            }
        });
        return map;
    }

    private boolean holds(CommandIndex.Entry entry) {
        return entry.isTimed() && span.holds(entry.from());
    }

    private void add(CommandIndex.Entry entry, boolean isChosen) {
        int at = columnAt(entry.from()) * rows + rowOf(entry);
        Tile tile = tiles[at];
        if (tile == null) {
            tile = new Tile();
            tiles[at] = tile;
        }
        if (!entry.matches()) {
            tile.hidden++;
            return;
        }
        most = Math.max(most, ++tile.count);
        tile.troubled += entry.isTroubled() ? 1 : 0;
        tile.chosen += isChosen ? 1 : 0;
        if (entry.nanos() > tile.longest) {
            tile.longest = entry.nanos();
            tile.slowest = entry.place();
        }
    }

    private int rowOf(CommandIndex.Entry entry) {
        return rowAt(scale.fractionOf(entry.nanos()));
    }

    /** The nearest row to a height from 0 to 1. */
    public int rowAt(double fraction) {
        return Math.max(0, Math.min(rows - 1, (int) (fraction * rows)));
    }

    /** The nearest column. */
    public int columnAt(long time) {
        return Math.max(0, Math.min(columns - 1, (int)
                ((double) (time - span.from()) * columns / (double) Math.max(1, span.nanos()))));
    }

    public long startOf(int column) {
        return span.from() + Math.round((double) span.nanos() * column / columns);
    }

    public long floorOf(int row) {
        return Math.round(scale.at((double) row / rows));
    }

    /** Null where there is no command. */
    public @Nullable Tile tile(int column, int row) {
        return tiles[column * rows + row];
    }

    /** The count of the fullest tile. */
    public long most() {
        return most;
    }

    /** The commands that are counted in a box of tiles, whose corners may come in any order. */
    public Choice choose(int column, int row, int otherColumn, int otherRow) {
        return new Choice(entry -> entry.matches()
                && holds(entry)
                && isBetween(columnAt(entry.from()), column, otherColumn)
                && isBetween(rowOf(entry), row, otherRow));
    }

    private static boolean isBetween(int value, int one, int other) {
        return Math.min(one, other) <= value && value <= Math.max(one, other);
    }
}
