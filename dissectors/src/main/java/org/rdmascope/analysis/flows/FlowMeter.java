package org.rdmascope.analysis.flows;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Change;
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
    final Connection connection;
    final Side sender;
    private HeaderWatch headers = new HeaderWatch();

    /** Of the windows that are over; null in the first. */
    private @Nullable TrafficCounter earlier;

    private final Timeline.@Nullable Recorder timeline;
    final @Nullable HostMeter sendingHost;
    final @Nullable HostMeter receivingHost;
    private @Nullable TrafficCounter inInterval;

    private TrafficCounter inWindow;

    private boolean windowHasData;
    private @Nullable MessageClock clock;
    private @Nullable FlowLink link;
    private boolean hasData;
    private long dataStart;
    private long dataEnd;
    private int longestFrame;
    private @Nullable FlowSigns signs;

    /** Of its first data, without the congestion mark. */
    private int firstClass = Packet.ABSENT;

    /** The {@link Packet#labelPrint} with which a packet has nothing to tell in this window but its size and time; else 0. */
    private long steadyLabels;

    /** A {@code detailed} flow keeps a timeline and fine distributions. */
    FlowMeter(
            Connection connection,
            Side sender,
            boolean detailed,
            @Nullable HostMeter sendingHost,
            @Nullable HostMeter receivingHost) {
        this.connection = connection;
        this.sender = sender;
        timeline = detailed ? new Timeline.Recorder() : null;
        inWindow = new TrafficCounter(classes());
        this.sendingHost = sendingHost;
        this.receivingHost = receivingHost;
    }

    /** Returns whether it was not counting an interval yet. */
    boolean joinInterval() {
        boolean joins = inInterval == null;
        inInterval = joins ? new TrafficCounter(classes()) : inInterval;
        return joins;
    }

    private int classes() {
        return timeline != null ? Distribution.FINE : Distribution.COARSE;
    }

    private @Nullable FlowPauses pauses() {
        return link == null ? null : link.pauses();
    }

    private FlowSigns signs() {
        signs = signs != null ? signs : new FlowSigns();
        return signs;
    }

    /** The short path. Returns false, and counts nothing, unless the packet is new and looks like those before it. */
    boolean takesAsSteady(Passage passage, Origin origin, @Nullable FlowMeter reverse) {
        Packet packet = passage.packet;
        boolean isData = passage.kind.carriesData();
        if (packet.labelPrint != steadyLabels
                || steadyLabels == 0
                || link == null
                || passage.arrival != Passage.Arrival.NEW
                || !(isData ? hasData : passage.kind == FrameKind.ACK)
                || ((isData || !hasData) && !headers.goesOn(packet, origin))) {
            return false;
        }
        inWindow.count(packet, isData);
        if (timeline != null) {
            timeline.add(packet.time, packet.wireLength);
        }
        if (isData) {
            timeData(packet);
        }
        link.packet(packet, isData, reverse == null ? null : reverse.link);
        return true;
    }

    /** Returns what the packet has shown to have changed in the flow's headers, mostly nothing. */
    List<Change> packet(Passage passage, PausingPorts ports, Origin origin, @Nullable FlowMeter reverse) {
        measure(passage, ports, origin, reverse);
        // Acknowledgments may have a class and a port of their own, so they speak only for a flow that has no data.
        if (!passage.kind.carriesData() && (passage.kind == FrameKind.NOTIFICATION || hasData)) {
            return List.of();
        }
        Packet packet = passage.packet;
        List<Change> changes = headers.packet(passage, connection, origin);
        boolean isSteady = headers.isSettled()
                && inInterval == null
                && packet.samplingRate == 1
                && (!hasData || firstClass == TrafficClass.unmarked(packet.trafficClass));
        steadyLabels = isSteady ? packet.labelPrint : 0;
        return changes;
    }

    private void measure(Passage passage, PausingPorts ports, Origin origin, @Nullable FlowMeter reverse) {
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
            signs().trimmed = signs().trimmed.and(packet.moment());
            return;
        }
        if (isData) {
            data(passage);
        }
        if (TrafficClass.isMarked(packet)) {
            signs().marked = signs().marked.and(packet.moment());
            if (receivingHost != null) {
                receivingHost.marksReceived++;
            }
        }
        // Samples are too far apart to show whether a flow waited.
        if (passage.kind != FrameKind.NOTIFICATION && packet.samplingRate == 1) {
            link = link != null ? link : new FlowLink(ports, packet, origin);
            link.packet(packet, isData, reverse == null ? null : reverse.link);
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

    private void timeData(Packet packet) {
        dataStart = windowHasData ? dataStart : packet.time;
        windowHasData = true;
        dataEnd = packet.time;
        longestFrame = Math.max(longestFrame, packet.wireLength);
        if (sendingHost != null && packet.samplingRate == 1 && packet.payload.length() >= Burst.SMALLEST_PAYLOAD) {
            sendingHost.sent(packet);
        }
    }

    private void data(Passage passage) {
        Packet packet = passage.packet;
        if (!hasData && (earlier != null || inWindow.packets() > 1)) {
            headers = new HeaderWatch();
        }
        hasData = true;
        timeData(packet);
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
            signs().changedClass(unmarked, packet);
        }
    }

    /** The receiver sent a CNP about it. */
    void notified(Packet cnp) {
        inWindow.notified(cnp);
        if (inInterval != null) {
            inInterval.notified(cnp);
        }

        if (!signs().notified(cnp) && receivingHost != null) {
            receivingHost.cnpsSent++;
        }
    }

    /** The receiver asked for packets again. */
    void askedAgain(Packet nak) {
        if (signs().askedAgain(nak) && receivingHost != null) {
            receivingHost.cnpsSent--;
        }
    }

    void message(Operation message) {
        boolean answered = message.status == OperationResult.Status.OK && message.responseFrame >= message.firstFrame;
        long latency = answered ? message.lastTime - message.firstTime : -1;
        inWindow.message(message.length, latency);
        if (inInterval != null) {
            inInterval.message(message.length, latency);
        }

        clock = clock != null ? clock : new MessageClock(classes());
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
        FlowPauses pauses = pauses();
        Long paused = pauses == null ? null : pauses.nanosInInterval(until, hasData);
        return paused != null && paused > 0;
    }

    /** Null if nothing happened in it. */
    @Nullable
    FlowResult endInterval(FlowResult.Period period, long now) {
        FlowPauses pauses = pauses();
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
        FlowPauses pauses = pauses();
        if (pauses != null) {
            pauses.tell(now, hosts(), hasData, reverse == null ? null : reverse.pauses(), tallies);
        }
    }

    void beginPauseSpell(Set<PausedPriority> ended, long now) {
        FlowPauses pauses = pauses();
        if (pauses != null) {
            pauses.beginSpell(ended, now, hasData);
        }
    }

    private @Nullable Long pausedNanos(long now) {
        FlowPauses pauses = pauses();
        return pauses == null ? null : pauses.nanos(now, hasData);
    }

    /** Null if the capture shows nothing of this direction. */
    @Nullable
    FlowResult result(long now) {
        TrafficCounter total = earlier == null
                ? inWindow
                : new TrafficCounter(classes()).plus(earlier).plus(inWindow);
        return total.isEmpty()
                ? null
                : total.result(id(), null, pausedNanos(now), timeline == null ? Timeline.EMPTY : timeline.snapshot());
    }

    boolean isIdleInWindow() {
        return inWindow.isEmpty();
    }

    boolean hasEverHadData() {
        return inWindow.hasData() || (earlier != null && earlier.hasData());
    }

    /** Acknowledgments alone give the checks nothing to judge. */
    boolean hasNewsInWindow() {
        return inWindow.hasData() || (signs != null && !isIdleInWindow());
    }

    /** {@code whole} is its {@link #result}, if that is at hand. */
    FlowWindow window(long now, @Nullable FlowResult whole) {
        FlowPauses pauses = pauses();
        FlowSigns shown = signs != null ? signs : new FlowSigns();
        FlowResult part = earlier == null && whole != null
                ? whole
                : inWindow.result(
                        id(),
                        null,
                        pauses == null ? null : pauses.nanosInWindow(now, hasData),
                        timeline == null ? Timeline.EMPTY : timeline.snapshot());
        return new FlowWindow(
                connection,
                sender,
                part,
                dataStart,
                windowHasData ? dataEnd - dataStart : 0,
                clock == null ? FlowWindow.Timing.NONE : clock.finish(),
                shown.congestion(receivingHost),
                shown.classChange(firstClass));
    }

    void beginWindow(long now) {
        earlier = earlier == null ? inWindow : earlier.plus(inWindow);
        inWindow = new TrafficCounter(classes());
        windowHasData = false;
        clock = null;
        steadyLabels = 0;
        FlowPauses pauses = pauses();
        if (pauses != null) {
            pauses.beginWindow(now, hasData);
        }
        if (signs != null) {
            // A class that has lasted for a window is the flow's own from then on.
            firstClass = signs.hasChangedClass() ? Packet.ABSENT : firstClass;
            signs.beginWindow();
        }
    }
}
