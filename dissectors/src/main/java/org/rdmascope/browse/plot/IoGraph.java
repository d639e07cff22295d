package org.rdmascope.browse.plot;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Extent;
import org.rdmascope.output.stats.IntervalSeries;
import org.rdmascope.output.stats.IntervalSeries.Function;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;

/**
 * The columns of {@code -z io,stat} over stored packets. Its intervals count from the first frame, as those do.
 *
 * @param start of its first interval, in nanoseconds since 1970
 */
public record IoGraph(long start, long interval, int intervals, List<Series> series) {
    public static final int MOST_INTERVALS = 20_000;

    private static final int USUAL_INTERVALS = 150;
    private static final int PACKETS_PER_INTERVAL = 8;

    public record Curve(String filter, Function function, String field) {
        /** Why it cannot be drawn; null if it can. */
        public @Nullable String fault(GrammarFields own) {
            try {
                Filter unused = Filter.compile(filter, own);
                return IntervalSeries.fault(function, field, own);
            } catch (FilterException e) {
                return e.getMessage();
            }
        }

        public String title() {
            String what = switch (function) {
                case FRAMES -> "Packets";
                case BYTES -> "Bits";
                default -> function + "(" + field + ")";
            };
            return filter.isEmpty() ? what : what + " where " + filter;
        }
    }

    public enum Unit {
        PACKETS_PER_SECOND,
        BITS_PER_SECOND,
        NANOS,
        NUMBER
    }

    /** A curve's values. */
    public static final class Series {
        public final Curve curve;
        private final IntervalSeries values;
        private final long interval;

        private Series(Curve curve, long interval, GrammarFields own) throws IOException {
            this.curve = curve;
            this.interval = interval;
            try {
                values = new IntervalSeries(curve.function(), curve.field(), Filter.compile(curve.filter(), own), own);
            } catch (FilterException e) {
                throw new IOException(e.getMessage(), e);
            }
        }

        public Unit unit() {
            return switch (curve.function()) {
                case FRAMES -> Unit.PACKETS_PER_SECOND;
                case BYTES -> Unit.BITS_PER_SECOND;
                default -> values.isDuration() ? Unit.NANOS : Unit.NUMBER;
            };
        }

        /** NaN where it has none. */
        public double at(int index) {
            return values.exactly(index)
                    * switch (unit()) {
                        case PACKETS_PER_SECOND -> 1e9 / (double) interval;
                        case BITS_PER_SECOND -> 8e9 / (double) interval;
                        default -> 1;
                    };
        }
    }

    /**
     * One pass over the frames, which must not be none. Interrupting the thread stops it.
     *
     * @param wanted the interval, or 0 for one that suits; one that would give too many is lengthened
     */
    public static IoGraph of(PacketStore store, Extent frames, List<Curve> curves, long wanted, DoubleConsumer progress)
            throws IOException {
        StoreReader reader = store.reader();
        long first = Math.max(1, Math.min(store.count(), frames.first()));
        long last = Math.max(first, Math.min(store.count(), frames.last()));
        long from = Math.max(0, reader.frame(first).time - store.firstTime());
        long to = Math.max(from, reader.frame(last).time - store.firstTime());
        long usual = Math.max(10, Math.min(USUAL_INTERVALS, (last - first) / PACKETS_PER_INTERVAL));
        long interval = wanted == 0
                ? round((to - from) / usual)
                : (to - from) / wanted < MOST_INTERVALS ? wanted : round((to - from) / MOST_INTERVALS + 1);
        long skipped = from / interval;
        List<Series> series = new ArrayList<>();
        for (Curve curve : curves) {
            series.add(new Series(curve, interval, store.grammarFields()));
        }
        int intervals = 0;
        for (long number = first; number <= last; number++) {
            Interrupts.check();
            progress.accept((double) (number - first) / (double) (last - first + 1));
            DissectedFrame packet = reader.read(number);
            // A frame whose time is far out of order goes to the nearest interval.
            int index = (int) Math.max(0, Math.min(MOST_INTERVALS + 1L, packet.sinceFirst() / interval - skipped));
            intervals = Math.max(intervals, index + 1);
            for (Series each : series) {
                each.values.add(index, packet);
            }
        }
        return new IoGraph(store.firstTime() + skipped * interval, interval, intervals, series);
    }

    /** Up to 1, 2 or 5 and zeros, and to a microsecond at least. */
    private static long round(long nanos) {
        long step = 1000;
        for (int i = 0; step < nanos; i++) {
            step = i % 3 == 1 ? step / 2 * 5 : 2 * step;
        }
        return step;
    }

    public long startOf(int index) {
        return start + index * interval;
    }
}
