package org.rdmascope.diagnosis.delivery;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.OtherTraffic;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.diagnosis.contrast.Trial;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.Transport;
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
public record Blockage(Stall stall, Surroundings around, List<Surroundings.Ends> all, IcmpError.@Nullable Kind report) {
    /** Programs exchange their queue pairs' numbers over TCP no longer than this before they use them. */
    private static final long JUST_BEFORE_NANOS = 5_000_000_000L;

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
        long corrupt = Stream.of(from().crcs(), from().checksums())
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
        long since = overdue();
        return all.stream()
                .filter(ends -> ends.connection() != connection()
                        && ends.connection().start.time() < stall.tries().lastTime()
                        && ends.from().lastAnsweredTime > since)
                .count();
    }

    /** From when an answer to anything else shows that not everything had stopped. */
    long overdue() {
        return Math.min(stall.tries().firstTime(), stall.began() + 4 * from().roundTrip);
    }

    /** How many third hosts exchanged traffic with this one meanwhile. */
    long othersServedBy(Endpoint end) {
        return around.touching(end.address)
                .filter(other -> !other.hosts().equals(connection().hosts())
                        && other.start.time() < stall.tries().lastTime()
                        && Math.max(other.active.lastAnsweredTime, other.passive.lastAnsweredTime) > overdue())
                .map(Connection::hosts)
                .distinct()
                .count();
    }

    /** Whether nothing ever got through on the connection but its set-up. */
    boolean neverWorked() {
        return stall.fromStart() && from().lastAnsweredTime == Long.MIN_VALUE;
    }

    /** What else one end answered the other meanwhile, or just before a connection that never worked. */
    OtherTraffic.@Nullable Answer otherAnswer(Endpoint by, Endpoint to) {
        return around.other.since(
                stall.fromStart()
                        ? stall.began() - JUST_BEFORE_NANOS
                        : stall.tries().firstTime(),
                by.address,
                to.address);
    }

    /** Whether its packets are of a kind that no router passes on. */
    boolean isUnroutable() {
        return from().transport == Transport.ROCEV1
                || (to().address.isLinkLocal() && connection().transport.isOnEthernet());
    }

    /** The last host that the sender had just talked with by way of another MAC address, as programs do to exchange their addresses. */
    OtherTraffic.@Nullable Answer routedContact() {
        return around.other
                .toStation(stall.began() - JUST_BEFORE_NANOS, from().sourceMac)
                .filter(answer ->
                        answer.at().time() <= stall.tries().firstTime() && answer.fromMac() != from().destinationMac)
                .max(Comparator.comparingLong(answer -> answer.at().frame()))
                .orElse(null);
    }

    Trial trial() {
        return Trial.connection(
                connection(),
                stall.sender(),
                TimeSpan.between(overdue(), stall.span().to()));
    }

    int largest(ToIntFunction<Surroundings.Ends> size) {
        return all.stream().mapToInt(size).max().orElse(0);
    }
}
