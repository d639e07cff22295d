package org.rdmascope.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/** One fact of a {@link Sentence}. */
public sealed interface Value extends Serializable {
    String words();

    /** How a number is written for people. */
    enum Unit {
        PLAIN,
        NANOS,
        BYTES,
        FRAME,
        KEY,
        MEMORY_ADDRESS,
        QP,
        MAC,
        BITS_PER_SECOND,
        PARTS_PER_MILLION
    }

    record Quantity(long number, Unit unit) implements Value {
        @Override
        public String words() {
            return switch (unit) {
                case PLAIN, FRAME -> Long.toString(number);
                case NANOS -> Words.duration(number);
                case BYTES -> Words.size(number);
                case KEY -> Hex.key(number);
                case MEMORY_ADDRESS -> Hex.address(number);
                case QP -> Hex.qp((int) number);
                case MAC -> Hex.mac(number);
                case BITS_PER_SECOND -> Words.rate(number);
                case PARTS_PER_MILLION -> Words.percent((double) number / 1e6);
            };
        }
    }

    record Count(long number, String noun) implements Value {
        @Override
        public String words() {
            return Words.count(number, noun);
        }

        // Written out because the generated ones are slow to link at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Count that && number == that.number && noun.equals(that.noun);
        }

        @Override
        public int hashCode() {
            return 31 * Long.hashCode(number) + noun.hashCode();
        }
    }

    record Host(Address address, @Nullable Integer port) implements Value {
        @Override
        public String words() {
            return port == null ? address.toString() : address.withPort(port);
        }
    }

    /** May quote packets. */
    record Text(String words) implements Value {}
}
