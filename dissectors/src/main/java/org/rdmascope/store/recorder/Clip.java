package org.rdmascope.store.recorder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.rdmascope.model.Finding;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Excerpt;
import org.rdmascope.source.Frame;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.source.live.SavedFile;

/** One file of the flight recorder, while packets are still added to it. */
final class Clip {
    /** Later findings prolong a file, up to this many times what one is given. */
    private static final int MOST_PROLONGED = 30;

    final Path path;

    private final Finding finding;
    private final SavedFile file;

    /** It holds every frame from this one on, and these from before. */
    private final long first;

    private final Set<Long> older;
    private final long endBytes;
    private final NavigableSet<Long> unsaved = new TreeSet<>();
    private boolean countersApply;
    private long latestEnd = Long.MAX_VALUE;
    private long endTime = Long.MIN_VALUE;

    /** Up to when no packet is known to follow its last. */
    private long watchedUntil = Long.MIN_VALUE;

    private long lastTime = Long.MIN_VALUE;

    Clip(
            Path path,
            Finding finding,
            SavedFile file,
            long first,
            Set<Long> older,
            long endBytes,
            boolean countersApply) {
        this.path = path;
        this.finding = finding;
        this.file = file;
        this.first = first;
        this.older = older;
        this.endBytes = endBytes;
        this.countersApply = countersApply;
    }

    boolean holds(Collection<Long> frames) {
        return frames.stream().allMatch(frame -> frame >= first || older.contains(frame));
    }

    /** For a finding that was announced at {@code now}, when the frames up to {@code lastFrame} had come. */
    void cover(List<Long> frames, long lastFrame, long now, long afterNanos) {
        frames.stream()
                .filter(frame -> frame > lastFrame || !holds(List.of(frame)))
                .forEach(unsaved::add);
        latestEnd = Math.min(latestEnd, now + MOST_PROLONGED * afterNanos);
        endTime = Math.max(now, Math.min(latestEnd, now + afterNanos));
        watchedUntil = now;
    }

    /** Returns false if the file ends before this frame. The engine may announce a finding while it still holds back some of its frames. */
    boolean takes(Frame frame) throws IOException {
        if (file.bytes() >= endBytes || (frame.time > endTime && unsaved.ceiling(frame.number) == null)) {
            watchedUntil = Math.min(endTime, frame.time);
            return false;
        }
        file.write(frame);
        unsaved.remove(frame.number);
        lastTime = frame.time;
        return true;
    }

    void write(CustomBlock snapshot) throws IOException {
        file.write(countersApply ? snapshot : HostBlock.carriedOver(snapshot));
        countersApply = true;
    }

    /** No more packets will come from before that time. Returns whether the file ends by then. */
    boolean isQuietUntil(long time) throws IOException {
        file.flush();
        watchedUntil = Math.max(watchedUntil, Math.min(endTime, time));
        return time > endTime;
    }

    FlightRecorder.Saved finish() throws IOException {
        try (file) {
            if (watchedUntil > lastTime) {
                file.write(Excerpt.end(watchedUntil));
            }
        }
        return new FlightRecorder.Saved(path, finding, file.packets(), List.copyOf(unsaved));
    }

    void abandon() {
        try {
            file.close();
        } catch (IOException e) { // The failure that ended it has been told.
        }
    }
}
