package org.rdmascope.analysis.flows;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.analysis.Change;
import org.rdmascope.model.Address;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.source.Origin;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Labels;
import org.rdmascope.transport.event.Passage;

/** Tells when a header of a flow that had one value takes another. One that never rests, as under spraying, is let be. */
final class HeaderWatch {
    /** A value holds once this many packets in a row have it. */
    private static final int SETTLED = 3;

    /** A flow that changes more often than this within a minute is not told of again in that minute. */
    private static final int MOST_CHANGES = 6;

    private static final long MINUTE = 60_000_000_000L;

    private Labels held = Labels.NONE;
    private Labels latest = Labels.NONE;
    private Origin origin = Origin.UNKNOWN;
    private int run;
    private long lastOld;
    private long runFrame;
    private long runTime;
    private int changes;
    private long firstChange;

    @SuppressWarnings("ReferenceEquality") // Labels that stay the same stay one object.
    boolean isSettled() {
        return held == latest;
    }

    /** For a packet with the labels that it has settled on. Returns false if it needs {@link #packet} all the same. */
    @SuppressWarnings("ReferenceEquality") // All frames of an interface share one.
    boolean goesOn(Packet packet, Origin seenAt) {
        lastOld = seenAt == origin ? packet.time : lastOld;
        return seenAt == origin;
    }

    /** Returns what the packet has shown to have changed, mostly nothing. */
    @SuppressWarnings("ReferenceEquality") // Labels that stay the same stay one object, as does an origin.
    List<Change> packet(Passage passage, Connection connection, Origin seenAt) {
        if (seenAt != origin) {
            // Another point of capture sees other values.
            origin = seenAt;
            held = Labels.NONE;
            latest = Labels.NONE;
        }
        Packet packet = passage.packet;
        Labels labels = passage.kind.carriesData() ? connection.end(passage.sender).dataLabels : latest.after(packet);
        if (labels == held && labels == latest) {
            lastOld = packet.time;
            return List.of();
        }
        if (labels != latest) {
            latest = labels;
            held = labels.equals(held) ? labels : held;
            run = 0;
            runFrame = packet.frame;
            runTime = packet.time;
        }
        if (latest == held) {
            lastOld = packet.time;
            return List.of();
        }
        if (++run < SETTLED) {
            return List.of();
        }
        Labels before = held;
        held = latest;
        TimeSpan span = TimeSpan.between(lastOld, runTime);
        lastOld = packet.time;
        if (before == Labels.NONE || before.destinationMac() == 0 != (held.destinationMac() == 0)) {
            return List.of();
        }
        if (runTime - firstChange > MINUTE) {
            firstChange = runTime;
            changes = 0;
        }
        return ++changes > MOST_CHANGES ? List.of() : differences(before, connection, passage.sender, span);
    }

    private List<Change> differences(Labels before, Connection connection, Side sender, TimeSpan span) {
        Map<String, Sentence> found = new LinkedHashMap<>();
        if (before.hopLimit() != held.hopLimit()) {
            int more = before.hopLimit() - held.hopLimit();
            found.put(
                    "TTL",
                    fromTo().number(before.hopLimit())
                            .number(held.hopLimit())
                            .and(", as on a route with {routers} " + (more > 0 ? "more" : "fewer"))
                            .count(Math.abs(more), "router"));
        }
        if (before.sourceMac() != held.sourceMac()) {
            found.put("source MAC address", fromTo().mac(before.sourceMac()).mac(held.sourceMac()));
        }
        if (before.destinationMac() != held.destinationMac()) {
            found.put(
                    "destination MAC address",
                    fromTo().mac(before.destinationMac()).mac(held.destinationMac()));
        }
        if (before.vlan() != held.vlan()) {
            found.put("VLAN", fromTo().text(vlan(before)).text(vlan(held)));
        } else if (before.vlanPriority() != held.vlanPriority()) {
            found.put("VLAN priority", fromTo().number(before.vlanPriority()).number(held.vlanPriority()));
        }
        if (before.sourcePort() != held.sourcePort()) {
            found.put("UDP source port", fromTo().number(before.sourcePort()).number(held.sourcePort()));
        }
        if (before.partitionKey() != held.partitionKey()) {
            found.put(
                    "P_Key",
                    fromTo().text(Hex.partitionKey(before.partitionKey())).text(Hex.partitionKey(held.partitionKey())));
        }
        if (before.dscp() != held.dscp()) {
            found.put("DSCP", fromTo().number(before.dscp()).number(held.dscp()));
        }
        Address from = connection.end(sender).address;
        return found.entrySet().stream()
                .map(header -> new Change(
                        header.getKey().equals("DSCP") ? Change.Kind.TOLD_ELSEWHERE : Change.Kind.HEADER,
                        connection,
                        span,
                        runFrame,
                        from + " " + header.getKey(),
                        Sentence.of("the {header} of the packets from {sender} changed")
                                .text(header.getKey())
                                .host(from)
                                .and(header.getValue())))
                .toList();
    }

    private static Sentence fromTo() {
        return Sentence.of(" from {before} to {after}");
    }

    private static String vlan(Labels labels) {
        return labels.vlan() == Packet.ABSENT ? "none" : Integer.toString(labels.vlan());
    }
}
