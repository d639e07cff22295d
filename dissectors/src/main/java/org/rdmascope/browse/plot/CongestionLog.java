package org.rdmascope.browse.plot;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Levels;
import org.rdmascope.model.Levels.Congestion.Sign;
import org.rdmascope.model.flow.SlowFlow;
import org.rdmascope.model.flow.Timeline;
import org.rdmascope.store.Scratch;

/** The marks, CNPs and pauses, on disk, and the flows that fell behind. Any thread may read it meanwhile. */
public final class CongestionLog implements Closeable {
    private static final int MOST_SLOW_FLOWS = 4096;
    private static final List<Sign> SIGNS = List.of(Sign.values());

    /** How many there were over time: in all, and about some flows. */
    public record Counts(Sign sign, Timeline all, Timeline ofSlow, Timeline ofSelected) {}

    private final PointLog signs;
    private final Point point = new Point();
    private final Map<FlowKey, SlowFlow> slow = new ConcurrentHashMap<>();

    public CongestionLog(Scratch scratch) throws IOException {
        signs = new PointLog(scratch);
    }

    public void watch(Bus results) {
        results.on(Levels.Congestion.class, this::add).on(SlowFlow.class, flow -> {
            if (slow.size() < MOST_SLOW_FLOWS) {
                slow.putIfAbsent(FlowKey.of(flow.id()), flow);
            }
        });
    }

    private void add(Levels.Congestion seen) {
        point.connection = seen.connection();
        point.side = seen.sender();
        point.time = seen.time();
        point.value = SIGNS.indexOf(seen.sign());
        signs.add(point);
    }

    public Map<FlowKey, SlowFlow> slowFlows() {
        return Map.copyOf(slow);
    }

    /** Only the kinds that the capture has. Interrupting the thread stops it. */
    public List<Counts> counts(Set<FlowKey> slowOnes, @Nullable FlowKey selected) throws IOException {
        Timeline.Recorder[][] sums = new Timeline.Recorder[SIGNS.size()][3];
        for (Timeline.Recorder[] ofSign : sums) {
            Arrays.setAll(ofSign, unused -> new Timeline.Recorder());
        }
        signs.scan(0, Long.MIN_VALUE, Long.MAX_VALUE, seen -> {
            Timeline.Recorder[] ofSign = sums[(int) seen.value];
            FlowKey flow = new FlowKey(seen.connection, seen.side);
            ofSign[0].add(seen.time, 1);
            if (slowOnes.contains(flow)) {
                ofSign[1].add(seen.time, 1);
            } else if (flow.equals(selected)) {
                ofSign[2].add(seen.time, 1);
            }
        });
        return IntStream.range(0, sums.length)
                .mapToObj(i ->
                        new Counts(SIGNS.get(i), sums[i][0].snapshot(), sums[i][1].snapshot(), sums[i][2].snapshot()))
                .filter(counts -> counts.all().slices() > 0)
                .toList();
    }

    @Override
    public void close() throws IOException {
        signs.close();
    }
}
