package org.rdmascope.output.report;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.text.Words;

/** Times as the hosts' logs have them, in UTC. It uses no formatter, since loading one takes longer than a small capture. */
final class WallClock {
    private static final long SECOND = 1_000_000_000;
    private static final long MILLISECOND = 1_000_000;

    private WallClock() {}

    static String dateAndTime(long time) {
        LocalDateTime utc = utc(time);
        return utc.toLocalDate() + " " + seconds(utc) + " UTC";
    }

    /** {@code origin} is when the capture began. */
    static String when(TimeSpan span, long origin) {
        boolean lasts = span.nanos() >= MILLISECOND;
        String from = time(span.from(), origin);
        return (lasts ? "from " + from + " to " + time(span.to(), span.from()) : from) + " UTC, "
                + (lasts ? "beginning " : "") + (span.from() <= origin ? "0 s" : Words.duration(span.from() - origin))
                + " into the capture";
    }

    /** With its date only if that is not the date of the time that was named before it. */
    private static String time(long time, long before) {
        LocalDateTime utc = utc(time);
        return (utc.toLocalDate().equals(utc(before).toLocalDate()) ? "" : utc.toLocalDate() + " ") + seconds(utc) + "."
                + Long.toString(1000 + Math.floorMod(time, SECOND) / MILLISECOND)
                        .substring(1);
    }

    private static String seconds(LocalDateTime time) {
        return twoDigits(time.getHour()) + ":" + twoDigits(time.getMinute()) + ":" + twoDigits(time.getSecond());
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }

    private static LocalDateTime utc(long time) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(time, SECOND), (int) Math.floorMod(time, SECOND), ZoneOffset.UTC);
    }
}
