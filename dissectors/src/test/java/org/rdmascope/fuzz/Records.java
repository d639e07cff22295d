package org.rdmascope.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An input as a list of records with a separator between them. Unlike lengths, separators survive a fuzzer's
 * insertions, so that its edits also drop, repeat and reorder whole packets.
 */
final class Records {
    static final String SEPARATOR = "\u001e~#\u001e";

    private Records() {}

    static List<byte[]> split(byte[] input) {
        List<byte[]> records = new ArrayList<>();
        for (String record : Pattern.compile(SEPARATOR, Pattern.LITERAL).split(new String(input, ISO_8859_1), -1)) {
            records.add(record.getBytes(ISO_8859_1));
        }
        return records;
    }

    static byte[] join(List<byte[]> records) {
        return records.stream()
                .map(record -> new String(record, ISO_8859_1))
                .collect(Collectors.joining(SEPARATOR))
                .getBytes(ISO_8859_1);
    }

    /** 0 past the end. */
    static int byteAt(byte[] record, int index) {
        return index < record.length ? record[index] & 0xff : 0;
    }

    static byte[] from(byte[] record, int index) {
        return Arrays.copyOfRange(record, Math.min(index, record.length), record.length);
    }
}
