package org.rdmascope.model;

import java.io.Serializable;
import java.util.StringJoiner;
import org.rdmascope.text.Words;

/** What a finding cost: time lost, and packets and payload bytes sent again. 0 where it does not apply. */
public record Cost(long nanos, long packets, long bytes) implements Serializable {
    public static final Cost NONE = new Cost(0, 0, 0);

    public Cost plus(Cost other) {
        return new Cost(nanos + other.nanos, packets + other.packets, bytes + other.bytes);
    }

    /** Empty if there is none. */
    public String inWords() {
        StringJoiner words = new StringJoiner(", ");
        if (nanos > 0) {
            words.add(Words.duration(nanos) + " lost");
        }
        if (packets > 0) {
            words.add(
                    Words.count(packets, "packet") + (bytes > 0 ? " (" + Words.size(bytes) + ")" : "") + " sent again");
        }
        return words.toString();
    }
}
