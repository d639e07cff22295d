package org.rdmascope.engine;

import java.io.IOException;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Analysis;
import org.rdmascope.analysis.commands.SharedState;
import org.rdmascope.analysis.flows.Flows;
import org.rdmascope.analysis.hosts.Hosts;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Diagnosis;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Moment;
import org.rdmascope.model.path.PathsKnown;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.PacketDecoder;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.protocol.Protocols;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Excerpt;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSink;
import org.rdmascope.source.FrameSource;
import org.rdmascope.taps.Taps;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.Tracker;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.copies.CopyFilter;
import org.rdmascope.transport.copies.Suspicion;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.FirstCopy;
import org.rdmascope.transport.event.Glance;
import org.rdmascope.transport.event.Opened;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.ib.Direction;
import org.rdmascope.transport.ib.IbTracker;
import org.rdmascope.transport.iwarp.TcpTracker;
import org.rdmascope.wire.gen.Fields;

/** Analyses one capture, on its caller's thread. Give it the frames in order, then call {@link #finish}. */
public final class Engine implements FrameSink {

    private final Options options;
    private final boolean tracking;
    private final @Nullable PacketListener packets;
    private final PacketDecoder decoder;
    private final FrameNotes notes;
    private final Context context;
    private final Dissection unrecorded = new Dissection(false);
    private final FactsMeter facts = new FactsMeter();
    private final CaptureFacts capture = facts.capture;
    private final Lookahead lookahead;
    private final CopyFilter copies = new CopyFilter();
    private final Flows flows;
    private final Hosts hosts;
    private final SharedState storage;

    /** Null without tracking, since setting up its checks is a tenth of a short run. */
    private final @Nullable Diagnosis diagnosis;

    private final Connections connections;
    private final IbTracker ibTracker;
    private final Tracker[] trackers;
    private final Bus.Channel<Passage> passages;
    private final Consumer<RuntimeException> bugBetweenFrames = this::bugBetweenFrames;
    private final Taps taps;
    private final @Nullable Listing listing;

    private boolean hasShortPath = true;
    private boolean hasCopies;

    private long lastProcessed;

    private long watchedUntil;

    private long framesWhenWatched = -1;

    /** Of the frame that was decoded last. */
    private Cursor.State outcome = Cursor.State.READING;

    /** What a subscriber of {@code results} throws ends the run, and is thrown from the call that gave the frame. */
    public Engine(Options options, Bus results, @Nullable PacketListener packets) {
        this.packets = packets;
        this.options = options;
        tracking = options.tracking();
        decoder = new PacketDecoder(options.otherRocePorts(), options.checkCrcs());
        Budgets budgets = new Budgets();
        lookahead = new Lookahead(budgets.lookahead.limit());
        listing = packets == null ? null : new Listing(packets, budgets.listing);
        notes = new FrameNotes(packets != null, listing != null && listing.wantsAmendments() ? listing::amend : null);
        taps = new Taps(options.otherRocePorts(), results, packets != null, frame -> decodeAndAnalyse(frame, false));
        context = new Context(notes, budgets, new Bus(), results);
        passages = context.events().channel(Passage.class);
        flows = new Flows(context, options.flows());
        if (options.measuring()) {
            flows.watch();
        }
        diagnosis = tracking
                ? new Diagnosis(context, options.measuring(), capture, facts.places::of, taps::troubledHops)
                : null;
        Protocols.watchPlainTcp(context);
        Analysis analysis = new Analysis(context, Protocols.ALL, options.forcedProtocols(), options.grammars());
        hosts = analysis.hosts();
        storage = analysis.shared();
        connections = new Connections(context, analysis::listenTo);
        ibTracker = new IbTracker(connections, hosts);
        trackers = new Tracker[] {ibTracker, new TcpTracker(connections)};
    }

    /** The working state between the stages, as it changes. Results are for everyone else. */
    public Bus events() {
        return context.events();
    }

    /** Hands over each new connection, before the analysis has anything to add. */
    public void onOpened(Consumer<ConnectionResult> subscriber) {
        context.events()
                .on(
                        Opened.class,
                        opened -> subscriber.accept(opened.connection().soFar()));
    }

    /**
     * Between two frames: publishes on {@code into} the results of what is still open and has changed since {@code before}.
     * Returns what to pass as that next time.
     */
    public Moment glance(Moment before, Bus into) {
        context.events().publish(new Glance(capture.now, before, into));
        return new Moment(lastProcessed, capture.now);
    }

    /** For a run that wants only what happened between the taps. Its other results are then incomplete. */
    public Engine onlyPaths() {
        taps.onlyPaths();
        facts.places.close();
        return this;
    }

    /** Sends every packet down the general path, for a test to compare the two. */
    Engine withoutShortPath() {
        hasShortPath = false;
        return this;
    }

    /** Reads to the end and finishes, also when the input turns out to be cut. */
    public void run(FrameSource source) throws IOException {
        run(source, () -> false);
    }

