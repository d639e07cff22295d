package org.rdmascope.transport.iwarp;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.TcpChecksum;
import org.rdmascope.packet.decode.TcpOptions;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.event.BadCrcs;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.RefusedConnect;
import org.rdmascope.transport.event.RepeatedConnect;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iwarp;

/** Any TCP connection. It is watched for an MPA start-up frame or, if its start was missed, for FPDUs. */
final class TcpFlow {
    private final TcpTracker tracker;
    private final Connections connections;
    private final TcpTracker.Key key;
    private final Direction forward;
    private final Direction backward;
    private @Nullable IwarpConnection iwarp;

    /** Whether {@code forward} is the active side's. */
    private boolean forwardIsActive;

    /** The segment being read. */
    private TcpSegment current;

    private long lastTime;

    /** {@code key} is that of the first segment, which so defines the forward direction. */
    TcpFlow(TcpTracker tracker, Connections connections, TcpTracker.Key key, TcpSegment first) {
        this.tracker = tracker;
        this.connections = connections;
        this.key = key;
        current = first;
        forward = new Direction(true);
        backward = new Direction(false);
    }

    boolean isIwarp() {
        return iwarp != null;
    }

    /** Whether it was active a moment ago, and no bytes from its start have shown it to be something else. */
    boolean mayYetBeIwarp(long now) {
        return now - lastTime < Connections.LATE_NANOS && !forward.beganOtherwise() && !backward.beganOtherwise();
    }

    TcpTracker.Key key() {
        return key;
    }

    /** Whether the segment opens another connection between the same ports. */
    boolean isSupersededBy(TcpSegment segment, boolean isForward) {
        TcpStream stream = (isForward ? forward : backward).stream;
        return segment.syn && stream.isStarted() && !stream.startedAt(segment.sequence + 1);
    }

    void accept(TcpSegment segment, boolean isForward) {
        current = segment;
        lastTime = segment.time;
        Direction sender = isForward ? forward : backward;
        Direction receiver = isForward ? backward : forward;
        boolean wasKnown = iwarp != null;
        if (iwarp != null) {
            count(iwarp, sender, segment);
        }
        if (segment.isCopy) {
            return;
        }
        if (segment.syn && !segment.ack && sender.sawSyn && !receiver.stream.isStarted()) {
            connections.events.publish(new RepeatedConnect(segment));
        }
        sender.sawSyn |= segment.syn;
        if (segment.syn && segment.options.isWhole()) {
            receiver.peersWindowShift = TcpOptions.windowShift(connections.notes.probe(segment.options));
        }
        sender.stream.start(segment.syn ? segment.sequence + 1 : segment.sequence, segment.time);
        boolean acksUnseenBytes = segment.ack && receiver.stream.isStarted() && receiver.acknowledge(segment);
        if (segment.ack && !receiver.stream.isStarted()) {
            receiver.earlyAcknowledgment = segment.acknowledgment;
        }
        if (iwarp != null && segment.ack && !receiver.stream.isStarted()) {
            iwarp.acknowledgedUnseen(sender.side(), segment);
        }
        if (segment.payload.length() > 0 && !segment.reset) {
            // Where the peer's packets are missing too, as in a saved subset, no acknowledgment will settle a hole.
            sender.data(segment, receiver.stream.isStarted() && !acksUnseenBytes);
        }
        if (segment.fin) {
            sender.sawFin = true;
            sender.finPosition = sender.stream.positionOf(segment.sequence) + segment.payload.length();
        }
        boolean over = segment.reset || (forward.sawFin && backward.sawFin);
        IwarpConnection known = iwarp;
        if (known == null) {
            if (segment.reset && receiver.sawSyn && !sender.sawSyn) {
                connections.events.publish(new RefusedConnect(segment));
            }
            if (over) {
                close();
            }
            return;
        }
        if (!wasKnown) {
            count(known, sender, segment);
        }
        if (sender.earlyAcknowledgment != null && segment.payload.length() > 0) {
            if (sender.earlyAcknowledgment - segment.sequence > 0) {
                Endpoint end = known.connection.end(sender.side());
                end.afterTheirAck = end.afterTheirAck.and(segment.moment());
            }
            sender.earlyAcknowledgment = null;
        }
        if ((segment.fin || segment.reset) && !known.isClosed()) {
            // A FIN takes up one number, so its acknowledgment shows one that the capture missed.
            boolean answersFin = segment.fin
                    && segment.ack
                    && receiver.stream.isStarted()
                    && receiver.stream.positionOf(segment.acknowledgment) == receiver.stream.highest() + 1;
            known.ended((answersFin && !receiver.sawFin ? receiver : sender).side(), segment);
        }
        if (over) {
            known.close();
            tracker.ended(known.connection);
        }
    }

