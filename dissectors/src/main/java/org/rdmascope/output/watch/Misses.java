package org.rdmascope.output.watch;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.CaptureRule;

/** Says what a watch missed, as events of {@code capture-loss}. */
public final class Misses {
    private static final long DROPS_EVERY = TimeUnit.MINUTES.toNanos(1);

    private record Outage(String reason, long since) {}

    private final Consumer<Event> events;
    private final Map<String, Outage> outages = new HashMap<>();
    private long dropsTold;
    private long dropsToldAt;

    public Misses(Consumer<Event> events) {
        this.events = events;
    }

    private static Event event(Event.Kind kind, Sentence words, long count, long from, long now, String advice) {
        return new Event(
                kind,
                new Finding(
                        0,
                        CaptureRule.CAPTURE_LOSS,
                        Severity.INFO,
                        "",
                        null,
                        0,
                        List.of(),
                        null,
                        null,
                        count,
                        List.of(),
                        TimeSpan.between(from, now),
                        words,
                        Cost.NONE,
                        null,
                        advice,
                        null,
                        Finding.Confidence.PROVEN,
                        List.of()),
                now,
                null,
                null);
    }

    /** Only the first reason is told, until the device is back. */
    public void blind(String device, String reason, long now) {
        if (outages.putIfAbsent(device, new Outage(reason, now)) == null) {
            events.accept(event(
                    Event.Kind.BEGAN,
                    Sentence.of("nothing is captured on {device}: {reason}")
                            .text(device)
                            .text(reason),
                    1,
                    now,
                    now,
                    "Mend the link or the device. The watch goes on by itself when it is back."));
        }
    }

    public void seeing(String device, long now) {
        Outage over = outages.remove(device);
        if (over != null) {
            events.accept(event(
                    Event.Kind.ENDED,
                    Sentence.of("nothing was captured on {device} for {time}: {reason}")
                            .text(device)
                            .nanos(now - over.since)
                            .text(over.reason),
                    1,
                    over.since,
                    now,
                    "Look in the hosts' logs for what happened meanwhile."));
        }
    }

    /** {@code total} counts from the start of the capture. It is told at once, and then at most once a minute. */
    public void dropped(long total, long now) {
        if (total > dropsTold && now - dropsToldAt >= DROPS_EVERY) {
            events.accept(event(
                    dropsTold == 0 ? Event.Kind.BEGAN : Event.Kind.RECURRED,
                    Sentence.of("the kernel dropped {drops} before the watch could read them")
                            .count(total - dropsTold, "packet"),
                    total - dropsTold,
                    dropsTold == 0 ? now : dropsToldAt,
                    now,
                    "Raise -B, or capture less with -f or -s."));
            dropsTold = total;
            dropsToldAt = now;
        }
    }

    /** The next capture counts from 0. */
    public void captureEnded() {
        dropsTold = 0;
        dropsToldAt = 0;
    }

    /** It takes the place of the lines. */
    public static Event ofLines(long lines, long from, long to) {
        return event(
                Event.Kind.ENDED,
                Sentence.of("{lines} could not be printed, since the output was not read or its disk was full")
                        .count(lines, "line"),
                lines,
                from,
                to,
                "The metrics and the saved captures are not affected.");
    }

    public void unsaved(String reason, long now) {
        events.accept(event(
                Event.Kind.ENDED,
                Sentence.of("a capture was not saved whole: {reason}").text(reason),
                1,
                now,
                now,
                "Free some space, or lower --save-limit. The next incident is tried again."));
    }
}