    public void run(FrameSource source, BooleanSupplier cancelled) throws IOException {
        try {
            if (source.spareThreads() > 0) {
                try (ReadAhead ahead = new ReadAhead(source, options, packets)) {
                    ahead.deliver(this::take, this::accept, cancelled);
                }
            } else {
                read(source, cancelled);
            }
        } catch (IOException e) {
            damaged(e);
            finish(source.drops());
            throw e;
        }
        finish(source.drops());
    }

    private void read(FrameSource source, BooleanSupplier cancelled) throws IOException {
        source.onCustomBlock(this::accept);
        Frame frame = new Frame();
        while (!cancelled.getAsBoolean() && source.next(frame)) {
            accept(frame);
        }
    }

    private void take(Batch batch) {
        if (batch.remainder != null) {
            batch.remainder.run();
            return;
        }
        batch.fetch(copies);

        for (int i = 0; i < batch.size; i++) {
            take(batch.slots[i]);
        }
    }

    private void take(Batch.Slot slot) {
        for (int i = 0; i < slot.blocks.size(); i++) {
            accept(slot.blocks.get(i));
        }
        Frame frame = slot.frame;
        Cursor.State decoded = slot.outcome;
        if (decoded == null) {
            accept(frame);
        } else if (tracking) {
            facts.count(frame);
            if (!taps.takes(frame) && !taps.takes(frame, slot.packet, slot.mirror)) {
                outcome = decoded;
                notes.begin(frame.number, slot.dissection);
                analyse(frame, slot.packet);
            }
        } else if (listing != null) {
            listing.packet(frame, slot.dissection);
        }
    }

    /** Says, before {@link #finish}, why the input ended early. */
    @Override
    public void damaged(IOException cause) {
        capture.damage = cause.getMessage();
    }

    /** The listener may get this frame during a later call, since the engine sometimes looks ahead. */
    @Override
    public void accept(Frame frame) {
        if (tracking) {
            facts.count(frame);
            if (taps.takes(frame)) {
                return;
            }
        }
        decodeAndAnalyse(frame, tracking);
    }

    /** @param mayBeOfAnotherTap false for a frame that has been through the matching of taps, or needs none */
    private void decodeAndAnalyse(Frame frame, boolean mayBeOfAnotherTap) {
        Packet packet = decode(frame, lookahead.isEmpty() ? notes.begin(frame.number) : unrecorded);
        if (mayBeOfAnotherTap && taps.takes(frame, packet, decoder.mirror())) {
            notes.end();
            return;
        }
        analyse(frame, frame.analysed ? packet : null);
    }

    private void analyse(Frame frame, @Nullable Packet packet) {
        boolean queued = !lookahead.isEmpty();
        if (!queued && frame.analysed) {
            advanceTo(frame.time);
            if (tracking && hasShortPath && packet instanceof IbPacket ib && takeIfExpected(frame, ib)) {
                return;
            }
        }
        analyseInFull(frame, packet, queued);
    }

    /** The short path, for the next packet of a settled connection. */
    private boolean takeIfExpected(Frame frame, IbPacket packet) {
        Direction direction = packet.sampler == null ? ibTracker.expecting(packet) : null;
        if (direction == null) {
            return false;
        }
        copies.remember(packet);
        try {
            begin(frame);
            connections.passage.begin(packet);
            ibTracker.accept(packet, direction);
            passed();
            judge(frame, packet, true);
        } catch (RuntimeException | StackOverflowError e) {
            bugInTracking(frame, e);
        }
        end(frame);
        return true;
    }

    private void analyseInFull(Frame frame, @Nullable Packet packet, boolean queued) {
        Suspicion suspicion = tracking && packet != null && packet.sampler == null ? copies.inspect(packet) : null;
        Tracker.Wait wait = suspicion != null && suspicion.isCopy() ? null : preview(packet);
        if (queued) {
            lookahead.hold(frame, wait, suspicion);
            release(frame.analysed ? frame.time : Long.MIN_VALUE / 2);
        } else if (Lookahead.isOver(wait) && Lookahead.isOver(suspicion)) {
            process(frame, marked(packet, suspicion));
        } else {
            notes.end();
            lookahead.hold(frame, wait, suspicion);
        }
    }

    private static @Nullable Packet marked(@Nullable Packet packet, @Nullable Suspicion suspicion) {
        if (packet != null && suspicion != null) {
            packet.isCopy = suspicion.isCopy();
        }
        return packet;
    }

    @Override
    public void accept(CustomBlock block) {
        if (tracking) {
            hosts.accept(block, capture.frames);
            Excerpt.endIn(block).ifPresent(this::watchedUntil);
        }
        if (packets != null) {
            packets.block(block);
        }
    }

    /** If no more frames come, the capture ends at this time and not with its last frame. */
    public void watchedUntil(long time) {
        watchedUntil = time;
        framesWhenWatched = capture.frames;
    }

    /** Tells the engine that no frame has come up to this time, so that a quiet live capture still yields its rows. */
    @Override
    public void idle(long now) {
        if (!taps.idle(now)) {
            return;
        }
        release(now);
        if (lookahead.isEmpty()) {
            advanceTo(now);
            notes.end();
        }
    }

