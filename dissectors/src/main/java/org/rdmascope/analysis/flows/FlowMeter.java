package org.rdmascope.analysis.flows;

import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.Side;
import org.rdmascope.model.flow.Distribution;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.model.flow.Timeline;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.source.Origin;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Passage;

/** Follows one direction of a connection. */
final class FlowMeter {
    /** An adapter sends the CNP that belongs to a NAK right before or after it. */
    private static final long WITH_A_NAK = 20_000;

    private static final long NEVER = Long.MIN_VALUE / 2;

    final Connection connection;
    final Side sender;
    HeaderWatch headers = new HeaderWatch();
    private final int classes;
    /** Of the windows that are over; null in the first. */
    private @Nullable TrafficCounter earlier;

    private final Timeline.@Nullable Recorder timeline;
    private final @Nullable HostMeter sendingHost;
    private final @Nullable HostMeter receivingHost;
    private @Nullable TrafficCounter inInterval;

    private TrafficCounter inWindow;
    private long pausedBeforeWindow;
    private boolean windowHasData;
    private @Nullable MessageClock clock;
    private @Nullable FlowPauses pauses;
    private boolean hasData;
    private long dataStart;
    private long dataEnd;
    private int longestFrame;
    private FrameCount trimmed = FrameCount.NONE;
    private FrameCount marked = FrameCount.NONE;
    private FrameCount cnps = FrameCount.NONE;

    /** Of its first data, without the congestion mark. */
    private int firstClass = Packet.ABSENT;

    private int changedClass;
    private FrameCount changed = FrameCount.NONE;
    private long lastNak = NEVER;
    private long lastCnp = NEVER;
    private long cnpsWithNaks;

    /** A {@code detailed} flow keeps a timeline and fine distributions. */
    FlowMeter(
            Connection connection,
            Side sender,
            boolean detailed,
            @Nullable HostMeter sendingHost,
            @Nullable HostMeter receivingHost) {
        this.connection = connection;
        this.sender = sender;
        classes = detailed ? Distribution.FINE : Distribution.COARSE;
        inWindow = new TrafficCounter(classes);
        timeline = detailed ? new Timeline.Recorder() : null;
        this.sendingHost = sendingHost;
        this.receivingHost = receivingHost;
    }

    /** Returns whether it was not counting an interval yet. */
    boolean joinInterval() {
        boolean joins = inInterval == null;
        inInterval = joins ? new TrafficCounter(classes) : inInterval;
        return joins;
    }

    void packet(Passage passage, PausingPorts ports, Origin origin, @Nullable FlowMeter reverse) {
        Packet packet = passage.packet;
        boolean isData = passage.kind.carriesData();
        boolean isTrimmed = isData && isTrimmed(packet);
        inWindow.packet(passage, isTrimmed);
        if (inInterval != null) {
            inInterval.packet(passage, isTrimmed);
        }

        if (timeline != null) {
            timeline.add(packet.time, (long) packet.samplingRate * packet.wireLength);
        }
        if (isTrimmed) {
            trimmed = trimmed.and(packet.moment());
            return;
        }
        if (isData) {
            data(passage);
        }
        if (TrafficClass.isMarked(packet)) {
            marked = marked.and(packet.moment());
            if (receivingHost != null) {
                receivingHost.marksReceived++;
            }
        }
        // Samples are too far apart to show whether a flow waited.
        if (passage.kind != FrameKind.NOTIFICATION && packet.samplingRate == 1) {
            pauses = pauses != null ? pauses : new FlowPauses(ports, packet, origin);
            pauses.packet(packet, isData, reverse == null ? null : reverse.pauses);
        }
    }

    /** A switch that leaves the length fields alone shows only in the class that it gives what is left. */
    private boolean isTrimmed(Packet packet) {
        return packet instanceof IbPacket cut
                && (cut.trimmed
                        || (packet.wireLength < packet.payload.length()
                                && packet.wireLength < longestFrame
                                && TrafficClass.dscp(packet.trafficClass) != TrafficClass.dscp(firstClass)));
    }

    private void data(Passage passage) {
        Packet packet = passage.packet;
        dataStart = windowHasData ? dataStart : packet.time;
        windowHasData = true;
        dataEnd = packet.time;
        if (!hasData && (earlier != null || inWindow.packets() > 1)) {
            headers = new HeaderWatch();
        }
        hasData = true;
        longestFrame = Math.max(longestFrame, packet.wireLength);
        if (sendingHost != null && packet.samplingRate == 1 && packet.payload.length() >= Burst.SMALLEST_PAYLOAD) {
            sendingHost.sent(packet);
        }
        // TCP sends its repeats as not ECN-capable, and some adapters give theirs another DSCP.
        if (packet.trafficClass == Packet.ABSENT || passage.arrival != Passage.Arrival.NEW) {
            return;
        }
        int unmarked = TrafficClass.unmarked(packet.trafficClass);
        if (firstClass == Packet.ABSENT) {
            firstClass = unmarked;
        } else if (TrafficClass.isMarked(packet)
                ? TrafficClass.dscp(unmarked) != TrafficClass.dscp(firstClass)
                : unmarked != firstClass) {
            changedClass = changed.any() ? changedClass : unmarked;
            changed = changed.and(packet.moment());
        }
    }

