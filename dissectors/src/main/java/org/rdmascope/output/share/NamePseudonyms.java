package org.rdmascope.output.share;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces text by text of the same length, in UTF-8 or UTF-16. Digits stay digits and letters letters, separators and
 * padding stay, and each part of a path is replaced by itself. Different ASCII names never get the same pseudonym.
 */
final class NamePseudonyms {
    /** What a standard puts before a name, and a name that is the same everywhere. */
    private static final Pattern STANDARD_START = Pattern.compile(
            "nqn\\.2014-08\\.org\\.nvmexpress(\\.discovery(?=\\x00|$)|:uuid:)|(iqn|nqn|eui|naa)\\.|0[xXbB]");

    /** What gives addresses and names their form. Other punctuation could be a secret's. */
    private static final String SEPARATORS = " .-_:,=@[]";

    private static final List<String> CLASSES =
            List.of("0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz", "!\"#$%&'()*+;<>?^`{|}~");

    private static final int ROUNDS = 2;

    /** Longer parts are replaced in pieces, since the work grows with the square of the length. */
    private static final int LONGEST_PART = 256;

    private final Secret secret;

    NamePseudonyms(Secret secret) {
        this.secret = secret;
    }

    byte[] name(byte[] text) {
        Matcher standard = STANDARD_START.matcher(new String(text, ISO_8859_1));
        byte[] replaced = text.clone();
        List<Integer> part = new ArrayList<>();
        for (int at = standard.lookingAt() ? standard.end() : 0; at < text.length; at++) {
            if (text[at] == '/' || text[at] == '\\' || part.size() == LONGEST_PART) {
                replace(replaced, part);
            }
            if (text[at] != 0 && text[at] != '/' && text[at] != '\\') {
                part.add(at);
            }
        }
        replace(replaced, part);
        return replaced;
    }

    /** Each step moves one character within its class by an amount that all the others decide, and so can be undone. */
    private void replace(byte[] text, List<Integer> places) {
        byte[] part = new byte[places.size()];
        for (int i = 0; i < part.length; i++) {
            part[i] = text[places.get(i)];
        }
        for (int step = 0; step < ROUNDS * part.length; step++) {
            int at = step % part.length;
            if (SEPARATORS.indexOf(part[at]) < 0) {
                rotate(part, at, step);
            }
        }
        for (int i = 0; i < part.length; i++) {
            text[places.get(i)] = part[i];
        }
        places.clear();
    }

    private void rotate(byte[] part, int at, int step) {
        for (String members : CLASSES) {
            int old = members.indexOf(part[at]);
            if (old >= 0) {
                part[at] = (byte) members.charAt(0);
                part[at] = (byte)
                        members.charAt((old + secret.below(members.length(), "name", step, part)) % members.length());
                return;
            }
        }
        part[at] = (byte) ('a' + secret.below(26, "other", step, part));
    }

    /** For an identifier or a secret with no structure. All zeros and all ones mean none, and stay. */
    byte[] opaque(byte[] value) {
        if (AddressPseudonyms.namesNobody(value)) {
            return value;
        }
        byte[] replaced = new byte[value.length];
        for (int at = 0; at < value.length; ) {
            byte[] block = secret.hash("opaque", at, value, value.length);
            System.arraycopy(block, 0, replaced, at, Math.min(block.length, value.length - at));
            at += block.length;
        }
        return replaced;
    }
}
