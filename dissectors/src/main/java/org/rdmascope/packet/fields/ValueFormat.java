package org.rdmascope.packet.fields;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.rdmascope.wire.Field;

/** Values as text, in Wireshark's formats. Nothing written here can steer a terminal. */
public final class ValueFormat {
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final int IPV6_SIZE = 16;
    private static final int BYTES_SHOWN = 36;
    private static final long BILLION = 1_000_000_000L;

    private ValueFormat() {}

    /** As {@code -T fields} prints it. */
    public static void plain(Field field, Values values, int index, TextBuffer out) {
        long number = values.number(index);
        switch (field.kind()) {
            case UNSIGNED -> {
                if (field.hexDigits() == 0) {
                    out.decimal(number);
                } else {
                    out.append('0').append('x').hex(number, field.hexDigits());
                }
            }
            case SIGNED -> out.append(Long.toString(number));
            case REAL -> out.append(Double.toString(Double.longBitsToDouble(number)));
            case LABEL, FLAG, FRAME -> out.decimal(number);
            case DURATION -> out.seconds(number);
            case TIME -> time(number, out);
            case MAC -> mac(number, out);
            case IPV4 -> ipv4(number, out);
            case IPV6 -> ipv6(values.array(index), values.offset(index), values.length(index), out);
            case BYTES -> out.hexBytes(values.array(index), values.offset(index), values.length(index), false);
            case TEXT -> out.printable(values.array(index), values.offset(index), values.length(index));
            case PROTOCOL -> out.append(field.name());
        }
    }

    /** As filters and whole JSON trees spell it: bytes have colons. */
    public static void literal(Field field, Values values, int index, TextBuffer out) {
        if (field.kind() == Field.Kind.BYTES) {
            out.hexBytes(values.array(index), values.offset(index), values.length(index), true);
        } else {
            plain(field, values, index, out);
        }
    }

    /** For people: names before numbers, units, and only the start of a long run of bytes. */
    public static void described(Field field, Values values, int index, TextBuffer out) {
        String name = field.kind().isBytes() ? null : field.names().find(values.number(index));
        if (name != null) {
            plain(field, values, index, out.append(name).append(" ("));
            out.append(')');
        } else if (field.kind() == Field.Kind.FLAG) {
            out.append(values.number(index) != 0 ? "True" : "False");
        } else if (field.kind() == Field.Kind.BYTES && values.length(index) > BYTES_SHOWN) {
            out.hexBytes(values.array(index), values.offset(index), BYTES_SHOWN, false);
            out.append("… (").decimal(values.length(index)).append(" bytes)");
        } else {
            plain(field, values, index, out);
            out.append(field.kind() == Field.Kind.DURATION ? " seconds" : "");
        }
    }

    /** {@code 2024-05-17 13:02:59.000000000}, or its second half, at a distance from UTC. */
    public static void clock(long nanos, ZoneOffset zone, boolean withDate, TextBuffer out) {
        LocalDateTime time = dateTime(nanos, zone);
        if (withDate) {
            out.decimal(time.getYear())
                    .append('-')
                    .decimal(time.getMonthValue(), 2)
                    .append('-');
            out.decimal(time.getDayOfMonth(), 2).append(' ');
        }
        out.decimal(time.getHour(), 2).append(':').decimal(time.getMinute(), 2).append(':');
        out.decimal(time.getSecond(), 2).append('.').decimal(time.getNano(), 9);
    }

    private static LocalDateTime dateTime(long nanos, ZoneOffset zone) {
        return LocalDateTime.ofEpochSecond(Math.floorDiv(nanos, BILLION), (int) Math.floorMod(nanos, BILLION), zone);
    }

    private static void time(long nanos, TextBuffer out) {
        LocalDateTime time = dateTime(nanos, ZoneOffset.UTC);
        out.append(MONTHS.substring(3 * time.getMonthValue() - 3, 3 * time.getMonthValue()));
        int day = out.size();
        out.decimal(time.getDayOfMonth())
                .alignRight(day, 3)
                .append(", ")
                .decimal(time.getYear())
                .append(' ');
        clock(nanos, ZoneOffset.UTC, false, out);
        out.append(" UTC");
    }

    private static void mac(long address, TextBuffer out) {
        for (int shift = 40; shift > 0; shift -= 8) {
            out.hex(address >> shift & 0xff, 2).append(':');
        }
        out.hex(address & 0xff, 2);
    }

    private static void ipv4(long address, TextBuffer out) {
        for (int shift = 24; shift > 0; shift -= 8) {
            out.decimal(address >> shift & 0xff).append('.');
        }
        out.decimal(address & 0xff);
    }

    /** RFC 5952, with the last four bytes of a mapped or compatible address in dotted form, as inet_ntop has it. */
    private static void ipv6(byte[] bytes, int at, int length, TextBuffer out) {
        if (length != IPV6_SIZE) {
            out.hexBytes(bytes, at, length, false);
            return;
        }
        int gap = -1;
        int gapLength = 1;
        for (int i = 0, run = 0; i < 8; i++) {
            run = group(bytes, at, i) == 0 ? run + 1 : 0;
            if (run > gapLength) {
                gapLength = run;
                gap = i - run + 1;
            }
        }
        if (gap == 0 && (gapLength == 6 || (gapLength == 5 && group(bytes, at, 5) == 0xffff))) {
            ipv4((long) group(bytes, at, 6) << 16 | group(bytes, at, 7), out.append(gapLength == 5 ? "::ffff:" : "::"));
            return;
        }
        for (int i = 0; i < 8; i += i == gap ? gapLength : 1) {
            if (i == gap) {
                out.append("::");
            } else {
                (i == 0 || (gap >= 0 && i == gap + gapLength) ? out : out.append(':')).hex(group(bytes, at, i), 1);
            }
        }
    }

    private static int group(byte[] bytes, int at, int index) {
        return (bytes[at + 2 * index] & 0xff) << 8 | (bytes[at + 2 * index + 1] & 0xff);
    }
}
