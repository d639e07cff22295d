package org.rdmascope.packet.filter;

import java.util.regex.Pattern;

/**
 * RE2/J never finishes listing the cases of nine old Cyrillic letters, whose upper case does not lead back to them.
 * An expression must name none of them, by itself or in a range.
 */
final class RegexCase {
    private static final int FIRST = 0x1c80;
    private static final int LAST = 0x1c88;
    private static final Pattern CHARACTER = Pattern.compile("\\\\x\\{0*(\\p{XDigit}{1,6})}|\\\\?(.)", Pattern.DOTALL);

    private RegexCase() {}

    static boolean isFoldable(String regex) {
        int[] characters = CHARACTER
                .matcher(regex)
                .results()
                .mapToInt(found -> found.group(1) != null
                        ? Integer.parseInt(found.group(1), 16)
                        : found.group(2).codePointAt(0))
                .toArray();
        boolean mayBeInClass = false;
        for (int i = 0; i < characters.length; i++) {
            mayBeInClass |= characters[i] == '[';
            int lowest = mayBeInClass && i >= 2 && characters[i - 1] == '-'
                    ? Math.min(characters[i - 2], characters[i])
                    : characters[i];
            if (lowest <= LAST && characters[i] >= FIRST) {
                return false;
            }
        }
        return true;
    }
}