    private void release(long now) {
        for (Lookahead.Held held = lookahead.release(now); held != null; held = lookahead.release(now)) {
            Frame frame = held.frame();
            if (frame.analysed) {
                advanceTo(frame.time);
            }
            process(frame, marked(decode(frame, notes.begin(frame.number)), held.suspicion()));
        }
    }

    private void advanceTo(long time) {
        if (tracking) {
            capture.now = time;
            context.budgets().advanceTo(time);
            flows.advanceTo(time);
            connections.advanceTo(time, bugBetweenFrames);
        }
    }

    private @Nullable Packet decode(Frame frame, Dissection dissection) {
        try {
            Packet packet = decoder.decode(frame, dissection);
            outcome = decoder.outcome();
            return packet;
        } catch (RuntimeException e) {
            if (dissection != unrecorded) {
                bug(frame, e);
            }
            return null;
        }
    }

    private Tracker.@Nullable Wait preview(@Nullable Packet packet) {
        for (int i = 0; tracking && packet != null && i < trackers.length; i++) {
            Tracker.Wait wait = trackers[i].preview(packet);
            if (wait != null) {
                return wait;
            }
        }
        return null;
    }

    private void process(Frame frame, @Nullable Packet packet) {
        if (tracking && frame.analysed) {
            try {
                begin(frame);
                boolean isRdma = false;
                for (Packet next = packet; next != null; next = next.nextSample) {
                    isRdma |= track(next);
                }
                judge(frame, packet, isRdma);
            } catch (RuntimeException | StackOverflowError e) {
                bugInTracking(frame, e);
            }
        }
        end(frame);
    }

    private void begin(Frame frame) {
        lastProcessed = frame.number;
        flows.nextFrame(frame);
        facts.noteExcerpt(frame);
    }

    private void judge(Frame frame, @Nullable Packet packet, boolean isRdma) {
        facts.judge(frame, outcome, packet, isRdma);
        Connection connection = connections.passage.connection;
        if (isRdma && connection != null && capture.isExcerpt()) {
            facts.readExcerptComments(frame, connection);
        }
    }

    private void end(Frame frame) {
        if (listing != null) {
            listing.packet(frame, notes.current());
        }
        notes.end();
    }

    /** Tells the stages of the packet that a tracker has just accepted. */
    private void passed() {
        Passage passage = connections.passage;
        if (notes.isRecording()) {
            passage.noteOn(notes.current());
        }
        flows.packet(passage);
        passages.publish(passage);
    }

    /** Returns whether the packet is RDMA traffic. Any other is published as it is, for the checks that want its kind. */
    private boolean track(Packet packet) {
        connections.passage.begin(packet);
        for (Tracker tracker : trackers) {
            if (tracker.accept(packet)) {
                taps.carriesRdma(packet);
                if (packet.isCopy && !hasCopies) {
                    hasCopies = true;
                    context.events().publish(new FirstCopy());
                }
                passed();
                return true;
            }
        }
        context.events().publish(packet);
        return false;
    }

    private void rethrowIfConsumers(RuntimeException failure) {
        if (context.results().threw(failure)) {
            throw failure;
        }
    }

    private void bugInTracking(Frame frame, Throwable cause) {
        if (cause instanceof RuntimeException failure) {
            rethrowIfConsumers(failure);
        }
        bug(frame, cause);
    }

    /** One packet that trips us up must not cost the user the rest of the capture. */
    private void bug(Frame frame, Throwable cause) {
        notes.current().addText(Fields._WS_DISSECTOR_BUG, facts.bug(frame.number, cause));
    }

    /** Nor must one connection, as time passes for it or as it is closed in the end. */
    private void bugBetweenFrames(RuntimeException cause) {
        rethrowIfConsumers(cause);
        facts.bug(capture.frames, cause);
    }

    /** {@code drops} is what the capturing program counted, if it says. */
    @Override
    public void finish(OptionalLong drops) {
        taps.drain();
        release(Long.MAX_VALUE);
        if (listing != null) {
            listing.drain();
        }
        if (diagnosis == null) {
            return;
        }
        if (framesWhenWatched == capture.frames && capture.frames > 0 && watchedUntil > capture.lastTime) {
            advanceTo(watchedUntil);
            capture.lastTime = watchedUntil;
        }
        PathsKnown paths = taps.finish();
        if (paths != null) {
            context.events().publish(paths);
            Listing.noteLosses(paths.hops(), notes);
        }
        capture.now = capture.lastTime;
        storage.captureEnds(capture.lastTime);
        connections.closeAll(capture.lastTime, bugBetweenFrames);
        storage.finish();
        capture.drops = drops;
        capture.connections = connections.count();
        flows.finish(capture.lastTime);
        hosts.finish(capture.firstTime, capture.lastTime);
        diagnosis.finish();
        facts.places.close();
        notes.end();
    }
}
