package org.rdmascope.api;

import java.io.Serializable;
import java.util.Optional;
import java.util.OptionalInt;

/** A row of the table {@code connections}, with its main keys as methods. */
public final class ConnectionRow extends Row {
    private static final long serialVersionUID = 1;

    /** One end, with the limit on its READs and the most that it had outstanding. */
    public static final class End implements Serializable {
        private static final long serialVersionUID = 1;

        private final Row row;
        private final String side;

        private End(Row row, String side) {
            this.row = row;
            this.side = side;
        }

        public String address() {
            return row.text(side + ".address").orElseThrow();
        }

        public OptionalInt port() {
            return row.integer(side + ".port");
        }

        public OptionalInt qp() {
            return row.integer(side + ".qp");
        }

        public OptionalInt agreedReads() {
            return row.integer("reads.by_" + side + ".agreed");
        }

        public OptionalInt peakReads() {
            return row.integer("reads.by_" + side + ".peak");
        }
    }

    ConnectionRow(Row row) {
        super(row);
    }

    public int id() {
        return integer("id").orElseThrow();
    }

    public String transport() {
        return text("transport").orElseThrow();
    }

    public String state() {
        return text("state").orElseThrow();
    }

    public Optional<String> protocol() {
        return text("protocol");
    }

    public End active() {
        return new End(this, "active");
    }

    public End passive() {
        return new End(this, "passive");
    }
}
