package org.rdmascope.source.file;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;

/**
 * Files that follow one another, numbered as one. A damaged file costs only its own rest: the failure, which names it, is
 * thrown after the last frame of all.
 */
public final class Ring implements FrameSource {
    private static final Pattern NUMBER = Pattern.compile("_(\\d{5,18})_(\\d{14})(?=[^/]*$)");

    private final Deque<CaptureFile> waiting;
    private @Nullable FrameSource open;
    private String openName = "";
    private @Nullable CaptureException damage;
    private OptionalLong drops = OptionalLong.empty();
    private Consumer<CustomBlock> customBlocks = block -> {};
    private long count;

    public Ring(List<CaptureFile> files) {
        waiting = new ArrayDeque<>(files);
    }

    /**
     * Groups the files of each run of a ring buffer, by number, which unlike the clock never steps back. Any other file is
     * alone.
     */
    public static List<List<CaptureFile>> find(List<CaptureFile> files) {
        List<CaptureFile> sorted = new ArrayList<>(files);
        sorted.sort(Comparator.comparing(Ring::pattern)
                .thenComparingLong(Ring::number)
                .thenComparing(CaptureFile::name));
        List<List<CaptureFile>> rings = new ArrayList<>();
        Map<String, Deque<List<CaptureFile>>> awaiting = new HashMap<>();
        for (CaptureFile file : sorted) {
            // Of two runs with the same numbers, the earlier has the earlier time in its names.
            Deque<List<CaptureFile>> runs = awaiting.get(pattern(file) + " " + number(file));
            List<CaptureFile> ring = runs == null || runs.isEmpty() ? new ArrayList<>() : runs.remove();
            if (ring.isEmpty()) {
                rings.add(ring);
            }
            ring.add(file);
            awaiting.computeIfAbsent(pattern(file) + " " + (number(file) + 1), unused -> new ArrayDeque<>())
                    .add(ring);
        }
        return rings;
    }

    private static String pattern(CaptureFile file) {
        return NUMBER.matcher(file.name()).replaceAll("_");
    }

    private static long number(CaptureFile file) {
        Matcher name = NUMBER.matcher(file.name());
        return name.find() ? Long.parseLong(name.group(1)) : 0;
    }

    @Override
    public boolean next(Frame frame) throws IOException {
        while (open != null || !waiting.isEmpty()) {
            try {
                if ((open != null ? open : begin(waiting.remove())).next(frame)) {
                    frame.number = ++count;
                    return true;
                }
            } catch (IOException e) {
                damage = damage != null ? damage : new CaptureException(openName + ": " + e.getMessage());
            }
            close();
        }
        if (damage != null) {
            throw damage;
        }
        return false;
    }

    private FrameSource begin(CaptureFile file) throws IOException {
        openName = file.name();
        FrameSource source = file.open();
        source.onCustomBlock(block -> customBlocks.accept(block));
        open = source;
        return source;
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
        FrameSource source = open;
        open = null;
        if (source != null) {
            source.drops().ifPresent(more -> drops = OptionalLong.of(drops.orElse(0) + more));
            source.close();
        }
    }
}
