package org.rdmascope.model;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.text.Words;

/**
 * What a capture shows, in a word. It follows the last finding.
 *
 * @param finding the root cause that did most harm; null unless there is a fault
 * @param remark a note that belongs in the headline, such as where the time goes
 * @param unchecked what lay beyond the checks, such as a protocol that is not known
 * @param reasons what is left in doubt, the most far-reaching first
 * @param benign how many abnormal things were no fault, by the reason
 */
public record Verdict(
        @Nullable Finding finding,
        @Nullable Finding remark,
        long errors,
        long warnings,
        List<String> reasons,
        List<String> unchecked,
        Map<String, Long> benign)
        implements Serializable {
    public static final Verdict UNKNOWN =
            new Verdict(null, null, 0, 0, List.of("the capture was not read"), List.of(), Map.of());

    public enum Kind {
        FAULT,
        INCONCLUSIVE,
        CLEAN
    }

    public Kind kind() {
        return finding != null ? Kind.FAULT : reasons.isEmpty() ? Kind.CLEAN : Kind.INCONCLUSIVE;
    }

    /** Whether there is a finding of this severity or worse, among the warnings and errors. */
    public boolean hasAlarmOf(Severity least) {
        return errors > 0 || (warnings > 0 && least != Severity.ERROR);
    }

    /** May quote text from packets. */
    public String headline() {
        String note = remark == null ? "" : ". " + (finding == null ? "Note: " : "Also: ") + remark.summary();
        if (finding == null) {
            return (reasons.isEmpty() ? "no fault found" : "inconclusive: " + reasons.get(0))
                    + (reasons.isEmpty() && !unchecked.isEmpty() ? ", but " + unchecked.get(0) : "")
                    + note;
        }
        return (errors == 0 ? "" : Words.count(errors, "error"))
                + (errors > 0 && warnings > 0 ? " and " : "")
                + (warnings == 0 ? "" : Words.count(warnings, "warning"))
                + (finding.confidence() == Finding.Confidence.LIKELY ? ". Likely cause: " : ". Cause: ")
                + finding.summary()
                + note;
    }

    public boolean leadsWith(Finding other) {
        return finding != null && finding.number() == other.number();
    }

    public boolean remarksOn(Finding other) {
        return remark != null && remark.number() == other.number();
    }
}
