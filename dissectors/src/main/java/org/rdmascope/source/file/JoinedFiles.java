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
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.Lane;

/** Several lanes as one capture, merged by their aligned times. A lane is opened only when its turn comes. */
public final class JoinedFiles implements FrameSource {
    /**
     * A lane with its frames.
     *
     * @param frames not read from yet
     * @param firstTime by the lane's own clock
     */
    public record Part(Lane lane, FrameSource frames, long firstTime) {
        long start() {
            return firstTime == Long.MAX_VALUE ? firstTime : lane.aligned(firstTime);
        }
    }

    private record Open(Part part, Frame frame) {}

    private record Tap(Lane lane, int interfaceId) {}

    private final Deque<Part> waiting;
    private final boolean renumbers;
    private final List<Open> open = new ArrayList<>();
    /** Each is an interface of the whole, so that a copy of the capture still tells them apart. */
    private final Map<Tap, Integer> taps = new HashMap<>();

    private @Nullable Open lent;
    private @Nullable IOException damage;
    private OptionalLong drops = OptionalLong.empty();
    private Consumer<CustomBlock> customBlocks = block -> {};
    private long count;

    /** @param renumbers false if the parts are of one file, whose numbers stay */
    public JoinedFiles(List<Part> parts, boolean renumbers) {
        List<Part> sorted = new ArrayList<>(parts);
        sorted.sort(Comparator.comparingLong(Part::start));
        waiting = new ArrayDeque<>(sorted);
        this.renumbers = renumbers;
    }

    /** Lanes side by side are aligned anew as the analysis matches their packets, so only a lone one can be read ahead. */
    public boolean isOneLane() {
        return waiting.size() + open.size() == 1;
    }

    /** A damaged lane costs only its own rest: its failure is thrown after the last frame of all. */
    @Override
    public boolean next(Frame frame) throws IOException {
        if (lent != null) {
            advance(lent);
        }
        Open earliest = earliest();
        while (!waiting.isEmpty() && (earliest == null || waiting.getFirst().start() < earliest.frame().time)) {
            Open next = new Open(waiting.remove(), new Frame());
            next.part().frames().onCustomBlock(block -> customBlocks.accept(block));
            open.add(next);
            advance(next);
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
        frame.number = renumbers ? ++count : frame.number;
        return true;
    }

    private @Nullable Open earliest() {
        Open earliest = null;
        for (int i = 0; i < open.size(); i++) {
            Open candidate = open.get(i);
            if (!candidate.frame().analysed) {
                return candidate; // Only listed, so its time does not matter.
            }
            if (earliest == null || candidate.frame().time < earliest.frame().time) {
                earliest = candidate;
            }
        }
        return earliest;
    }

    private void advance(Open next) throws IOException {
        FrameSource source = next.part().frames();
        Frame frame = next.frame();
        try {
            if (source.next(frame)) {
                Lane lane = next.part().lane();
                frame.lane = lane;
                frame.numberInLane = frame.number;
                frame.recordedTime = frame.time;
                frame.time = lane.aligned(frame.time);
                if (renumbers && lane.shares()) {
                    frame.interfaceId = taps.computeIfAbsent(new Tap(lane, frame.interfaceId), unused -> taps.size());
                }
                return;
            }
        } catch (IOException e) {
            damage = damage != null ? damage : e;
        }
        source.drops().ifPresent(more -> drops = OptionalLong.of(drops.orElse(0) + more));
        open.remove(next);
        source.close();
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
        for (Open next : open) {
            next.part().frames().close();
        }
        for (Part part : waiting) {
            part.frames().close();
        }
    }
}