    /** The receiver sent a CNP about it. */
    void notified(Packet cnp) {
        inWindow.notified(cnp);
        if (inInterval != null) {
            inInterval.notified(cnp);
        }

        cnps = cnps.and(cnp.moment());
        if (receivingHost != null) {
            receivingHost.cnpsSent++;
        }
        lastCnp = cnp.time;
        pairCnpWithNak();
    }

    /** The receiver asked for packets again. */
    void askedAgain(Packet nak) {
        lastNak = nak.time;
        pairCnpWithNak();
    }

    private void pairCnpWithNak() {
        if (Math.abs(lastCnp - lastNak) <= WITH_A_NAK) {
            cnpsWithNaks++;
            if (receivingHost != null) {
                receivingHost.cnpsSent--;
            }
            lastCnp = NEVER;
            lastNak = NEVER;
        }
    }

    void message(Operation message) {
        boolean answered = message.status == OperationResult.Status.OK && message.responseFrame >= message.firstFrame;
        long latency = answered ? message.lastTime - message.firstTime : -1;
        inWindow.message(message.length, latency);
        if (inInterval != null) {
            inInterval.message(message.length, latency);
        }

        clock = clock != null ? clock : new MessageClock(classes);
        clock.add(message, answered);
    }

    private FlowId id() {
        Endpoint from = connection.end(sender);
        Endpoint to = connection.end(sender.peer());
        return new FlowId(
                connection.id,
                sender,
                from.address,
                to.address,
                from.qp == Endpoint.UNKNOWN ? null : from.qp,
                to.qp == Endpoint.UNKNOWN ? null : to.qp,
                from.owner,
                to.owner);
    }

    boolean wasPausedInInterval(long until) {
        Long paused = pauses == null ? null : pauses.nanosInInterval(until, hasData);
        return paused != null && paused > 0;
    }

    /** Null if nothing happened in it. */
    @Nullable
    FlowResult endInterval(FlowResult.Period period, long now) {
        TrafficCounter counted = inInterval;
        inInterval = null;
        return counted == null
                ? null
                : counted.result(
                        id(), period, pauses == null ? null : pauses.nanosInInterval(now, hasData), Timeline.EMPTY);
    }

    private HostRoute hosts() {
        return new HostRoute(connection.end(sender).address, connection.end(sender.peer()).address);
    }

    /** Adds it to what is known of the pauses on its link, in {@code tallies}. */
    void tellPauses(
            long now, @Nullable FlowMeter reverse, Function<PausedPriority, PausedPriority.@Nullable Tally> tallies) {
        if (pauses != null) {
            pauses.tell(now, hosts(), hasData, reverse == null ? null : reverse.pauses, tallies);
        }
    }

    void beginPauseSpell(Set<PausedPriority> ended, long now) {
        if (pauses != null) {
            pauses.beginSpell(ended, now, hasData);
        }
    }

    private @Nullable Long pausedNanos(long now) {
        return pauses == null ? null : pauses.nanos(now, hasData);
    }

    /** Null if the capture shows nothing of this direction. */
    @Nullable
    FlowResult result(long now) {
        TrafficCounter total = earlier == null
                ? inWindow
                : new TrafficCounter(classes).plus(earlier).plus(inWindow);
        return total.isEmpty()
                ? null
                : total.result(id(), null, pausedNanos(now), timeline == null ? Timeline.EMPTY : timeline.snapshot());
    }

    boolean isIdleInWindow() {
        return inWindow.isEmpty();
    }

    /** {@code whole} is its {@link #result}, if that is at hand. */
    FlowWindow window(long now, @Nullable FlowResult whole) {
        Long paused = pausedNanos(now);
        FlowResult part = earlier == null && whole != null
                ? whole
                : inWindow.result(
                        id(),
                        null,
                        paused == null ? null : Math.max(0, paused - pausedBeforeWindow),
                        timeline == null ? Timeline.EMPTY : timeline.snapshot());
        return new FlowWindow(
                connection,
                sender,
                part,
                dataStart,
                windowHasData ? dataEnd - dataStart : 0,
                clock == null ? FlowWindow.Timing.NONE : clock.finish(),
                new FlowWindow.Congestion(
                        marked,
                        cnps,
                        cnpsWithNaks,
                        trimmed,
                        receivingHost != null && receivingHost.marksReceived > 0,
                        receivingHost != null && receivingHost.cnpsSent > 0),
                !changed.any() ? null : new FlowWindow.ClassChange(firstClass, changedClass, changed));
    }

    void beginWindow(long now) {
        earlier = earlier == null ? inWindow : earlier.plus(inWindow);
        inWindow = new TrafficCounter(classes);
        pausedBeforeWindow = Objects.requireNonNullElse(pausedNanos(now), 0L);
        windowHasData = false;
        clock = null;
        marked = FrameCount.NONE;
        cnps = FrameCount.NONE;
        cnpsWithNaks = 0;
        trimmed = FrameCount.NONE;
        // A class that has lasted for a window is the flow's own from then on.
        firstClass = changed.any() ? Packet.ABSENT : firstClass;
        changed = FrameCount.NONE;
    }

    boolean hasData() {
        return hasData;
    }
}
