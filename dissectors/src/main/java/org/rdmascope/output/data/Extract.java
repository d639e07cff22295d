package org.rdmascope.output.data;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.model.Address;
import org.rdmascope.model.Side;
import org.rdmascope.text.Words;

/** A message or a command's data, as far as the capture holds it. Its content is valid only during the call that passes it.
 *
 * @param what such as "send", or the command's name
 * @param frame its first
 * @param lacks the bytes that are missing within its length
 * @param lacksStart whether more came before the byte that is here taken as the first
 * @param lacksEnd whether more may have come after its length */
public record Extract(
        int connection,
        Side side,
        Address from,
        String what,
        long frame,
        long length,
        Content content,
        List<Content.Range> lacks,
        boolean lacksStart,
        boolean lacksEnd) {
    private static final int MOST_NAMED = 8;

    public boolean isWhole() {
        return lacks.isEmpty() && !lacksStart && !lacksEnd;
    }

    /** What can be written with no mark for a hole: the bytes from its first up to the first that is missing. */
    public Content.Range unbroken() {
        return new Content.Range(
                0, lacksStart ? 0 : lacks.isEmpty() ? length : lacks.get(0).from());
    }

    /** What is at hand, in order. */
    public List<Content.Range> runs() {
        return content.runs().stream()
                .filter(run -> run.from() < length)
                .map(run -> new Content.Range(run.from(), Math.min(length, run.to())))
                .toList();
    }

    /** It may quote text from packets. */
    public String title() {
        return what + " of " + (lacksStart || lacksEnd ? "at least " : "") + Words.count(length, "byte") + " from "
                + from + ", frame " + frame;
    }

    /** Only if it is not whole. */
    public String lackInWords() {
        List<String> parts = new ArrayList<>();
        if (lacksStart) {
            parts.add("its start");
        }
        lacks.stream().limit(MOST_NAMED).forEach(range -> parts.add(range.toString()));
        if (lacks.size() > MOST_NAMED) {
            parts.add(Words.count(lacks.size() - MOST_NAMED, "more range"));
        }
        if (lacksEnd) {
            parts.add("its end");
        }
        return "of the " + title() + ", the capture lacks " + String.join(", ", parts);
    }
}
