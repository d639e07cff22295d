package org.rdmascope.output.check;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.rdmascope.text.Words;

/** Counts rows or frames, and keeps the words for the first few. */
final class Evidence {
    private static final int KEPT = 5;
    private static final int LONGEST_LINE = 500;

    private final List<String> first = new ArrayList<>();
    private long count;

    void add(Supplier<String> words) {
        if (count++ < KEPT) {
            String line = Words.printable(words.get());
            first.add(line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line);
        }
    }

    long count() {
        return count;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(first);
        if (count > KEPT) {
            lines.add("and " + (count - KEPT) + " more");
        }
        return lines;
    }
}
