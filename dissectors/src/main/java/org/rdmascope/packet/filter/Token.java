package org.rdmascope.packet.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;

/** @param text for a string, its bytes after unescaping, one to a character */
record Token(Kind kind, String text, int start, int end) {
    enum Kind {
        /** A name or an unquoted value. */
        WORD,
        STRING,
        SYMBOL,
        /** What stands between square brackets. */
        SLICE,
        END
    }

    FilterException error(String message) {
        return new FilterException(message, start, end);
    }

    /** Whether it is this symbol or, in any case, this keyword. */
    boolean is(String spelling) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(spelling);
    }

    byte[] bytes() {
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    String unicode() {
        return new String(bytes(), UTF_8);
    }
}
