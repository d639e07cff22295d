package org.rdmascope.source.file;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.wire.gen.Headers;

/** The options that end a pcapng block, read in place. What does not fit the block is ignored. */
final class PcapngOptions {
    static final int COMMENT = 1;
    static final int INTERFACE_NAME = 2;
    static final int INTERFACE_DESCRIPTION = 3;
    static final int INTERFACE_SPEED = 8;
    static final int RESOLUTION = 9;
    static final int TIME_OFFSET = 14;
    static final int INTERFACE_DROPS = 5;
    static final int SYSTEM_DROPS = 7;

    static final int HEAD = Headers.PCAPNG_OPTION_LE.size();
    private static final int END = 0;
    private static final int ANY = -1;

    private record Value(int code, int offset, int length) {}

    private final CaptureInput input;
    private final boolean littleEndian;
    private final int start;
    private final int end;

    PcapngOptions(CaptureInput input, boolean littleEndian, int start, int end) {
        this.input = input;
        this.littleEndian = littleEndian;
        this.start = start;
        this.end = end;
    }

    static int padded(int length) {
        return (length + 3) & ~3;
    }

    long number(int code, long absent) {
        var number = littleEndian ? Headers.PCAPNG_NUMBER_LE : Headers.PCAPNG_NUMBER_BE;
        Value value = first(code, number.size());
        return value == null ? absent : number.parse(input.at(value.offset())).value();
    }

    int octet(int code, int absent) {
        Value value = first(code, 1);
        return value == null ? absent : input.at(value.offset()).readU1();
    }

    @Nullable
    String text(int code) {
        List<String> all = texts(code);
        return all.isEmpty() ? null : all.get(0);
    }

    List<String> texts(int code) {
        return all(code).stream().map(this::textOf).toList();
    }

    private String textOf(Value value) {
        return withoutTerminator(new String(input.copy(value.offset(), value.length()), StandardCharsets.UTF_8));
    }

    /** The options' bytes, without some comments and without the end mark. */
    byte[] without(Predicate<String> unwanted) {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        for (Value value : all(ANY)) {
            if (value.code() != COMMENT || !unwanted.test(textOf(value))) {
                kept.writeBytes(input.copy(value.offset() - HEAD, HEAD + padded(value.length())));
            }
        }
        return kept.toByteArray();
    }

    /** Some writers end a text as C does, which the format forbids. */
    private static String withoutTerminator(String text) {
        int zero = text.indexOf(0);
        return zero < 0 ? text : text.substring(0, zero);
    }

    private @Nullable Value first(int code, int length) {
        return all(code).stream()
                .filter(value -> value.length() == length)
                .findFirst()
                .orElse(null);
    }

    private List<Value> all(int code) {
        List<Value> found = new ArrayList<>(0);
        for (int at = start; at + HEAD <= end; ) {
            var option = (littleEndian ? Headers.PCAPNG_OPTION_LE : Headers.PCAPNG_OPTION_BE).parse(input.at(at));
            if (option.code() == END || at + HEAD + option.lenValue() > end) {
                break;
            }
            if (option.code() == code || code == ANY) {
                found.add(new Value(option.code(), at + HEAD, option.lenValue()));
            }
            at += HEAD + padded(option.lenValue());
        }
        return found;
    }
}
