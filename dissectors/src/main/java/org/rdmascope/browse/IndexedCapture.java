package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.plot.CongestionLog;
import org.rdmascope.browse.plot.PlotData;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.output.compare.ComparedCaptures;
import org.rdmascope.output.compare.Profile;
import org.rdmascope.output.report.Report;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.HeadOnly;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.live.LiveCapture;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.Scratch;
import org.rdmascope.taps.CaptureSet;

/** A capture with all its results on disk. One thread reads it in, once; any number browse it meanwhile. */
public final class IndexedCapture implements Closeable {
    private static final int FRAMES_PER_GLANCE = 1 << 14;
    private static final long NANOS_BETWEEN_GLANCES = 500_000_000;

    /** However much is open, glances take no more than one part in this many of the reading's time. */
    private static final int GLANCES_SHARE = 20;

    private final Scratch scratch;
    private final PacketStore store;
    private final Recorder recorder;
    private final Engine engine;
    private long nextGlance = System.nanoTime();
    private Moment glanced = Moment.NONE;
    private boolean isLive;

    /** {@code file} is null unless the frames come from one file. */
    public IndexedCapture(String name, @Nullable Path file, Options options, Scratch scratch) throws IOException {
        this.scratch = scratch;
        store = PacketStore.create(options, file, scratch.parent());
        Bus results = new Bus();
        try {
            recorder = new Recorder(name, scratch, results);
        } catch (IOException e) {
            store.close();
            throw e;
        }
        engine = new Engine(options, results, new Listener());
        engine.onOpened(recorder.connections::opened);
        engine.events().on(Command.class, recorder.specimens::add);
    }

    private final class Listener implements PacketListener {
        private final DissectedFrame packet = new DissectedFrame();

        @Override
        public void packet(Frame frame, Dissection dissection) {
            store.packet(frame, dissection);
            recorder.plots.packet(packet.advance(frame, dissection));
            if (frame.number % FRAMES_PER_GLANCE == 0) {
                glance();
            }
        }

        @Override
        public boolean wantsAmendments() {
            return true;
        }

        @Override
        public void amend(long frame, Dissection addition) {
            store.amend(frame, addition);
        }
    }

    /** Reads to the end and finishes the analysis. What was read before a failure stays readable. */
    public void read(FrameSource source) throws IOException {
        try {
            engine.run(source);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    /**
     * Like {@link #read}. While packets arrive as they happen, rows are shown before their order is certain, and what is
     * open as it stands. It keeps and analyses only so many bytes, and lets the capture go on after them.
     */
    public void follow(LiveCapture live, long mostBytes) throws IOException {
        try {
            live.analyse(new HeadOnly(engine, mostBytes), now -> {
                glanced = isLive == live.isLive() ? glanced : Moment.NONE;
                isLive = live.isLive();
                if (isLive) {
                    recorder.drain();
                }
                glance();
            });
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private void glance() {
        long start = System.nanoTime();
        if (start - nextGlance >= 0 && !recorder.finished) {
            glanced = engine.glance(glanced, isLive ? recorder.everything : recorder.onlyConnections);
            nextGlance = start + Math.max(NANOS_BETWEEN_GLANCES, GLANCES_SHARE * (System.nanoTime() - start));
        }
    }

    /** Grows whenever there is something new to show. */
    public long version() {
        return store.count()
                + findings().version()
                + connections().version()
                + operations().version()
                + chains().version()
                + io().version()
                + flows().version()
                + sessions().version()
                + (recorder.finished ? 1 : 0);
    }

    public Scratch scratch() {
        return scratch;
    }

    public PacketStore store() {
        return store;
    }

    /** Null until the analysis has finished. */
    public @Nullable Report report() {
        return recorder.finished ? recorder.report : null;
    }

    public RowLog<Finding> findings() {
        return recorder.findings.rows;
    }

    /** Its place in {@link #findings}; {@link Order#ABSENT} before the verdict, and if there is no fault. */
    public long leadingFinding() {
        return recorder.findings.leading;
    }

    public long findingCount(Severity severity) {
        return recorder.findings.count(severity);
    }

    /** Whether the connection's row may still change. */
    public boolean isOpen(int connection) {
        return recorder.connections.isOpen(connection);
    }

    /** Connection n is in row n - 1. */
    public RowLog<ConnectionResult> connections() {
        return recorder.connections.rows;
    }

    /** The id of the connection with the most packets, or 0. */
    public int busiestConnection() {
        return recorder.connections.busiest();
    }

    /** Of the episodes that have ended, up to a bound on the number of groups. */
    public List<DcGroup> dcGroups() {
        return recorder.connections.dcGroups();
    }

    public RowLog<OperationResult> operations() {
        return recorder.operations;
    }

    public RowLog<ChainResult> chains() {
        return recorder.chains;
    }

    public RowLog<CommandResult> io() {
        return recorder.io;
    }

    public SpecimenLog specimens() {
        return recorder.specimens;
    }

    public RowLog<FlowResult> flows() {
        return recorder.flows;
    }

    public RowLog<SessionResult> sessions() {
        return recorder.sessions;
    }

    public RowLog<PathHop> hops() {
        return recorder.hops;
    }

    /** What differs between a working capture and this one. Only once the analysis has finished. */
    public ComparedCaptures comparedWith(Path good, Options options) throws IOException {
        Profile other = new Profile();
        Bus results = new Bus();
        other.watch(results);
        try (FrameSource source = CaptureSet.alone(CaptureFile.of(good), options.otherRocePorts())) {
            new Engine(options, results, null).run(source, Thread.currentThread()::isInterrupted);
        }
        return ComparedCaptures.of(String.valueOf(good.getFileName()), other, recorder.report.name(), recorder.profile);
    }

    public TrailLog trails() {
        return recorder.trails;
    }

    public CongestionLog congestion() {
        return recorder.congestion;
    }

    public ListFacts listFacts() {
        return Objects.requireNonNull(recorder.listFacts.get());
    }

    public PlotData plots() {
        return recorder.plots;
    }

    /** Only after the reading has ended. */
    @Override
    public void close() throws IOException {
        try (store) {
            recorder.close();
        }
    }
}
