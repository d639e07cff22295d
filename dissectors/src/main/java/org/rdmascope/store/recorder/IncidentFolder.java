package org.rdmascope.store.recorder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Finding;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.Captures;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.text.Words;

/** A folder of captures that stays within a budget. It deletes only files that have both its names and its comment, oldest first. */
public final class IncidentFolder implements FlightRecorder.Shelf {
    private static final String COMMENT =
            "Saved by rdmascope watch, which deletes it when its folder is full unless it is renamed.";
    private static final Pattern NAME = Pattern.compile("rdmascope-\\d{8}T\\d{6}Z-[a-z0-9-]+-\\d+\\.pcapng");
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);
    private static final long MOST_RING_BYTES = 64_000_000;
    private static final long AFTER_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final int MOST_OPEN = 3;
    private static final int MOST_FILES = 10_000;

    /** A file holds the ring, and at most as much each of set-ups, of older frames and of later ones. */
    private static final int RINGS_IN_FILE = 4;

    private final Path folder;
    private final long budget;
    private final Consumer<String> trouble;

    /** The sizes of the finished files, oldest first. */
    private final Map<Path, Long> finished = new LinkedHashMap<>();

    private final Set<Path> unfinished = new HashSet<>();
    private long used;

    /** Takes over the files that an earlier watch left. {@code trouble} hears of each file that is not whole. */
    public IncidentFolder(Path folder, long budget, Consumer<String> trouble) throws IOException {
        this.folder = folder;
        this.budget = budget;
        this.trouble = trouble;
        try {
            Files.createDirectories(folder);
            try (Stream<Path> files = Files.list(folder)) {
                files.filter(IncidentFolder::isOurs).sorted().forEach(this::count);
            }
        } catch (IOException e) {
            throw new IOException(
                    "cannot use the folder " + folder + ": "
                            + (Files.isRegularFile(folder) ? "this is a file" : FileErrors.reason(e)),
                    e);
        }
        if (!Files.isWritable(folder)) {
            throw new IOException("cannot use the folder " + folder + ": permission denied");
        }
    }

    public FlightRecorder.Settings settings() {
        return new FlightRecorder.Settings(CaptureFormat.PCAPNG, ringBytes(), AFTER_NANOS, MOST_OPEN);
    }

    private long ringBytes() {
        return Math.min(MOST_RING_BYTES, budget / (RINGS_IN_FILE * (MOST_OPEN + 1)));
    }

    private static boolean isOurs(Path file) {
        if (!NAME.matcher(String.valueOf(file.getFileName())).matches()
                || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        try (FrameSource frames = Captures.open(file)) {
            Frame first = new Frame();
            return frames.next(first) && first.origin.captureComments().contains(COMMENT);
        } catch (IOException e) {
            return false;
        }
    }

    private void count(Path file) {
        long size = file.toFile().length();
        finished.put(file, size);
        used += size;
    }

    @Override
    public Path nameFor(Finding finding) throws IOException {
        makeRoom(unfinished.size() + 1);
        TimeSpan span = finding.span();
        String start = "rdmascope-" + STAMP.format(Instant.ofEpochSecond(0, span == null ? 0 : span.to())) + "-"
                + finding.rule().id() + "-";
        long number = finding.number();
        while (Files.exists(folder.resolve(start + number + ".pcapng"), LinkOption.NOFOLLOW_LINKS)) {
            number++;
        }
        Path file = folder.resolve(start + number + ".pcapng");
        unfinished.add(file);
        return file;
    }

    /** For so many files at their largest. */
    private void makeRoom(int files) throws IOException {
        Iterator<Map.Entry<Path, Long>> oldest = finished.entrySet().iterator();
        while (oldest.hasNext()
                && (used + ringBytes() * RINGS_IN_FILE * files > budget || finished.size() + files > MOST_FILES)) {
            Map.Entry<Path, Long> entry = oldest.next();
            Path file = entry.getKey();
            used -= entry.getValue();
            oldest.remove();
            // Somebody may have put another file in its place.
            if (isOurs(file)) {
                Files.deleteIfExists(file);
            }
        }
    }

    @Override
    public List<String> comments() {
        return List.of(COMMENT);
    }

    @Override
    public void saved(FlightRecorder.Saved saved) throws IOException {
        unfinished.remove(saved.file());
        count(saved.file());
        makeRoom(unfinished.size());
        if (!saved.missingFrames().isEmpty()) {
            trouble.accept(
                    saved.file() + " lacks " + Words.count(saved.missingFrames().size(), "frame")
                            + " of its findings, which had left the ring; raise --save-limit");
        }
    }

    @Override
    public void failed(@Nullable Path file, IOException cause) {
        if (file != null && unfinished.remove(file)) {
            if (isOurs(file)) {
                count(file);
            } else if (file.toFile().length() == 0) {
                boolean unused = file.toFile().delete();
            }
        }
        trouble.accept(String.valueOf(cause.getMessage()));
    }
}
