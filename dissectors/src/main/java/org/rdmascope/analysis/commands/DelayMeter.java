package org.rdmascope.analysis.commands;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Passage;

/** What one connection's path costs: its round trips, and when each side was recovering, not ready or busy sending. */
final class DelayMeter {
    private static final int SPELLS_KEPT = 16;
    private static final int TRANSFERS_KEPT = 64;

    /** What a side sends this soon after its last retransmission was waiting behind it. */
    private static final long RIGHT_AFTER = 1_000_000;

    record Spell(long from, long to) {}

    /** An acknowledgment, timed from the last message that it covers. That is known only after the first of them. */
    static final class Acknowledgment {
        long nanos;
    }

    private record Transfer(Operation access, long command) {}

    private static final class Sender {
        final Deque<Spell> recoveries = new ArrayDeque<>(0);
        final Deque<Spell> notReady = new ArrayDeque<>(0);
        final Deque<Transfer> transfers = new ArrayDeque<>(0);

        @Nullable
        SegmentTimer timer;

        @Nullable
        Acknowledgment acknowledgment;

        long acknowledgedIn;
        long lastNewData = Long.MAX_VALUE;
    }

    private final Connection connection;
    private final Sides<RoundTrip> roundTrips;
    private final Sides<Sender> senders = new Sides<>(new Sender(), new Sender());

    DelayMeter(Connection connection, Sides<RoundTrip> roundTrips) {
        this.connection = connection;
        this.roundTrips = roundTrips;
    }

    RoundTrip roundTripTo(Side side) {
        return roundTrips.of(side);
    }

    void passed(Passage passage) {
        Sender sender = senders.of(passage.sender);
        long time = passage.packet.time;
        boolean isNew = passage.arrival == Passage.Arrival.NEW;
        if (passage.arrival == Passage.Arrival.COPY) {
            return;
        }
        if (passage.kind.carriesData() && isNew) {
            sender.lastNewData = time;
        } else if (passage.kind.carriesData() && sender.lastNewData <= time) {
            Spell last = sender.recoveries.peekLast();
            boolean goesOn = last != null && last.to() >= sender.lastNewData;
            add(
                    sender.recoveries,
                    new Spell(goesOn ? sender.recoveries.removeLast().from() : sender.lastNewData, time));
        }
        if (passage.packet instanceof TcpSegment segment) {
            timeStream(segment, passage.sender, isNew);
        }
    }

    private void timeStream(TcpSegment segment, Side side, boolean isNew) {
        int length = segment.payload.length();
        if (!isNew) {
            timer(side).forget();
        } else if (length > 0) {
            timer(side).sent(segment.sequence, length, segment.time);
        }
        if (segment.ack) {
            timer(side.peer()).acknowledged(segment.acknowledgment, segment.time, length == 0);
        }
    }

    private SegmentTimer timer(Side side) {
        Sender sender = senders.of(side);
        if (sender.timer == null) {
            sender.timer = new SegmentTimer(roundTrips.of(side.peer()));
        }
        return sender.timer;
    }

    private static void add(Deque<Spell> spells, Spell spell) {
        if (spells.size() == SPELLS_KEPT) {
            spells.remove();
        }
        spells.add(spell);
    }

    /** For this long, until now, the side had no receive buffer. */
    void notReady(Side side, long nanos) {
        add(senders.of(side).notReady, new Spell(connection.lastTime - nanos, connection.lastTime));
    }

    /** Whether the side lacked a receive buffer at some time while this message tried to reach it. */
    boolean wasNotReady(Side side, long from, long to) {
        return senders.of(side).notReady.stream().anyMatch(spell -> spell.from() <= to && from <= spell.to());
    }

    /** Since when the side had been recovering lost packets, if it still was at this time; otherwise that time. */
    long recoveringSince(Side side, long time) {
        Deque<Spell> spells = senders.of(side).recoveries;
        if (!spells.isEmpty()) {
            for (Spell spell : spells) {
                if (spell.from() < time && time <= spell.to() + RIGHT_AFTER) {
                    return spell.from();
                }
            }
        }
        return time;
    }

    /** Takes the fate of a Send or WRITE. Returns its acknowledgment, if that times the path. */
    @Nullable
    Acknowledgment finished(Operation message) {
        if (message.responseFrame == 0 || message.kind.needsResponse() || message.resentPackets > 0) {
            return null;
        }
        Sender sender = senders.of(message.from);
        Acknowledgment acknowledgment = sender.acknowledgment;
        if (acknowledgment == null || sender.acknowledgedIn != message.responseFrame) {
            acknowledgment = new Acknowledgment();
            sender.acknowledgedIn = message.responseFrame;
            sender.acknowledgment = acknowledgment;
        }
        acknowledgment.nanos = Math.max(0, message.responseTime - message.dataEndTime);
        if (!connection.transport.isByteStream()) {
            roundTrips.of(message.from.peer()).measured(acknowledgment.nanos);
        }
        return acknowledgment;
    }

    /**
     * Since when the transfers of earlier commands ran back to back before this one, which so had to queue. A later
     * command's transfer ends the search, since a send queue keeps its order.
     */
    long queuedSince(Operation access, long command) {
        Deque<Transfer> transfers = senders.of(access.from).transfers;
        long since = access.firstTime;
        for (Iterator<Transfer> latestFirst = transfers.descendingIterator(); latestFirst.hasNext(); ) {
            Transfer earlier = latestFirst.next();
            Operation other = earlier.access();
            long slack = (other.dataEndTime - other.firstTime) / 2;
            if (earlier.command() > command || other.dataEndTime + slack < since) {
                break;
            }
            since = Math.min(since, other.firstTime);
        }
        Transfer last = transfers.peekLast();
        if (since == access.firstTime
                && last != null
                && last.command() <= command
                && last.access().responseFrame != 0) {
            transfers.clear(); // No later search gets past this pause.
        } else if (transfers.size() == TRANSFERS_KEPT) {
            transfers.remove();
        }
        transfers.add(new Transfer(access, command));
        return since;
    }
}
