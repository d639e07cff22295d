package org.rdmascope.diagnosis.delivery;

import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.packet.decode.IcmpError;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Stall;

/**
 * A stall that never ended, beside the other traffic of its two hosts.
 *
 * @param all the connections between them, each seen from the stall's sender
 * @param report what a router said of the sender's packets meanwhile
 */
public record Blockage(Stall stall, List<Surroundings.Ends> all, IcmpError.@Nullable Kind report) {
    Connection connection() {
        return stall.connection();
    }

    Endpoint from() {
        return stall.from();
    }

    Endpoint to() {
        return stall.to();
    }

    /** Whether the sender went on repeating what had been answered at the tap. */
    boolean isIgnoring() {
        return stall.tries().ignored() > 0;
    }

    /** Whether the wire states why the packets died, so that there is nothing to guess: a router said so, or they were corrupt. */
    boolean hasStatedCause() {
        long corrupt = Stream.of(from().badCrcs, from().badChecksums)
                .filter(bad ->
                        connection().droppedCorrupt(stall.sender(), bad) && bad.frames.lastTime() >= stall.began())
                .mapToLong(bad -> bad.frames.count())
                .sum();
        return (corrupt > 0 && corrupt >= stall.tries().rounds())
                || (report != null
                        && !(report == IcmpError.Kind.TOO_BIG
                                && connection().transport.isByteStream()));
    }

    /** How many other connections of the two hosts, open at the time, got answers after this one had stopped getting them. */
    long othersAnswered() {
        long since = Math.min(stall.tries().firstTime(), stall.began() + 4 * from().roundTrip);
        return all.stream()
                .filter(ends -> ends.connection() != connection()
                        && ends.connection().start.time() < stall.tries().lastTime()
                        && ends.from().lastAnsweredTime > since)
                .count();
    }

    int largest(ToIntFunction<Surroundings.Ends> size) {
        return all.stream().mapToInt(size).max().orElse(0);
    }
}
