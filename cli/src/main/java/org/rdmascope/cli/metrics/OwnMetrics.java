package org.rdmascope.cli.metrics;

import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.BudgetUse;
import org.rdmascope.source.live.CaptureStatus;

/** The health of the capture and of its analysis. */
final class OwnMetrics {
    private final Families families;
    private final Gauge capturing;
    private final Counter packets;
    private final Counter bytes;
    private final Gauge lagPackets;
    private final Gauge lagSeconds;
    private final Gauge budgetUsed;
    private final Gauge budgetLimit;
    private final Counter budgetReached;

    /** The part of each counter that the present engine has reported. */
    private final IdentityHashMap<CounterDataPoint, Long> reported = new IdentityHashMap<>();

    /** Null until a source says what it dropped, since 0 would be a claim. */
    private @Nullable Counter drops;

    OwnMetrics(Families families) {
        this.families = families;
        capturing = families.gauge("capturing", "1 while packets are being captured, and 0 while the device is away.");
        packets = families.counter("captured_packets_total", "Packets captured, of any kind.");
        bytes = families.counter("captured_bytes_total", "Bytes captured, of any kind.");
        lagPackets = families.gauge("lag_packets", "Packets that are captured and not yet analysed.");
        lagSeconds = families.gauge("lag_seconds", "The time that the packets not yet analysed span.");
        budgetUsed = families.gauge("budget_used", "How much of a budget of open state is in use.", "budget");
        budgetLimit = families.gauge("budget_limit", "The ceiling of a budget of open state.", "budget");
        budgetReached = families.counter(
                "budget_reached_total", "Times that state was given up to stay within a budget.", "budget");
        families.gauge("start_time_seconds", "When the counters started from 0, in seconds since 1970.")
                .set(System.currentTimeMillis() / 1e3);
        Runtime java = Runtime.getRuntime();
        families.sampled("heap_used_bytes", "The Java heap in use, garbage included.", () ->
                (double) (java.totalMemory() - java.freeMemory()));
        families.gauge("heap_limit_bytes", "The most that the Java heap may grow to.")
                .set((double) java.maxMemory());
    }

    void startOver() {
        reported.clear();
        lagPackets.set(0);
        lagSeconds.set(0);
        budgetUsed.clear();
    }

    void capturing(boolean isCapturing) {
        capturing.set(isCapturing ? 1 : 0);
    }

    void status(CaptureStatus status) {
        raise(packets, status.packets());
        raise(bytes, status.bytes());
        lagPackets.set((double) status.lag());
        lagSeconds.set((double) status.lagNanos() / 1e9);
        if (status.drops().isPresent()) {
            if (drops == null) {
                drops = families.counter("dropped_packets_total", "Packets that the kernel could not hand over.");
            }
            raise(drops, status.drops().getAsLong());
        }
    }

    void budget(BudgetUse budget) {
        Long used = budget.used();
        if (used != null) {
            budgetUsed.labelValues(budget.id()).set((double) used);
        }
        budgetLimit.labelValues(budget.id()).set((double) budget.limit());
        raise(budgetReached.labelValues(budget.id()), budget.reached());
    }

    private void raise(CounterDataPoint counter, long total) {
        long more = total - reported.getOrDefault(counter, 0L);
        if (more > 0) {
            counter.inc(more);
            reported.put(counter, total);
        }
    }
}
