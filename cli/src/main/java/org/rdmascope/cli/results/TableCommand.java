package org.rdmascope.cli.results;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.input.ReadingCommand;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.Finding;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.output.table.Table;
import org.rdmascope.output.table.Tables;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Prints one of the tables. */
@CommandLine.Command(
        description = "Print one table of the analysis. docs/tables.md has the keys.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope connections capture.pcap",
            "  rdmascope io capture.pcap --format csv > io.csv",
            "  rdmascope io capture.pcap -Y 'latency_ns > 1000000'",
            "  tcpdump -U -w - | rdmascope findings - --format json"
        })
public final class TableCommand extends ReadingCommand {

    private final Tables table;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default), json (one object a line) or csv.")
    RowWriter.Format format = RowWriter.Format.TABLE;

    @Option(
            names = "--early",
            description = "For findings: print each when it first occurs, not when its count is final.")
    boolean early;

    @CommandLine.Mixin
    RowChoice choice = new RowChoice();

    public TableCommand(Tables table) {
        this.table = table;
    }

    @Override
    public boolean takesOperands(List<String> operands) {
        captures = operands;
        return true;
    }

    @Override
    public int run(Console console) throws IOException {
        if (early && table != Tables.FINDINGS) {
            throw new UsageException("--early is only for findings");
        }
        print(console, table.table());
        return ExitStatus.OK;
    }

    private <R> void print(Console console, Table<R> shown) throws IOException {
        Options options = input.options();
        TableOutput<R> rows = new TableOutput<>(shown, format, console.out(), input.threads());
        Predicate<R> chosen = choice.of(shown);
        Consumer<R> offer = row -> {
            if (chosen.test(row)) {
                rows.add(row);
            }
        };
        Alerts alerts = new Alerts(console);
        Bus results = new Bus();
        if (early) {
            results.on(
                    Finding.Onset.class, onset -> offer.accept(shown.rowType().cast(onset.finding())));
        } else {
            results.on(shown.rowType(), offer);
            alerts.watch(results);
        }
        results.on(CaptureResult.class, capture -> rows.flush());
        EmptyTableNotice.watch(results, console);
        flags.endWithReader(console);
        try (Reading reading = open(console)) {
            // A live capture tells of findings beside any table.
            boolean isMeasured = table.needsMeasuring() || reading.status() != null;
            reading.run(new Engine(isMeasured ? options : options.withoutMeasuring(), results, null), now -> {
                rows.flushIfAny();
                alerts.flush();
            });
        }
    }
}
