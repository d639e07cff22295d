package org.rdmascope.cli.results;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.text.Words;

/** Says on standard error what has gone wrong in a live capture, without waiting for the finding's row to be complete. */
final class Alerts {
    private static final int MAX_WAITING = 100;

    private final Console console;
    private final List<Finding> waiting = new ArrayList<>();
    private long omitted;

    Alerts(Console console) {
        this.console = console;
    }

    void watch(Bus results) {
        results.on(Finding.Onset.class, onset -> onset(onset.finding()));
    }

    private void onset(Finding finding) {
        if (finding.severity() == Severity.INFO) {
            return;
        }
        if (waiting.size() < MAX_WAITING) {
            waiting.add(finding);
        } else {
            omitted++;
        }
    }

    /** Called on the capture's pulse, so never for a capture that is not live. */
    void flush() {
        for (Finding finding : waiting) {
            console.complain(Words.of(finding.severity()) + " " + finding.rule().id()
                    + (finding.connection() == null ? "" : ", connection " + finding.connection())
                    + (finding.frames().isEmpty()
                            ? ""
                            : ", frame " + finding.frames().get(0))
                    + ": " + Words.printable(finding.summary()));
        }
        if (omitted > 0) {
            console.complain("and " + Words.count(omitted, "more finding"));
        }
        waiting.clear();
        omitted = 0;
    }
}
