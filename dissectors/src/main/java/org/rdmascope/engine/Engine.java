package org.rdmascope.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Analysis;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Coverage;
import org.rdmascope.diagnosis.Diagnosis;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.PacketDecoder;
import org.rdmascope.packet.decode.PauseFrame;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.protocol.Protocols;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSink;
import org.rdmascope.source.FrameSource;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.ib.IbTracker;
import org.rdmascope.transport.ib.QpPairing;
import org.rdmascope.transport.iwarp.TcpTracker;
import org.rdmascope.wire.gen.Fields;

/** Analyses one capture, on one thread. Give it the frames in order, then call {@link #finish}. */
public final class Engine implements FrameSink {
    private final boolean tracking;
    private final Results results;
    private final @Nullable PacketListener packets;
    private final PacketDecoder decoder;
    private final FrameNotes notes;
    private final Dissection unrecorded = new Dissection(false);
    private final Budgets budgets = new Budgets();
    private final CaptureFacts capture = new CaptureFacts();
    private final Lookahead lookahead = new Lookahead();
    private final Diagnosis diagnosis;
    private final Connections connections;
    private final IbTracker infiniband;
    private final TcpTracker tcp;
    private final Consumer<RuntimeException> bugBetweenFrames = this::bugBetweenFrames;
    private long previousTime;

    public Engine(Options options, Results results, @Nullable PacketListener packets) {
        this.results = results;
        this.packets = packets;
        tracking = options.tracking();
        decoder = new PacketDecoder(options.otherRocePorts(), options.checkCrcs());
        notes = new FrameNotes(packets != null, packets != null && packets.wantsAmendments() ? packets::amend : null);
        diagnosis = new Diagnosis(notes, capture, results, results);
        Analysis analysis = new Analysis(notes, budgets, Protocols.ALL, options.forcedProtocols());
        connections = new Connections(notes, budgets, connection -> analysis.listenTo(connection, diagnosis));
        infiniband = new IbTracker(connections);
        tcp = new TcpTracker(connections);
    }

    /** Reads to the end and finishes, also when the input turns out to be cut. */
    public void run(FrameSource source) throws IOException {
        try {
            Frame frame = new Frame();
            while (source.next(frame)) {
                accept(frame);
            }
        } catch (IOException e) {
            finish(source.drops());
            throw e;
        }
        finish(source.drops());
    }

    /** The listener may get this frame during a later call: the engine looks ahead to pair queue pairs. */
    @Override
    public void accept(Frame frame) {
        if (!lookahead.isEmpty()) {
            lookahead.hold(frame, preview(decode(frame, unrecorded)));
            release(frame.time);
            return;
        }
        advanceTo(frame.time);
        Packet packet = decode(frame, notes.begin(frame.number));
        QpPairing.Search search = preview(packet);
        if (search == null || search.isSettled()) {
            process(frame, packet);
        } else {
            notes.end();
            lookahead.hold(frame, search);
        }
    }

    /** Tells the engine that no frame has come up to this time, so that a quiet live capture still yields its rows. */
    @Override
    public void idle(long now) {
        release(now);
        if (lookahead.isEmpty()) {
            advanceTo(now);
            notes.end();
        }
    }

    private void release(long now) {
        for (Frame frame = lookahead.release(now); frame != null; frame = lookahead.release(now)) {
            advanceTo(frame.time);
            process(frame, decode(frame, notes.begin(frame.number)));
        }
    }

    private void advanceTo(long time) {
        if (tracking) {
            capture.now = time;
            connections.advanceTo(time, bugBetweenFrames);
        }
    }

    private @Nullable Packet decode(Frame frame, Dissection dissection) {
        try {
            return decoder.decode(frame, dissection);
        } catch (RuntimeException e) {
            if (dissection != unrecorded) {
                bug(frame, e);
            }
            return null;
        }
    }

    private QpPairing.@Nullable Search preview(@Nullable Packet packet) {
        return tracking && packet instanceof IbPacket ib ? infiniband.preview(ib) : null;
    }

    private void process(Frame frame, @Nullable Packet packet) {
        if (tracking) {
            try {
                count(frame, packet, track(packet));
            } catch (UncheckedIOException e) {
                throw e; // A listener could not write.
            } catch (RuntimeException | StackOverflowError e) {
                bug(frame, e);
            }
        }
        if (packets != null) {
            packets.packet(frame, notes.current());
        }
        notes.end();
    }

    /** Returns whether the packet is RDMA traffic. */
    private boolean track(@Nullable Packet packet) {
        if (packet instanceof IbPacket ib) {
            infiniband.accept(ib);
            return true;
        }
        if (packet instanceof PauseFrame pause) {
            diagnosis.pause(pause);
        }
        return packet instanceof TcpSegment segment && tcp.accept(segment);
    }

    private void count(Frame frame, @Nullable Packet packet, boolean isRdma) {
        if (capture.frames++ == 0) {
            capture.firstTime = frame.time;
        } else if (frame.time < previousTime) {
            capture.backwards.add(frame.number);
        }
        previousTime = frame.time;
        capture.firstTime = Math.min(capture.firstTime, frame.time);
        capture.lastTime = Math.max(capture.lastTime, frame.time);
        capture.bytes += frame.length - frame.pseudoHeader;
        capture.rdmaFrames += isRdma ? 1 : 0;
        Cursor.State outcome = decoder.outcome();
        if (outcome == Cursor.State.MALFORMED) {
            capture.malformed.add(frame.number);
        } else if (packet == null
                ? outcome == Cursor.State.CUT
                : isRdma && (frame.captured < frame.length || !packet.payload.isWhole())) {
            capture.cut.add(frame.number);
            capture.longestCut = Math.max(capture.longestCut, frame.captured - frame.pseudoHeader);
        }
    }

    /** One packet that trips us up must not cost the user the rest of the capture. */
    private void bug(Frame frame, Throwable cause) {
        notes.current().addText(Fields._WS_DISSECTOR_BUG, countBug(frame.number, cause));
    }

    /** Nor must one connection, as time passes for it or as it is closed in the end. */
    private void bugBetweenFrames(RuntimeException cause) {
        if (cause instanceof UncheckedIOException) {
            throw cause;
        }
        countBug(capture.frames, cause);
    }

    private String countBug(long frame, Throwable cause) {
        StackTraceElement[] trace = cause.getStackTrace();
        String description = cause + (trace.length == 0 ? "" : " at " + trace[0]);
        if (!capture.bugs.any()) {
            capture.firstBug = description;
        }
        capture.bugs.add(frame);
        return description;
    }

    /** {@code drops} is what the capturing program counted, if it says. */
    @Override
    public void finish(OptionalLong drops) {
        release(Long.MAX_VALUE);
        if (!tracking) {
            return;
        }
        capture.now = capture.lastTime;
        connections.closeAll(bugBetweenFrames);
        capture.drops = drops;
        capture.connections = connections.count();
        capture.refusedTcpConnects = tcp.refusedConnects();
        capture.strayNotifications = infiniband.strayNotifications();
        Coverage coverage = diagnosis.finish(budgets);
        notes.end();
        results.finished(capture, coverage);
    }
}