    private static void count(IwarpConnection known, Direction sender, TcpSegment segment) {
        known.claim(segment, sender.side());
        if (!known.isClosed() && !segment.isCopy) {
            known.connection.end(sender.side()).sent(segment, segment.payload.length() > 0);
        }
    }

    void close() {
        if (iwarp != null) {
            iwarp.close();
        } else {
            forward.discard();
            backward.discard();
        }
        forget();
    }

    TcpStream stream(Side sender) {
        return ((sender == Side.ACTIVE) == forwardIsActive ? forward : backward).stream;
    }

    void flush() {
        forward.flush();
        backward.flush();
    }

    void forget() {
        tracker.remove(this);
    }

    private IwarpConnection recognise(Setup setup, boolean activeIsForward) {
        if (iwarp != null) {
            return iwarp;
        }
        forwardIsActive = activeIsForward;
        TcpTracker.Key fromActive = activeIsForward ? key : key.reversed();
        Connection connection = connections.create(
                Transport.IWARP, Service.RC, setup, fromActive.source(), fromActive.destination(), current);
        connection.active.port = fromActive.sourcePort();
        connection.passive.port = fromActive.destinationPort();
        IwarpConnection made = new IwarpConnection(connections, connection, this);
        iwarp = made;
        tracker.recognised(this);
        return made;
    }

    private final class Direction implements TcpStream.Reader, FpduFramer.Reader {
        final boolean isForward;
        final TcpStream stream = new TcpStream(this, connections.budgets.heldBytes);
        final MpaStart start = new MpaStart();

        @Nullable
        FpduFramer framer;

        boolean sawSyn;
        boolean sawFin;
        int peersWindowShift = -1;
        long finPosition;

        /** Whether the start-up frame, if there was one, is behind us. */
        boolean pastStart;

        /** Where the first FPDU starts, or -1 if that is unknown or the framer has been told. */
        long firstFpdu = -1;

        boolean discarding;

        /** The last acknowledgment of this direction from before its first segment in the capture. */
        @Nullable
        Integer earlyAcknowledgment;

        Direction(boolean isForward) {
            this.isForward = isForward;
        }

        boolean beganOtherwise() {
            return sawSyn && stream.highest() > 0 && !start.isCollecting();
        }

        Side side() {
            return isForward == forwardIsActive ? Side.ACTIVE : Side.PASSIVE;
        }

        /** Returns whether it acknowledges bytes that the capture has not shown. */
        boolean acknowledge(TcpSegment ack) {
            long position = stream.positionOf(ack.acknowledgment);
            IwarpConnection known = iwarp;
            if (known != null && !known.isClosed()) {
                known.loss(side()).acknowledged(ack, position, stream, peersWindowShift);
            }
            stream.acknowledge(position, ack.moment());
            if (known != null) {
                known.connection.end(side()).checksums().accepted = stream.corruptAccepted();
                known.outbox(side()).acknowledge(position, ack.moment());
            }
            return position > stream.highest() + (sawFin ? 1 : 0);
        }

        void data(TcpSegment segment, boolean mayWait) {
            long position = stream.positionOf(segment.sequence) + (segment.syn ? 1 : 0);
            IwarpConnection known = iwarp != null && !iwarp.isClosed() ? iwarp : null;
            if (known != null) {
                TcpStream.Arrival arrival = stream.classify(position, segment.payload.length());
                if (known.loss(side()).sent(segment, position, arrival, stream)) {
                    known.outbox(side()).resent(position, segment.frame, known.outbox(side().peer()));
                }
            }
            Moment at = segment.moment();
            boolean mayBeStartFrame = iwarp == null && sawSyn && stream.highest() < 1024;
            boolean wasOverBudget = stream.wasOverBudget();
            Chunk chunk = new Chunk(segment.payload, position, at, at);
            if (known != null && mayWait && isCorrupt(segment, known)) {
                stream.addCorrupt(chunk);
            } else {
                stream.add(chunk, mayWait && (known != null ? !known.connection.lacksMost() : mayBeStartFrame));
            }
            if (known != null && stream.wasOverBudget() && !wasOverBudget) {
                connections.budgets.heldBytes.reachedAt(known.connection);
            }
        }

