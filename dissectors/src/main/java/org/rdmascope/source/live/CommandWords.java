package org.rdmascope.source.live;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;

/** Makes the argument lists for {@link Source#command}. */
public final class CommandWords {
    private CommandWords() {}

    /** Splits at spaces outside of quotes. Nothing else is special: there are no pipes, variables or wildcards. */
    public static List<String> split(String line) {
        return new StringTokenizer(line)
                .setQuoteMatcher(StringMatcherFactory.INSTANCE.quoteMatcher())
                .getTokenList();
    }

    /**
     * tcpdump on another host. ssh hands its arguments to that host's shell, so each is quoted. It logs in with a key,
     * since there is nowhere to type a password.
     */
    public static List<String> ssh(String host, String device, String filter) {
        List<String> words = new ArrayList<>(List.of("ssh", "-o", "BatchMode=yes", "--", host));
        words.addAll(List.of("tcpdump", "-U", "-w", "-", "-i", quoted(device)));
        if (!filter.isBlank()) {
            words.addAll(List.of("--", quoted(filter)));
        }
        return words;
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
