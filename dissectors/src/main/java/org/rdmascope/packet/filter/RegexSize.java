package org.rdmascope.packet.filter;

import java.util.ArrayDeque;
import java.util.Deque;

/** The regex library unrolls counted repeats, so nested ones could fill the heap before it matches anything. */
final class RegexSize {
    private static final long HUGE = 1L << 30;

    private RegexSize() {}

    /** About how many instructions the expression compiles to. */
    static long steps(String regex) {
        Deque<Long> outer = new ArrayDeque<>();
        long total = 0;
        long last = 1;
        boolean inClass = false;
        for (int at = 0; at < regex.length() && total < HUGE; at++) {
            char character = regex.charAt(at);
            if (character == '\\' || inClass || character == '[') {
                inClass = character == '[' || (inClass && character != ']');
                at += character == '\\' ? 1 : 0;
                last = 1;
                total++;
            } else if (character == '(') {
                outer.push(total);
                total = 0;
            } else if (character == ')' && !outer.isEmpty()) {
                last = total + 1;
                total += outer.pop();
            } else if (character == '{') {
                long count = largestCount(regex, at + 1);
                total += last * count;
                last = Math.min(HUGE, last * Math.max(1, count));
            } else {
                last = character == '}' || character == ',' || Character.isDigit(character) ? last : 1;
                total++;
            }
        }
        return total;
    }

    private static long largestCount(String regex, int start) {
        long largest = 0;
        long count = 0;
        for (int at = start;
                at < regex.length() && (regex.charAt(at) == ',' || Character.isDigit(regex.charAt(at)));
                at++) {
            count = regex.charAt(at) == ',' ? 0 : Math.min(HUGE, 10 * count + regex.charAt(at) - '0');
            largest = Math.max(largest, count);
        }
        return largest;
    }
}
