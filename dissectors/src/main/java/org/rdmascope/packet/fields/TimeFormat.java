package org.rdmascope.packet.fields;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The ways to show a packet's time in a list. Their names are stored in users' settings. */
public enum TimeFormat {
    RELATIVE("r", "Seconds since the first packet"),
    DELTA("d", "Seconds since the previous captured packet"),
    DELTA_DISPLAYED("dd", "Seconds since the previous displayed packet"),
    EPOCH("e", "Seconds since 1970"),
    CLOCK("a", "Time of day"),
    DATE("ad", "Date and time of day"),
    UTC_CLOCK("u", "UTC time of day"),
    UTC_DATE("ud", "UTC date and time of day");

    private final String flag;
    private final String title;

    TimeFormat(String flag, String title) {
        this.flag = flag;
        this.title = title;
    }

    /** As tshark's {@code -t} spells it. */
    public String flag() {
        return flag;
    }

    public String title() {
        return title;
    }

    public void write(DissectedFrame packet, TextBuffer out) {
        long time = packet.frame().time;
        switch (this) {
            case RELATIVE -> out.seconds(packet.sinceFirst());
            case DELTA -> out.seconds(packet.sincePrevious());
            case DELTA_DISPLAYED -> out.seconds(packet.sinceDisplayed());
            case EPOCH -> out.seconds(time);
            case CLOCK, DATE ->
                ValueFormat.clock(
                        time,
                        ZoneId.systemDefault().getRules().getOffset(Instant.EPOCH.plusNanos(time)),
                        this == DATE,
                        out);
            case UTC_CLOCK, UTC_DATE -> ValueFormat.clock(time, ZoneOffset.UTC, this == UTC_DATE, out);
        }
    }
}
