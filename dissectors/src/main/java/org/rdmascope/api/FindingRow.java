package org.rdmascope.api;

import java.util.List;
import java.util.OptionalInt;
import org.rdmascope.model.Finding;
import org.rdmascope.text.Words;

/** A row of the table {@code findings}. */
public final class FindingRow {
    private final Finding finding;

    FindingRow(Finding finding) {
        this.finding = finding;
    }

    public String id() {
        return finding.rule().id();
    }

    /** {@code info}, {@code warning} or {@code error}. */
    public String severity() {
        return Words.of(finding.severity());
    }

    /** Empty for a finding about the whole capture. */
    public OptionalInt connection() {
        return finding.connection() == 0 ? OptionalInt.empty() : OptionalInt.of(finding.connection());
    }

    public long count() {
        return finding.count();
    }

    public List<Long> frames() {
        return finding.frames();
    }

    /** Safe for a terminal; it may quote packets, so escape it for anything else. */
    public String summary() {
        return Words.printable(finding.summary());
    }

    public String advice() {
        return finding.rule().advice();
    }
}
