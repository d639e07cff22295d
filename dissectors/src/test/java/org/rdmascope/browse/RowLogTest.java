package org.rdmascope.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.analysis.Closed;
import org.rdmascope.model.OperationResult;
import org.rdmascope.store.Scratch;
import org.rdmascope.testing.BenchmarkTraffic;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;
import org.rdmascope.transport.event.Operation;

class RowLogTest {
    static List<Path> samples() {
        return Samples.all();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void resultsComeBackFromTheDiskAsTheyWereWritten(Path sample) throws IOException {
        Outcome outcome = Trace.of(sample).analyse();
        roundTrip(
                ResultKind.CONNECTIONS,
                outcome.connections.stream().map(Closed::result).toList());
        roundTrip(
                ResultKind.OPERATIONS,
                outcome.operations.stream().map(Operation::result).toList());
        roundTrip(ResultKind.CHAINS, outcome.chains);
        roundTrip(ResultKind.IO, outcome.io);
        roundTrip(ResultKind.FINDINGS, outcome.findings);
    }

    private static <R> void roundTrip(ResultKind<R> kind, List<R> results) throws IOException {
        try (RowLog<R> log = new RowLog<>(kind, Scratch.standard())) {
            RowLog<R>.Reader reader = log.reader();
            for (R result : results) {
                log.add(result);
                assertEquals(result, reader.get(log.size() - 1).value());
            }
        }
    }

    @Test
    void aScanThatSkipsBlocksFindsWhatReadingEveryRowFinds() throws IOException {
        Trace trace = new Trace();
        BenchmarkTraffic.generate("roce", 20_000, trace);
        List<OperationResult> all =
                trace.analyse().operations.stream().map(Operation::result).toList();
        try (RowLog<OperationResult> log = new RowLog<>(ResultKind.OPERATIONS, Scratch.standard())) {
            all.forEach(log::add);
            for (Extent wanted :
                    List.of(Extent.frames(9000, 9100), new Extent(7, 5000, 15_000), Extent.frames(19_990, 30_000))) {
                assertThat(log.reader().find(wanted, any -> true, Integer.MAX_VALUE))
                        .extracting(Row::value)
                        .isNotEmpty()
                        .isEqualTo(all.stream()
                                .filter(each -> wanted.meets(ResultKind.OPERATIONS.extentOf(each)))
                                .toList());
            }
        }
    }
}
