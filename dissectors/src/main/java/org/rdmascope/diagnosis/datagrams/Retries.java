package org.rdmascope.diagnosis.datagrams;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.packet.decode.IbPacket;

/**
 * Finds a program's own retries among the datagrams from one queue pair to another. A timer's retry follows a pause, so only
 * the first datagram after each pause is compared, and a stream costs nothing.
 */
final class Retries {
    private static final long PAUSE_NANOS = 500_000;
    private static final int MOST_CONTENTS = 8;

    /** With less of a longer payload, different datagrams look alike. */
    private static final int ENOUGH_BYTES = 32;

    /** A timer that doubles shows after so many longer waits in a row. */
    private static final int BACKING_OFF = 3;

    /** After so many, a shorter wait only shows that the program has begun anew. */
    private static final int BEYOND_CHANCE = 6;

    /** The sendings of one content, for as long as they keep to a timer. */
    static final class Series {
        final long print;
        FrameCount sent;
        long wait;
        private long lastTime;
        private int growths;
        private int mostGrowths;
        private int breaks;

        private Series(long print, Moment at) {
            this.print = print;
            sent = FrameCount.NONE.and(at);
            lastTime = at.time();
        }

        private void again(Moment at, long quiet, boolean isPrompted) {
            long next = sent.any() ? at.time() - sent.lastTime() : 0;
            // A timer's wait does not shrink, and its program has little else to send meanwhile.
            if (mostGrowths < BEYOND_CHANCE && (isPrompted || next < wait / 2 || quiet < next / 4)) {
                breaks++;
                forget();
                next = 0;
            }
            growths = wait > 0 && next >= wait + wait * 2 / 5 && next <= 5 * wait ? growths + 1 : 0;
            mostGrowths = Math.max(mostGrowths, growths);
            wait = next;
            sent = sent.and(at);
            lastTime = at.time();
        }

        private void forget() {
            sent = FrameCount.NONE;
            wait = 0;
            growths = 0;
            mostGrowths = 0;
        }

        boolean backsOff() {
            return mostGrowths >= BACKING_OFF;
        }
    }

    private final List<Series> contents = new ArrayList<>(0);

    /** The end of the round that began with a datagram which had been sent before. */
    private long repeatingUntil = Long.MIN_VALUE;

    /** {@code quiet} is the time since the sender's last datagram, and {@code sincePeer} that since the peer's. Returns whether it begins a round. */
    boolean accept(IbPacket packet, long quiet, long sincePeer) {
        if (quiet < PAUSE_NANOS || (!packet.payload.isWhole() && packet.payload.captured() < ENOUGH_BYTES)) {
            return false;
        }
        long print = Prints.of(packet, Integer.MAX_VALUE);
        for (Series series : contents) {
            if (series.print == print) {
                repeatingUntil = packet.time + quiet / 2;
                series.again(packet.moment(), quiet, sincePeer < quiet / 4);
                return true;
            }
        }
        repeatingUntil = Long.MIN_VALUE;
        if (contents.size() == MOST_CONTENTS) {
            contents.remove(Collections.min(contents, Comparator.comparingLong(series -> series.lastTime)));
        }
        contents.add(new Series(print, packet.moment()));
        return true;
    }

    boolean isRepeating(long now) {
        return now <= repeatingUntil;
    }

    /** False once the repeats have shown one pace, as keep-alives do. */
    boolean mayBeBackingOff() {
        Series series = longest();
        return series != null && (series.sent.count() <= 2 || series.growths > 0 || series.backsOff());
    }

    /** The longest series that keeps to a timer, if there is any. */
    @Nullable
    Series longest() {
        Series longest = null;
        for (Series series : contents) {
            if (series.breaks <= 2 && (longest == null || series.sent.count() > longest.sent.count())) {
                longest = series;
            }
        }
        return longest;
    }

    /** An answer came. What was said stays known, to tell a repeat from news. */
    void clear() {
        for (Series series : contents) {
            series.forget();
            series.breaks = 0;
        }
    }
}
