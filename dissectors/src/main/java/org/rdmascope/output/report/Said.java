package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What a report has said so far, so that it says no sentence, measurement or memory key twice. */
final class Said {
    private static final Pattern MEASUREMENT =
            Pattern.compile("(?<![\\w.])\\d+(?:\\.\\d+)? (?:[num]?s|[KMGT]iB|[kMGT]?b/s)(?![\\w/])|0x\\p{XDigit}{8,}");
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) (?=[A-Z'])");

    private final List<String> texts = new ArrayList<>();
    private final Set<String> measurements = new HashSet<>();

    /** Returns the text. */
    String say(String text) {
        texts.add(text);
        MEASUREMENT.matcher(text).results().map(MatchResult::group).forEach(measurements::add);
        return text;
    }

    boolean has(String words) {
        return texts.stream().anyMatch(text -> text.contains(words));
    }

    /** Whether neither these words nor any measurement in them has been said. */
    boolean isNews(String words) {
        return !has(words)
                && MEASUREMENT.matcher(words).results().map(MatchResult::group).noneMatch(measurements::contains);
    }

    /** Adds a line with the sentences of the text that have not been said, if there are any. */
    void add(List<Line> lines, String label, String text) {
        StringJoiner fresh = new StringJoiner(" ");
        SENTENCE_END.splitAsStream(text).filter(sentence -> !has(sentence)).forEach(fresh::add);
        if (fresh.length() > 0) {
            boolean goesOn = lines.stream().anyMatch(line -> line.label().equals(label));
            lines.add(new Line(goesOn ? "" : label, say(fresh.toString())));
        }
    }
}
