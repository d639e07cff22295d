package org.rdmascope.source.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.host.HostBlock;

/** Saves a live capture to its destination, switching and deleting the files of a ring. */
final class Recording {
    private final Destination.@Nullable Ring ring;
    private final Deque<Path> kept = new ArrayDeque<>();
    private SavedFile file;
    private @Nullable CustomBlock lastSnapshot;
    private long files;
    private long switchTime = Plan.NO_LIMIT;
    private long dropsInEarlierFiles;

    Recording(Destination destination) throws WriteFailure {
        ring = destination instanceof Destination.Ring chosen ? chosen : null;
        if (ring != null) {
            file = nextFile(ring);
        } else if (destination instanceof Destination.OneFile one) {
            file = SavedFile.create(one.file(), one.format());
        } else {
            file = new SavedFile(((Destination.Piped) destination).stream(), destination.format(), null);
        }
    }

    private SavedFile nextFile(Destination.Ring limits) throws WriteFailure {
        if (kept.size() >= limits.keptFiles()) {
            Path oldest = kept.remove();
            try {
                Files.deleteIfExists(oldest);
            } catch (IOException e) {
                throw new WriteFailure("cannot delete " + oldest + ": " + FileErrors.reason(e), e);
            }
        }
        Path path = SavedFile.numbered(limits.file(), ++files);
        if (limits.keptFiles() != Plan.NO_LIMIT) {
            kept.add(path);
        }
        long now = Intake.wallClock();
        long untilInterval = limits.intervalNanos() - now % limits.intervalNanos();
        switchTime = now + Math.min(limits.nanos(), untilInterval);
        return SavedFile.create(path, limits.format());
    }

    /** A full file is left only when a packet needs the next, so that no empty file pushes a full one out. */
    void write(Frame frame, OptionalLong drops) throws WriteFailure {
        if (ring != null && isFull(ring)) {
            switchFiles(ring, drops);
        }
        file.write(frame);
    }

    void write(CustomBlock block) throws WriteFailure {
        file.write(block);
        if (ring != null && HostBlock.isOne(block)) {
            lastSnapshot = HostBlock.carriedOver(block);
        }
    }

    private boolean isFull(Destination.Ring limits) {
        return (file.packets() > 0 && file.bytes() >= limits.bytes()) || file.packets() >= limits.packets();
    }

    /** Whether the last file that was asked for has all that it may hold. */
    boolean isComplete() {
        return ring != null && files >= ring.lastFile() && (isFull(ring) || Intake.wallClock() >= switchTime);
    }

    void tick(OptionalLong drops) throws WriteFailure {
        file.flush();
        if (ring != null && files < ring.lastFile() && Intake.wallClock() >= switchTime) {
            switchFiles(ring, drops);
        }
    }

    private void switchFiles(Destination.Ring limits, OptionalLong drops) throws WriteFailure {
        close(drops);
        file = nextFile(limits);
        if (lastSnapshot != null) {
            file.write(lastSnapshot);
        }
    }

    /** Each file gets the drops of its own time, so that those of several files add up. */
    void close(OptionalLong drops) throws WriteFailure {
        if (drops.isPresent()) {
            file.setDrops(drops.getAsLong() - dropsInEarlierFiles);
            dropsInEarlierFiles = drops.getAsLong();
        }
        file.close();
    }
}
