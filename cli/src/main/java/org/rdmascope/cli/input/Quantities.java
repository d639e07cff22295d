package org.rdmascope.cli.input;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the numbers that flags take with a unit. */
public final class Quantities {
    private Quantities() {}

    /** In bits per second. */
    public static final class Speed implements ITypeConverter<Long> {
        private static final double SLOWEST = 1e6;
        private static final double FASTEST = 1e14;

        @Override
        public Long convert(String text) {
            String bare = text.toLowerCase(Locale.ROOT).replaceFirst("(b|bit|be|bps|b/s|bit/s)$", "");
            double speed = scaled(bare, Map.of("", 1.0, "m", 1e6, "g", 1e9, "t", 1e12));
            if (!(speed >= SLOWEST && speed <= FASTEST)) {
                throw new TypeConversionException("'" + text + "' is not a link's speed; write it as in 25G or 400G");
            }
            return Math.round(speed);
        }
    }

    /** In nanoseconds. A bare number is in seconds, as in tshark. */
    public static final class Interval implements ITypeConverter<Long> {
        private static final double SHORTEST = 1e3;
        private static final double LONGEST = 86_400e9;

        @Override
        public Long convert(String text) {
            double nanos = scaled(text, Map.of("", 1e9, "s", 1e9, "ms", 1e6, "us", 1e3));
            if (!(nanos >= SHORTEST && nanos <= LONGEST)) {
                throw new TypeConversionException(
                        "'" + text + "' is not a time from 1us to a day; write it as in 100us, 10ms or 0.5");
            }
            return Math.round(nanos);
        }
    }

    /** NaN unless the text is a number with one of the units. */
    private static double scaled(String text, Map<String, Double> units) {
        Matcher parts = Pattern.compile("(\\d+(?:\\.\\d*)?|\\.\\d+) ?([a-z]*)").matcher(text);
        return parts.matches()
                ? Double.parseDouble(parts.group(1)) * units.getOrDefault(parts.group(2), Double.NaN)
                : Double.NaN;
    }
}
