package org.rdmascope.output.annotate;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Verdict;
import org.rdmascope.text.Words;

/**
 * What a comment says of a finding. Each is one line, since Wireshark's columns show no more.
 *
 * @param cause the number of the finding that explains it, or 0
 */
record Wording(Severity severity, long cause, String headline, String frames, String details, String advice) {
    /** Begins each of our comments, so that a later run knows them. */
    static final String MARK = "[rdmascope] ";

    static Wording of(Finding finding) {
        Finding.Cause cause = finding.cause();
        String details = (finding.confidence() == Finding.Confidence.LIKELY ? " This is likely, not proven." : "")
                + (finding.count() > 1 ? " Seen " + finding.count() + " times." : "")
                + (finding.atFault() == null ? "" : " At fault: " + finding.atFault() + ".")
                + (finding.applicationError() == null ? "" : " The program saw: " + ended(finding.applicationError()));
        return new Wording(
                finding.severity(),
                cause == null ? 0 : cause.number(),
                Words.printable(finding.rule().id() + ": " + ended(finding.summary())),
                frames(finding.frames()),
                Words.printable(details),
                finding.advice().isEmpty() ? "" : " Next: " + Words.printable(ended(finding.advice())));
    }

    static String of(Verdict verdict) {
        Finding finding = verdict.finding();
        return MARK + "Verdict: " + Words.printable(ended(verdict.headline()))
                + (finding == null ? "" : frames(finding.frames()) + of(finding).advice)
                + " The filter frame.comment contains \"" + MARK.strip() + "\" shows the frames of all findings.";
    }

    private static String frames(List<Long> frames) {
        return frames.isEmpty()
                ? ""
                : frames.stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(", ", frames.size() == 1 ? " Frame " : " Frames ", "."));
    }

    private static String ended(String sentence) {
        return sentence.endsWith(".") ? sentence : sentence + ".";
    }

    /** A consequence points at its cause, where the advice is. */
    String comment(@Nullable Wording itsCause) {
        return MARK + severity + " " + headline + frames + details
                + (itsCause == null ? advice : " Caused by " + itsCause.headline + itsCause.frames);
    }

    String stored() {
        return String.join("\n", severity.name(), Long.toString(cause), headline, frames, details, advice);
    }

    static Wording restored(String stored) {
        String[] parts = stored.split("\n", -1);
        return new Wording(
                Severity.valueOf(parts[0]), Long.parseLong(parts[1]), parts[2], parts[3], parts[4], parts[5]);
    }
}
