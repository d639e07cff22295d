package org.rdmascope.diagnosis.connection;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.packet.decode.PauseFrame;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Tally;

/** ECN marks, CNPs, traffic classes and pause frames. */
public final class CongestionCheck {
    private static final int MAX_PAUSERS = 4096;

    /** A quantum is 512 bit times: 5.12 ns at 100 Gb/s. */
    private static final double QUANTUM_NANOS_AT_100G = 5.12;

    private static final class Pauser {
        final Tally frames = new Tally();
        long quanta;
        long pausedAt;
        boolean paused;

        /** From pauses to the frames that lifted them; this needs no link speed. */
        long nanosUntilResume;
    }

    private record Priority(long mac, int priority) {}

    private final Findings findings;
    private final Map<Priority, Pauser> pausers = new LinkedHashMap<>();

    public CongestionCheck(Findings findings) {
        this.findings = findings;
    }

    public void connection(Connection connection) {
        // TCP answers a mark by itself, with no CNP.
        boolean usesCnps = connection.transport != Transport.IWARP;
        for (Side sender : Side.values()) {
            Tally marks = connection.end(sender).congestionMarks;
            Tally cnps = connection.end(sender.peer()).congestionNotifications;
            if (!marks.any() && !cnps.any()) {
                continue;
            }
            String from = Phrases.host(connection, sender);
            String to = Phrases.host(connection, sender.peer());
            String marked = marks.count() + " of " + Words.count(connection.end(sender).packets, "packet") + " from "
                    + from + " were marked as congested";
            Claim claim;
            if (!marks.any()) {
                claim = new Claim(
                        Rule.CNP_WITHOUT_CE,
                        Severity.INFO,
                        () -> to + " sent " + Words.count(cnps.count(), "CNP") + " to " + from
                                + ", and no packet in the capture is marked");
            } else if (cnps.any() || !usesCnps || !connection.bothDirectionsSeen()) {
                claim = new Claim(
                        Rule.CONGESTION,
                        Severity.INFO,
                        () -> marked + (cnps.any() ? ", and " + to + " sent " + Words.count(cnps.count(), "CNP") : ""));
            } else {
                // InfiniBand may answer with the BECN bit alone, and one CNP can be missed.
                boolean sure =
                        connection.transport == Transport.ROCEV2 && marks.count() >= 10 && connection.isUnbroken();
                claim = new Claim(
                        Rule.CE_WITHOUT_CNP,
                        sure ? Severity.WARNING : Severity.INFO,
                        () -> marked + ", and " + to + " sent no CNP");
            }
            findings.raise(claim.on(connection)
                    .variant(sender.name())
                    .times(Math.max(marks.count(), cnps.count()))
                    .frames(marks.first(), cnps.first(), marks.last(), cnps.last()));
        }
        Endpoint active = connection.active;
        Endpoint passive = connection.passive;
        boolean ecnDiffers = (active.ecnCapable > 0) != (passive.ecnCapable > 0);
        if (active.dscps != 0 && passive.dscps != 0 && (active.dscps != passive.dscps || ecnDiffers)) {
            String classes = trafficClass(active) + ", and " + trafficClass(passive);
            findings.raise(new Claim(Rule.QOS_MISMATCH, Severity.INFO, () -> classes)
                    .on(connection)
                    .alsoOnOthers()
                    .variant(classes)
                    .frames(connection.start.frame()));
        }
    }

    private static String trafficClass(Endpoint end) {
        String dscps = BitSet.valueOf(new long[] {end.dscps}).stream()
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(" and "));
        return end.address + " sends with DSCP " + dscps + (end.ecnCapable > 0 ? ", ECN-capable" : ", not ECN-capable");
    }

    public void pause(PauseFrame frame) {
        for (PauseFrame.Pause pause : frame.pauses) {
            Priority key = new Priority(frame.senderMac, pause.priority());
            Pauser pauser = pausers.size() < MAX_PAUSERS
                    ? pausers.computeIfAbsent(key, unused -> new Pauser())
                    : pausers.get(key);
            if (pauser == null) {
                continue;
            }
            if (pause.quanta() > 0) {
                pauser.frames.add(frame.frame);
                pauser.quanta += pause.quanta();
                pauser.pausedAt = frame.time;
            } else if (pauser.paused) {
                pauser.nanosUntilResume += Math.max(0, frame.time - pauser.pausedAt);
            }
            pauser.paused = pause.quanta() > 0;
        }
    }

    public void finish(Tally strayNotifications) {
        pausers.forEach((key, pauser) -> {
            if (pauser.frames.any()) {
                findings.raise(new Claim(Rule.PAUSE_FRAMES, Severity.INFO, () -> describe(key, pauser))
                        .variant(key.toString())
                        .tally(pauser.frames));
            }
        });
        if (strayNotifications.any()) {
            findings.raise(new Claim(
                            Rule.CNP_WITHOUT_CE,
                            Severity.INFO,
                            () -> Words.count(strayNotifications.count(), "CNP")
                                    + " for queue pairs with no other traffic in the capture")
                    .tally(strayNotifications));
        }
    }

    private static String describe(Priority key, Pauser pauser) {
        String mac = HexFormat.ofDelimiter(":")
                .formatHex(ByteBuffer.allocate(Long.BYTES).putLong(key.mac()).array(), 2, Long.BYTES);
        String what = key.priority() == PauseFrame.ALL_PRIORITIES ? "all traffic" : "priority " + key.priority();
        String lifted = pauser.nanosUntilResume > 0
                ? "; " + Words.duration(pauser.nanosUntilResume)
                        + " passed between pauses and the frames that lifted them"
                : "";
        return mac + " paused " + what + " for up to " + pauser.quanta + " quanta ("
                + Words.duration(Math.round((double) pauser.quanta * QUANTUM_NANOS_AT_100G))
                + " if the link runs at 100 Gb/s)" + lifted;
    }
}
