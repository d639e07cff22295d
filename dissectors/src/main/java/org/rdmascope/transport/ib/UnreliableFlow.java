package org.rdmascope.transport.ib;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Service;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.SpoiltMessages;

/** UC and UD: nothing is acknowledged or sent again, so no operation's fate is known. */
final class UnreliableFlow implements Flow {
    private static final int NEW_CONNECTION_DISTANCE = 1 << 20;

    private final TrackedConnection tracked;
    private final Side side;
    private final MessageAssembler assembler;
    private final MessageLosses losses = new MessageLosses();
    private @Nullable Request unfinished;
    private boolean started;
    private long next;
    private int mtu;

    UnreliableFlow(TrackedConnection tracked, Side side) {
        this.tracked = tracked;
        this.side = side;
        assembler = new MessageAssembler(tracked, side);
    }

    @Override
    public void request(IbPacket packet) {
        // A UD sender numbers its packets across all its destinations, so its PSNs tell nothing here.
        boolean numbered = started && packet.opcode.service() != Service.UD;
        long position = numbered ? Psn.unwrap(next, packet.psn) : packet.psn;
        if (numbered && position < next) {
            Endpoint sender = tracked.connection.end(side);
            sender.reordered = sender.reordered.and(packet.moment());
            tracked.passage.arrival = Passage.Arrival.LATE;
            losses.late(next - position);
            return;
        }
        if (numbered && position > next) {
            assembler.missed(position - next, mtu);
            tracked.gap(
                    side,
                    Gap.Cause.UNPROVEN,
                    position - next,
                    packet.frame,
                    false,
                    new Gap.Place(packet.time, packet.moment(), position - next, false));
        }
        losses.accept(packet, numbered ? position - next : 0);
        if (!packet.opcode.last() && packet.headersWhole) {
            mtu = packet.payload.length();
        }
        started = true;
        next = position + 1;
        Request request = assembler.accept(packet, position);
        if (unfinished != request) {
            finish();
        }
        unfinished = request;
        if (request.sent) {
            finish();
        }
    }

    private void finish() {
        if (unfinished != null) {
            tracked.listener().finished(unfinished.operation);
            unfinished = null;
        }
    }

    @Override
    public boolean isFromLaterConnection(IbPacket packet) {
        return started
                && packet.opcode.service() != Service.UD
                && Math.abs(Psn.distance(next, packet.psn)) > NEW_CONNECTION_DISTANCE;
    }

    @Override
    public void tellSoFar(long now) {
        tellLosses();
    }

    private void tellLosses() {
        SpoiltMessages spoilt = losses.soFar(tracked.connection, side);
        if (spoilt != null) {
            tracked.publish(spoilt);
        }
    }

    @Override
    public void flush() {
        tellLosses();
        assembler.abandon();
        finish();
    }
}
