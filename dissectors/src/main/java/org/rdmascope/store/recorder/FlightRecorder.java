package org.rdmascope.store.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.model.Finding;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Excerpt;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.source.live.Intake;
import org.rdmascope.source.live.LiveCapture;
import org.rdmascope.source.live.SavedFile;
import org.rdmascope.wire.gen.Fields;

/** Keeps the newest packets, and on request saves those around a finding with the set-up of their connections. Give it to the engine as its packet listener, pass on the capture's pulse, and close it in the end. */
public final class FlightRecorder implements PacketListener, LiveCapture.Pulse, Closeable {
    /** How much is saved.
     *
     * @param ringBytes the most to save from before a finding, and again from after it
     * @param mostOpen how many files may be written at once */
    public record Settings(CaptureFormat format, long ringBytes, long afterNanos, int mostOpen) {}

    /** Where the files go. */
    public interface Shelf {
        /** Null if no more are wanted. */
        @Nullable
        Path nameFor(Finding finding) throws IOException;

        /** A comment for each file, beside the one that calls it an excerpt. */
        default List<String> comments() {
            return List.of();
        }

        void saved(Saved saved) throws IOException;

        /** The file is null if none was begun. */
        void failed(@Nullable Path file, IOException cause);
    }

    /** One finished file.
     *
     * @param finding the one that set it off
     * @param missingFrames those of its findings that the file lacks, as the whole capture numbers them */
    public record Saved(Path file, Finding finding, long packets, List<Long> missingFrames) {}

    /** The engine may hold a frame back for this long. */
    private static final long LOOKAHEAD = TimeUnit.SECONDS.toNanos(1);

    private final Settings settings;
    private final Shelf shelf;
    private final PacketRing ring;
    private final LastFrames tails;
    private final SetupFrames setups;
    private final RecentSnapshots snapshots = new RecentSnapshots();
    private final List<Clip> clips = new ArrayList<>();
    private long lastFrame;

    public FlightRecorder(Settings settings, Shelf shelf) {
        this.settings = settings;
        this.shelf = shelf;
        ring = new PacketRing(settings.ringBytes());
        tails = new LastFrames(settings.ringBytes());
        setups = new SetupFrames(settings.ringBytes());
    }

    /** Returns the file that holds the finding's latest occurrence, which may be one that is being written; null if none could be begun. */
    public @Nullable Path save(Finding.Progress progress) {
        Finding finding = progress.latest();
        int connection = Objects.requireNonNullElse(finding.connection(), 0);
        Clip chosen = clips.stream()
                .filter(clip -> clip.holds(finding.frames()) && clip.holds(setups.numbersOf(connection)))
                .findFirst()
                .orElse(clips.size() < settings.mostOpen() ? null : clips.get(clips.size() - 1));
        chosen = chosen != null ? chosen : begin(progress.soFar(), finding, connection);
        if (chosen == null) {
            return null;
        }
        chosen.cover(finding.frames(), lastFrame, progress.now(), settings.afterNanos());
        return chosen.path;
    }

    private @Nullable Clip begin(Finding named, Finding latest, int connection) {
        Path path = null;
        try {
            path = lastFrame == 0 ? null : shelf.nameFor(named);
            if (path == null) {
                return null;
            }
            long first = Math.min(ring.firstFrame(), lastFrame + 1);
            long since = latest.frames().isEmpty() ? first : Math.min(first, latest.firstFrame());
            Map<Long, Frame> older = new TreeMap<>();
            setups.before(first, since, connection).forEach(frame -> older.put(frame.number, frame));
            if (since < first) {
                tails.before(first, since).forEach(frame -> older.put(frame.number, frame));
            }
            SavedFile file = SavedFile.create(path, settings.format());
            try {
                file.addComment(Excerpt.wholeFrom(older.size() + 1L));
                shelf.comments().forEach(file::addComment);
                boolean countersApply = snapshots.begin(file, first);
                for (Frame frame : older.values()) {
                    file.write(frame);
                }
                ring.copyTo(file);
                Clip clip = new Clip(
                        path,
                        named,
                        file,
                        first,
                        Set.copyOf(older.keySet()),
                        file.bytes() + settings.ringBytes(),
                        countersApply);
                clips.add(clip);
                return clip;
            } catch (IOException e) {
                file.close();
                throw e;
            }
        } catch (IOException e) {
            shelf.failed(path, e);
            return null;
        }
    }

    private interface Step {
        /** Returns whether the file is done. */
        boolean take(Clip clip) throws IOException;
    }

    private void forEachClip(Step step) {
        for (int i = 0; i < clips.size(); i++) {
            Clip clip = clips.get(i);
            try {
                if (step.take(clip)) {
                    clips.remove(clip);
                    i--;
                    shelf.saved(clip.finish());
                }
            } catch (IOException e) {
                i -= clips.remove(clip) ? 1 : 0;
                clip.abandon();
                shelf.failed(clip.path, e);
            }
        }
    }

    @Override
    public void block(CustomBlock block) {
        if (HostBlock.isOne(block)) {
            snapshots.add(block, lastFrame, ring.firstFrame());
            forEachClip(clip -> {
                clip.write(block);
                return false;
            });
        }
    }

    @Override
    public void packet(Frame frame, Dissection dissection) {
        lastFrame = frame.number;
        int connection = 0;
        int innermost = 0;
        boolean isSetup = false;
        for (int item = 0; item < dissection.size(); item++) {
            innermost = dissection.isHeader(item) ? dissection.id(item) : innermost;
            isSetup |= dissection.type(item) == ~Fields.RDMA_SETUP.id();
            if (dissection.type(item) == ~Fields.RDMA_CONNECTION.id()) {
                connection = (int) dissection.number(item);
            }
        }
        if (connection != 0) {
            setups.see(connection, frame, isSetup);
        }
        // Frames of no connection, such as pauses, make one stream for each kind.
        tails.add(connection != 0 ? connection : ~innermost, frame);
        if (!clips.isEmpty()) {
            forEachClip(clip -> !clip.takes(frame));
        }
        try {
            ring.add(frame);
        } catch (IOException e) {
            ring.close();
            shelf.failed(null, e);
        }
    }

    @Override
    public void beat(long now) {
        if (now != Intake.NEVER) {
            forEachClip(clip -> clip.isQuietUntil(now - LOOKAHEAD));
        }
    }

    /** Completes the files under way. */
    @Override
    public void close() {
        try (ring) {
            forEachClip(clip -> true);
        }
    }
}
