package org.rdmascope.cli.results;

import org.rdmascope.cli.terminal.Console;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.model.rule.FallbackRule;
import org.rdmascope.text.Words;

/** Says on standard error why a table has no rows, if the capture holds nothing that is analysed. */
final class EmptyTableNotice {
    private String reason = CaptureRule.NO_RDMA.title() + ". " + CaptureRule.NO_RDMA.explanation();

    private EmptyTableNotice() {}

    static void watch(Bus results, Console console) {
        EmptyTableNotice notice = new EmptyTableNotice();
        results.on(Finding.class, notice::finding).on(CaptureResult.class, capture -> {
            if (capture.rdmaFrames() == 0) {
                console.complain(notice.reason);
            }
        });
    }

    private void finding(Finding finding) {
        if (finding.rule() == FabricRule.ULTRA_ETHERNET) {
            reason = finding.summary();
        } else if (finding.rule() == FallbackRule.RUNS_ON_TCP) {
            reason = CaptureRule.NO_RDMA.title() + ": " + Words.printable(finding.summary());
        }
    }
}
