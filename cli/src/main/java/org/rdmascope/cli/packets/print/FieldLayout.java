package org.rdmascope.cli.packets.print;

import java.util.List;
import org.rdmascope.cli.terminal.UsageException;

/** The choices of {@code -E}. */
public final class FieldLayout {
    boolean header;
    boolean byteOrderMark;
    boolean flagsAsWords;
    char separator = '\t';
    char aggregator = ',';

    /** 0 for none. */
    char quote;

    /** {@code f}, {@code l} or {@code a}: the first, the last or all. */
    char occurrence = 'a';

    public FieldLayout(List<String> options) {
        for (String option : options) {
            int equals = option.indexOf('=');
            String value = option.substring(equals + 1);
            switch (equals < 0 || value.isEmpty() ? "" : option.substring(0, equals)) {
                case "header" -> header = letter(option, value, "yn") == 'y';
                case "bom" -> byteOrderMark = letter(option, value, "yn") == 'y';
                case "booleans" -> flagsAsWords = letter(option, value, "wd") == 'w';
                case "separator" -> separator = character(option, value);
                case "aggregator" -> aggregator = character(option, value);
                case "occurrence" -> occurrence = letter(option, value, "fla");
                case "quote" -> quote = "\"'\0".charAt("dsn".indexOf(letter(option, value, "dsn")));
                default -> throw refused(option);
            }
        }
    }

    private static char letter(String option, String value, String allowed) {
        if (allowed.indexOf(value.charAt(0)) < 0) {
            throw refused(option);
        }
        return value.charAt(0);
    }

    private static char character(String option, String value) {
        if (value.charAt(0) >= 0x80) {
            throw refused(option);
        }
        return value.equals("/t") ? '\t' : value.equals("/s") ? ' ' : value.charAt(0);
    }

    private static UsageException refused(String option) {
        return new UsageException(
                "-E " + option + " is not one of header=y|n, separator=/t|/s|CHARACTER, aggregator=/s|CHARACTER,"
                        + " occurrence=f|l|a, quote=d|s|n, bom=y|n, booleans=digits|words");
    }
}
