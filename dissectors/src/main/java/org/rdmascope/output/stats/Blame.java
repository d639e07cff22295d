package org.rdmascope.output.stats;

import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.LatencySplit.Party;
import org.rdmascope.text.Words;

/** Network or target? The answer in a sentence. */
public final class Blame {
    private static final double MOSTLY = 0.6;

    private Blame() {}

    /** Null if the capture lacks the acknowledgments that tell. */
    public static @Nullable String inWords(IoStatistics io) {
        CommandGroup work = io.workload();
        long total = total(work);
        if (total == 0) {
            return null;
        }
        Party main = dominant(work);
        return (main == null ? "no one party dominates" : "mostly " + place(main)) + ": "
                + (work.equals(io.all()) ? "a command" : "a read or write") + " takes " + Words.duration(total)
                + " on average, "
                + Stream.of(Party.values())
                        .map(party -> Words.duration(work.meanNanos(party)) + " ("
                                + Words.percent((double) work.meanNanos(party) / (double) total) + ") " + place(party))
                        .collect(Collectors.joining(", "));
    }

    private static long total(CommandGroup work) {
        return Stream.of(Party.values()).mapToLong(work::meanNanos).sum();
    }

    /** Null if none takes most of the time. */
    public static @Nullable Party dominant(CommandGroup work) {
        return Stream.of(Party.values())
                .filter(party -> (double) work.meanNanos(party) > MOSTLY * (double) total(work))
                .findFirst()
                .orElse(null);
    }

    public static String place(Party party) {
        return party == Party.NETWORK ? "on the network" : "in the " + Words.of(party);
    }

    /** What the position of the tap hides. */
    public static String caveat(IoStatistics io) {
        OptionalLong back = io.initiatorRoundTrip();
        return "The initiator also waits for its own queues, and for its round trip to the capture point"
                + (back.isPresent()
                        ? " (at least " + Words.duration(back.getAsLong()) + ")"
                        : ", which the capture does not show");
    }
}
