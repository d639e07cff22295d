package org.rdmascope.packet.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Cuts a filter into tokens and hands them out in order. */
final class Tokens {
    /** Longer ones first. */
    private static final List<String> SYMBOLS = List.of(
            "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "^^", "..", "<", ">", "!", "~", "&", "(", ")", "{", "}",
            ",", "+", "*", "%");

    private final String text;
    private final List<Token> tokens = new ArrayList<>();
    private int next;
    private int depth;

    Tokens(String text) throws FilterException {
        this.text = text;
        for (int at = 0; at < text.length(); ) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else {
                Token token = scan(at);
                tokens.add(token);
                at = token.end();
            }
        }
        tokens.add(new Token(Token.Kind.END, "", text.length(), text.length()));
    }

    private Token scan(int start) throws FilterException {
        char first = text.charAt(start);
        if (first == '"' || text.startsWith("r\"", start)) {
            return string(start, first == 'r');
        }
        if (first == '[') {
            int close = text.indexOf(']', start);
            if (close < 0) {
                throw new FilterException("this [ is never closed", start, start + 1);
            }
            return new Token(Token.Kind.SLICE, text.substring(start + 1, close), start, close + 1);
        }
        if (first == '\'' && text.startsWith("'", start + 2)) {
            return new Token(Token.Kind.WORD, "0x" + Integer.toHexString(text.charAt(start + 1)), start, start + 3);
        }
        for (String symbol : SYMBOLS) {
            if (text.startsWith(symbol, start)) {
                return new Token(Token.Kind.SYMBOL, symbol, start, start + symbol.length());
            }
        }
        int end = start;
        while (end < text.length() && isWordPart(text.charAt(end)) && !text.startsWith("..", end)) {
            end++;
        }
        if (end == start) {
            throw new FilterException(
                    first == '=' ? "a comparison is written ==" : "this character has no meaning in a filter",
                    start,
                    start + 1);
        }
        return new Token(Token.Kind.WORD, text.substring(start, end), start, end);
    }

    private static boolean isWordPart(char character) {
        return character < 0x80 && (Character.isLetterOrDigit(character) || "_.:/-".indexOf(character) >= 0);
    }

    private Token string(int start, boolean raw) throws FilterException {
        int first = start + (raw ? 2 : 1);
        int close = first;
        while (close < text.length() && text.charAt(close) != '"') {
            close += text.charAt(close) == '\\' ? 2 : 1;
        }
        if (close >= text.length()) {
            throw new FilterException("this quotation is never closed", start, text.length());
        }
        String bytes = new String(text.substring(first, close).getBytes(UTF_8), StandardCharsets.ISO_8859_1);
        Token token = new Token(Token.Kind.STRING, bytes, start, close + 1);
        return raw ? token : new Token(Token.Kind.STRING, unescape(token), start, close + 1);
    }

    private static String unescape(Token token) throws FilterException {
        String escaped = token.text();
        StringBuilder out = new StringBuilder();
        for (int at = 0; at < escaped.length(); ) {
            char character = escaped.charAt(at++);
            if (character != '\\') {
                out.append(character);
                continue;
            }
            int simple = "\\\"'abfnrtv".indexOf(escaped.charAt(at));
            if (simple >= 0) {
                out.append("\\\"'\007\b\f\n\r\t\013".charAt(simple));
                at++;
                continue;
            }
            int radix = escaped.charAt(at) == 'x' ? 16 : 8;
            int digits = radix == 16 ? ++at : at;
            while (at < escaped.length()
                    && at - digits < (radix == 16 ? 2 : 3)
                    && Character.digit(escaped.charAt(at), radix) >= 0) {
                at++;
            }
            if (at == digits) {
                throw token.error("unknown escape; write a backslash as \\\\, or use r\"...\"");
            }
            out.append((char) (Integer.parseInt(escaped, digits, at, radix) & 0xff));
        }
        return out.toString();
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(next + ahead, tokens.size() - 1));
    }

    Token take() {
        Token token = peek();
        next++;
        return token;
    }

    /** Steps over the next token if it has one of these spellings. */
    boolean accept(String... spellings) {
        for (String spelling : spellings) {
            if (peek().is(spelling)) {
                next++;
                return true;
            }
        }
        return false;
    }

    void expect(String spelling) throws FilterException {
        if (!accept(spelling)) {
            throw unexpected(spelling);
        }
    }

    FilterException unexpected(String wanted) {
        return peek().error(
                        peek().kind() == Token.Kind.END
                                ? "the filter ends where it needs " + wanted
                                : "expected " + wanted + " here");
    }

    /** The token after the parenthesis that closes the one ahead. */
    Token afterGroup() {
        int ahead = 0;
        for (int open = 0; peek(ahead).kind() != Token.Kind.END && (ahead == 0 || open > 0); ahead++) {
            open += peek(ahead).is("(") ? 1 : peek(ahead).is(")") ? -1 : 0;
        }
        return peek(ahead);
    }

    /** Counts a level of nesting, so that neither parsing nor evaluation can run out of stack. */
    void descend() throws FilterException {
        if (++depth > Filter.MAX_DEPTH) {
            throw peek().error("the filter is nested more than " + Filter.MAX_DEPTH + " deep");
        }
    }

    void ascend(int levels) {
        depth -= levels;
    }
}
