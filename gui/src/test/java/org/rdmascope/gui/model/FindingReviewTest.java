package org.rdmascope.gui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.testing.Fabric;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/** The list of findings, once the verdict is in. */
class FindingReviewTest {
    @TempDir
    Path folder;

    /** One WRITE is sent again each second, and in the end acknowledged or not. */
    private static void stall(Trace trace, int client, int seconds, boolean recovers) {
        RoceDialogue roce = new RoceDialogue(trace, client, client + 1, 0x10 + client, 0x20 + client);
        roce.connect(4).write(Side.ACTIVE, 0x1501, 0, new byte[8]);
        roce.acknowledging = false;
        roce.write(Side.ACTIVE, 0x1501, 0, new byte[8]);
        long write = trace.last();
        for (int second = 0; second < seconds; second++) {
            trace.pause(Trace.SECOND);
            trace.repeat(write);
        }
        if (recovers) {
            roce.acknowledge(Side.PASSIVE, 0x1f, roce.psn.get(Side.ACTIVE) - 1);
        }
    }

    @Test
    void aProvisionalFindingLeavesTheListWhenAnotherHasTakenItsPlace() throws IOException {
        Trace trace = new Trace();
        stall(trace, 1, 15, true);
        assertThat(Fabric.results(trace, Options.DEFAULT.flows(), Finding.Onset.class))
                .extracting(onset -> onset.finding().rule())
                .contains(DeliveryRule.NO_RESPONSE);
        try (Desk desk = new Desk()) {
            OpenCapture open = desk.open(Desk.write(folder.resolve("stall.pcap"), trace));
            open.view.set(View.FINDINGS);
            // A table rests between refreshes, so it may still be behind when all work has ended.
            desk.until(() -> open.findings.table.size() == open.findings.table.log.size());
            assertThat(Desk.all(open.findings.table.window))
                    .extracting(row -> row.value().rule())
                    .containsExactly(DeliveryRule.PACKET_LOSS);
            assertThat(open.capture.findingCount(Severity.ERROR)).isZero();
        }
    }

    @Test
    void theVerdictsFindingIsSelectedThoughAnotherWasShownBeforeIt() throws IOException {
        Trace trace = new Trace();
        stall(trace, 1, 2, true);
        new RoceDialogue(trace, 8, 9, 0x81, 0x91).connect(4);
        trace.pause(20 * Trace.SECOND);
        stall(trace, 3, 7, false);
        byte[] bytes = trace.pcap();
        try (Desk desk = new Desk()) {
            OpenCapture open;
            try (PipedOutputStream feed = new PipedOutputStream()) {
                Origin pipe = Origin.standardInput(new PipedInputStream(feed, bytes.length));
                feed.write(bytes, 0, bytes.length - 500);
                open = desk.start(pipe);
                open.view.set(View.FINDINGS);
                desk.until(() -> open.findings.table.selected.get() != null);
                assertThat(open.findings.table.selected.get().value().rule()).isEqualTo(DeliveryRule.PACKET_LOSS);
                feed.write(bytes, bytes.length - 500, 500);
            }
            desk.until(open.reading::hasEnded);
            desk.until(() -> open.findings.table.selected.get().value().severity() == Severity.ERROR);
            assertThat(open.findings.table.selected.get().value())
                    .isEqualTo(open.capture.report().verdict().finding())
                    .extracting(Finding::rule)
                    .isEqualTo(DeliveryRule.NO_RESPONSE);
        }
    }
}
