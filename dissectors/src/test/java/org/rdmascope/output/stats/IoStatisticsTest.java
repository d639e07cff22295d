package org.rdmascope.output.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Transport;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.report.TextReport;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

class IoStatisticsTest {
    private static Report report(Trace trace) {
        Report report = new Report("synthetic");
        Bus results = new Bus();
        report.watch(results);
        Engine engine = new Engine(Options.DEFAULT, results, null);
        trace.frames().forEach(engine::accept);
        engine.finish(OptionalLong.empty());
        return report;
    }

    @Test
    void percentilesRatesAndTheSlowestFollowFromTheCommands() {
        Dialogue link = Storage.SRP.open(Transport.ROCEV2);
        for (int tag = 1; tag <= 100; tag++) {
            Storage.SRP.ask(link, tag);
            link.trace.pause(tag == 100 ? 0 : 10L * tag * Trace.MILLISECOND);
            Storage.deliver(link, tag);
            link.trace.pause(tag == 100 ? Trace.SECOND : 0);
            Storage.SRP.complete(link, tag, true);
        }
        IoStatistics io = report(link.trace).io();
        assertThat(io.groups()).hasSize(1);
        for (int percentile : new int[] {50, 90, 99, 100}) {
            assertThat(io.all().latency(percentile).orElseThrow())
                    .isCloseTo(10L * percentile * Trace.MILLISECOND, withinPercentage(1));
        }
        assertThat(io.perSecond(io.all().bytes())).isCloseTo(100 * 512 / 50.5, withinPercentage(1));
        assertThat(io.meanDepth()).isCloseTo(1, within(0.01));
        assertThat(io.slowest())
                .hasSize(10)
                .extracting(command ->
                        command.tag() + " " + command.split().mainWait().reason())
                .startsWith("100 AFTER_DATA", "99 BEFORE_DATA");
    }

    @Test
    void theDepthRisesAndFalls() {
        Dialogue link = Storage.SRP.open(Transport.IWARP);
        for (int tag = 1; tag <= 3; tag++) {
            Storage.SRP.ask(link, tag);
            link.trace.pause(Trace.SECOND / 10);
        }
        for (int tag = 1; tag <= 3; tag++) {
            Storage.SRP.complete(link, tag, true);
            link.trace.pause(Trace.SECOND / 10);
        }
        IoStatistics io = report(link.trace).io();
        assertThat(io.peakDepth()).isEqualTo(3);
        assertThat(io.depth().points()).startsWith(1).containsSubsequence(1, 2, 3, 2, 1);
    }

    @Test
    void aRealCaptureIsSplitByCommandAndSizeWithoutItsEventRequests() {
        Report report = report(Trace.sample("rxe-nvme"));
        assertThat(report.io().all().count()).isEqualTo(51);
        assertThat(report.io().groups().values())
                .filteredOn(group -> group.name.equals("Read"))
                .extracting(group -> group.count() + " of " + group.largest())
                .containsExactly("6 of 4096", "1 of 131072");
        assertThat(TextReport.detailed(report, false))
                .contains("51 commands in 5.45 s", "4.25 ms (77.5%) on the network", "1 left waiting for an event")
                .containsPattern("Read +4 KiB +6 +0 ");
    }
}
