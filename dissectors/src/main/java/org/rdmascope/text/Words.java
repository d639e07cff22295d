package org.rdmascope.text;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Locale;

/** Numbers and names as people read them. */
public final class Words {
    private static final String[] TIME_UNITS = {"ns", "us", "ms", "s"};
    private static final String[] SIZE_UNITS = {"B", "KiB", "MiB", "GiB", "TiB"};

    private static final String[] RATE_UNITS = {"b/s", "kb/s", "Mb/s", "Gb/s", "Tb/s"};

    private Words() {}

    public static String duration(long nanos) {
        return (nanos < 0 ? "-" : "") + scaled(Math.abs((double) nanos), 1000, TIME_UNITS);
    }

    public static String size(long bytes) {
        return scaled((double) bytes, 1024, SIZE_UNITS);
    }

    public static String rate(long bitsPerSecond) {
        return scaled((double) bitsPerSecond, 1000, RATE_UNITS);
    }

    public static String percent(double share) {
        return share > 0 && share < 0.0001 ? "under 0.01%" : rounded(100 * share) + "%";
    }

    private static String scaled(double amount, int step, String[] units) {
        double value = amount;
        int unit = 0;
        for (; value >= step && unit < units.length - 1; unit++) {
            value /= step;
        }
        return rounded(value) + " " + units[unit];
    }

    /** To three digits, but never dropping any before the point. */
    public static String rounded(double value) {
        int decimals = value >= 100 ? 0 : value >= 10 ? 1 : 2;
        return BigDecimal.valueOf(Math.round(value * Math.pow(10, decimals)), decimals)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** For nouns whose plural ends in s. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** A constant as a value of a table: READ_SINK is read-sink. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Text from packets, with everything that could steer a terminal or reorder a line written as an escape. */
    public static String printable(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int type = Character.getType(c);
            if (type == Character.CONTROL
                    || type == Character.FORMAT
                    || type == Character.LINE_SEPARATOR
                    || type == Character.PARAGRAPH_SEPARATOR) {
                safe.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }
}
