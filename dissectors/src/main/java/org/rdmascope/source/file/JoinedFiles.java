package org.rdmascope.source.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;

/**
 * Several files as one capture, in whatever order they are named. The files of a ring follow one another; any others,
 * such as those of the two halves of a tap, are merged by time.
 */
public final class JoinedFiles implements FrameSource {
    private static final Pattern RING_NUMBER = Pattern.compile("_(\\d{5,18})_\\d{14}");

    private record Waiting(Path file, long firstTime) {}

    private record Open(Path file, FrameSource source, Frame frame) {}

    private final Deque<Waiting> waiting;
    private final boolean isRing;
    private final List<Open> open = new ArrayList<>();
    private @Nullable Open lent;
    private @Nullable CaptureException damage;
    private OptionalLong drops = OptionalLong.empty();
    private Consumer<CustomBlock> customBlocks = block -> {};
    private long count;

    private JoinedFiles(List<Waiting> files, boolean isRing) {
        waiting = new ArrayDeque<>(files);
        this.isRing = isRing;
    }

    /** A damaged file costs only its own rest: the failure, which names it, is thrown after the last frame of all. */
    public static FrameSource open(List<Path> files) throws IOException {
        List<Waiting> found = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        Set<String> patterns = new HashSet<>();
        for (Path file : files) {
            if (!Files.isRegularFile(file)) {
                throw new CaptureException(
                        file + (Files.exists(file) ? ": only files can be read together" : ": no such file"));
            }
            if (seen.add(file.toRealPath())) {
                found.add(new Waiting(file, firstTime(file)));
                patterns.add(RING_NUMBER.matcher(file.toString()).replaceAll("_"));
            }
        }
        boolean isRing = patterns.size() == 1 && isOneRun(found);
        if (!isRing) {
            found.sort(Comparator.comparingLong(Waiting::firstTime).thenComparing(Waiting::file));
        }
        return new JoinedFiles(found, isRing);
    }

    /** Sorts a ring's files by number, which unlike the clock never steps back. Two runs would repeat or skip numbers. */
    private static boolean isOneRun(List<Waiting> files) {
        files.sort(Comparator.comparingLong(JoinedFiles::ringNumber));
        for (int i = 1; i < files.size(); i++) {
            if (ringNumber(files.get(i)) != ringNumber(files.get(i - 1)) + 1) {
                return false;
            }
        }
        return true;
    }

    private static long ringNumber(Waiting ringFile) {
        Matcher name = RING_NUMBER.matcher(String.valueOf(ringFile.file().getFileName()));
        return name.find() ? Long.parseLong(name.group(1)) : 0;
    }

    private static long firstTime(Path file) {
        try (FrameSource source = Captures.open(file)) {
            Frame first = new Frame();
            return source.next(first) ? first.time : Long.MAX_VALUE;
        } catch (IOException e) {
            return Long.MAX_VALUE; // It fails again in its turn, and is reported then.
        }
    }

    @Override
    public boolean next(Frame frame) throws IOException {
        if (lent != null) {
            advance(lent);
        }
        Open earliest = earliest();
        while (!waiting.isEmpty()
                && (earliest == null || (!isRing && waiting.getFirst().firstTime() < earliest.frame().time))) {
            begin(waiting.remove().file());
            earliest = earliest();
        }
        lent = earliest;
        if (earliest == null) {
            if (damage != null) {
                throw damage;
            }
            return false;
        }
        frame.point(earliest.frame());
        frame.number = ++count;
        return true;
    }

    private @Nullable Open earliest() {
        Open earliest = null;
        for (int i = 0; i < open.size(); i++) {
            if (earliest == null || open.get(i).frame().time < earliest.frame().time) {
                earliest = open.get(i);
            }
        }
        return earliest;
    }

    private void begin(Path file) {
        try {
            Open next = new Open(file, Captures.open(file), new Frame());
            next.source().onCustomBlock(block -> customBlocks.accept(block));
            open.add(next);
            advance(next);
        } catch (IOException e) {
            damaged(file, e);
        }
    }

    private void advance(Open file) throws IOException {
        try {
            if (file.source().next(file.frame())) {
                return;
            }
        } catch (IOException e) {
            damaged(file.file(), e);
        }
        file.source().drops().ifPresent(more -> drops = OptionalLong.of(drops.orElse(0) + more));
        open.remove(file);
        file.source().close();
    }

    private void damaged(Path file, IOException cause) {
        if (damage == null) {
            damage = new CaptureException(file + ": " + cause.getMessage());
        }
    }

    @Override
    public void onCustomBlock(Consumer<CustomBlock> listener) {
        customBlocks = listener;
    }

    @Override
    public OptionalLong drops() {
        return drops;
    }

    @Override
    public void close() throws IOException {
        for (Open file : open) {
            file.source().close();
        }
    }
}
