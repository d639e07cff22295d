package org.rdmascope.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.OperationResult;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.report.TextReport;
import org.rdmascope.output.table.Tables;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.Captures;
import org.rdmascope.testing.BenchmarkTraffic;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** What nobody asks for is not made, and that changes no result. */
class OnDemandTest {
    static List<Path> samples() {
        return Samples.all();
    }

    private static List<Object> results(Path capture, Bus results, @Nullable PacketListener packets)
            throws IOException {
        Report report = new Report("capture");
        report.watch(results);
        List<Object> all = new ArrayList<>();
        results.on(ConnectionResult.class, all::add);
        try (FrameSource source = Captures.open(capture)) {
            new Engine(Options.DEFAULT, results, packets).run(source);
        }
        all.addAll(report.io().slowest());
        all.add(TextReport.detailed(report, false));
        return all;
    }

    @ParameterizedTest
    @MethodSource("samples")
    void theReportIsTheSameWhateverElseIsAskedFor(Path capture) throws IOException {
        Bus everything = new Bus()
                .on(ChainResult.class, row -> {})
                .on(CommandResult.class, row -> {})
                .on(OperationResult.class, row -> {});
        assertThat(results(capture, new Bus(), null))
                .isEqualTo(results(capture, everything, (frame, dissection) -> {}));
    }

    private static List<Object> rowsThatNeedNoMeasuring(Path capture, Options options) throws IOException {
        Bus results = new Bus();
        List<Object> rows = new ArrayList<>();
        Stream.of(Tables.values())
                .filter(table -> !table.needsMeasuring())
                .forEach(table -> results.on(table.table().rowType(), rows::add));
        try (FrameSource source = Captures.open(capture)) {
            new Engine(options, results, null).run(source);
        }
        return rows;
    }

    @ParameterizedTest
    @MethodSource("samples")
    void theTablesThatNeedNoMeasuringAreTheSameWithoutIt(Path capture) throws IOException {
        assertThat(rowsThatNeedNoMeasuring(capture, Options.DEFAULT.withoutMeasuring()))
                .isEqualTo(rowsThatNeedNoMeasuring(capture, Options.DEFAULT));
    }

    /** Unlike a time, this is the same on any machine. Each limit is a tenth above what was measured without an optimising compiler. */
    @ParameterizedTest
    @CsvSource({
        "roce, 100000, 460",
        "iwarp, 100000, 820",
        "nvme, 100000, 1190",
        "iser, 100000, 1310",
        "short-connections, 20000, 1910"
    })
    void aHealthyPacketAllocatesLittle(String kind, int count, int mostBytes) {
        List<Frame> frames = new ArrayList<>();
        BenchmarkTraffic.generate(kind, count, new Trace(frame -> frames.add(frame.copy()), 500));
        Bus results = new Bus();
        new Report("capture").watch(results);
        Engine engine = new Engine(Options.DEFAULT, results, null);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int half = frames.size() / 2;
        frames.subList(0, half).forEach(engine::accept);
        long before = threads.getCurrentThreadAllocatedBytes();
        frames.subList(half, 2 * half).forEach(engine::accept);
        assertThat((threads.getCurrentThreadAllocatedBytes() - before) / half).isBetween(1L, (long) mostBytes);
    }
}