        /** Once a bad checksum was accepted, the capture is at fault: it merged segments, or was taken before the adapter. */
        private boolean isCorrupt(TcpSegment segment, IwarpConnection known) {
            if (stream.corruptAccepted() > 0) {
                return false;
            }
            Checksum outcome = TcpChecksum.of(segment);
            BadCrcs checksums = known.connection.end(side()).checksums();
            // A sender with offload never has a good one.
            if (outcome == Checksum.BAD && checksums.good == 0) {
                return false;
            }
            checksums.checked(outcome, segment);
            return outcome == Checksum.BAD;
        }

        @Override
        public void bytes(Chunk chunk) {
            if (discarding) {
                return;
            }
            Chunk rest = chunk;
            if (!pastStart) {
                MpaStart.Complete complete = start.offer(chunk, connections.notes);
                if (complete != null) {
                    startFrame(complete);
                    rest = chunk.from(complete.size());
                    firstFpdu = rest.position();
                } else if (start.isCollecting() || (sawSyn && iwarp == null)) {
                    return; // Seen from its start, a stream holds FPDUs only after a start-up frame.
                }
            }
            if (rest.length() > 0) {
                framer().bytes(rest);
            }
        }

        private void startFrame(MpaStart.Complete complete) {
            pastStart = true;
            IwarpConnection known = recognise(Setup.MPA, isForward == complete.isRequest());
            Offer offer = MpaStart.read(complete, connections.notes);
            if (complete.isRequest()) {
                tracker.linkFallback(known.connection, offer);
            }
            known.startFrame(side(), offer, current);
        }

        private FpduFramer framer() {
            FpduFramer active =
                    framer != null ? framer : new FpduFramer(this, connections.notes, connections.budgets.heldBytes);
            framer = active;
            // Only now is the peer's frame known, and with it whether this side sends markers.
            if (firstFpdu >= 0 && iwarp != null) {
                active.start(iwarp.markersFrom(side(), firstFpdu));
                firstFpdu = -1;
            }
            return active;
        }

        @Override
        public void gap(long position, long length, boolean acknowledged, long frame, long since, Moment until) {
            start.reset();
            sawSyn &= position > 1024; // The start-up frame may have been in it.
            if (iwarp != null) {
                iwarp.gap(
                        side(),
                        acknowledged
                                ? Gap.Cause.ACKNOWLEDGED
                                : iwarp.loss(side()).stalls().hasFailed() ? Gap.Cause.LOST : Gap.Cause.UNPROVEN,
                        length,
                        frame,
                        false,
                        TcpStream.place(
                                length, since, until, iwarp.sender(side()).isWriting()));
            }
            if (!discarding && (iwarp != null || framer != null)) {
                framer().gap(position, length, frame);
            }
        }

        @Override
        public void fpdu(Chunk raw, Payload plain, Markers markers) {
            pastStart = true;
            IwarpConnection known = iwarp;
            if (known == null) {
                Iwarp.DdpControl control = connections.notes.probe(plain).peek(Headers.DDP_CONTROL, Rdmap.LENGTH_SIZE);
                boolean isResponse = control != null && Rdmap.isResponse((int) control.opcode());
                known = recognise(Setup.INFERRED, isForward != isResponse);
            }
            known.fpdu(side(), raw, plain, markers);
        }

        @Override
        public void framingLost(long frame, Gap.Cause cause) {
            if (iwarp != null) {
                iwarp.sender(side()).unreadable(frame, cause);
            }
        }

        @Override
        public boolean isKnownIwarp() {
            return iwarp != null;
        }

        void flush() {
            stream.flush();
            // A FIN takes one sequence number, and may itself have been missed.
            long unseen = Math.max(finPosition, stream.acknowledged() - 1) - stream.highest();
            if (unseen > 0 && iwarp != null && iwarp.connection.end(side()).packets > 0) {
                Gap.Cause cause =
                        stream.acknowledged() > stream.highest() ? Gap.Cause.ACKNOWLEDGED : Gap.Cause.UNPROVEN;
                Moment last = new Moment(iwarp.connection.lastFrame, iwarp.connection.lastTime);
                iwarp.gap(
                        side(),
                        cause,
                        unseen,
                        last.frame(),
                        false,
                        stream.placeOfTail(unseen, last, iwarp.sender(side()).isWriting()));
            }
            if (framer != null) {
                framer.flush();
            }
        }

        /** Gives back what is held, reading none of it. */
        void discard() {
            discarding = true;
            flush();
        }
    }
}
