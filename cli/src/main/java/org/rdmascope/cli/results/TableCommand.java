package org.rdmascope.cli.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.cli.input.CaptureFlags;
import org.rdmascope.cli.input.Input;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Coverage;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.engine.Results;
import org.rdmascope.model.Finding;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.output.table.ChainTable;
import org.rdmascope.output.table.ConnectionTable;
import org.rdmascope.output.table.FindingTable;
import org.rdmascope.output.table.IoTable;
import org.rdmascope.output.table.OperationTable;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.transport.event.Operation;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The five tables. */
@CommandLine.Command(
        description = "Print one table of the analysis. docs/tables.md has the keys.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope connections capture.pcap",
            "  rdmascope io capture.pcap --format csv > io.csv",
            "  tcpdump -U -w - | rdmascope findings - --format json"
        })
public final class TableCommand extends Subcommand {

    private final String table;

    @Parameters(paramLabel = "CAPTURE", arity = "0..*", description = Input.CAPTURES)
    List<String> captures = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default), json (one object a line) or csv.")
    RowWriter.Format format = RowWriter.Format.TABLE;

    @Option(
            names = "--early",
            description = "For findings: print each when it first occurs, not when its count is final.")
    boolean early;

    @Mixin
    CaptureFlags flags = new CaptureFlags();

    @Mixin
    Input input = new Input();

    public TableCommand(String table) {
        this.table = table;
    }

    @Override
    public int run(Console console) throws IOException {
        if (early && !table.equals("findings")) {
            throw new UsageException("--early is only for findings");
        }
        Options options = input.options();
        Writer out = new BufferedWriter(new OutputStreamWriter(console.out(), UTF_8), 1 << 16);
        Printer<?> printer = printer(console, out);
        try (Reading reading = flags.openForAnalysis(console, input, captures)) {
            reading.run(new Engine(options, printer, null), now -> printer.flush());
        }
        return ExitStatus.OK;
    }

    private Printer<?> printer(Console console, Writer out) {
        return switch (table) {
            case "connections" ->
                new Printer<>(
                        console,
                        new TableOutput<>(
                                ConnectionTable.TABLE,
                                Comparator.comparingInt(row -> row.connection().id),
                                format,
                                out)) {
                    @Override
                    public void connection(ConnectionReport report) {
                        rows.add(report);
                    }
                };
            case "operations" ->
                new Printer<>(console, new TableOutput<>(OperationTable.TABLE, OperationTable.ORDER, format, out)) {
                    @Override
                    public void operation(Operation operation) {
                        rows.add(operation);
                    }
                };
            case "chains" ->
                new Printer<>(console, new TableOutput<>(ChainTable.TABLE, ChainTable.ORDER, format, out)) {
                    @Override
                    public void chain(Chain chain) {
                        rows.add(chain);
                    }
                };
            case "io" ->
                new Printer<>(console, new TableOutput<>(IoTable.TABLE, IoTable.ORDER, format, out)) {
                    @Override
                    public void command(org.rdmascope.protocol.spi.Command command) {
                        rows.add(command);
                    }
                };
            default ->
                new Printer<>(console, new TableOutput<>(FindingTable.TABLE, Finding.WORST_FIRST, format, out)) {
                    @Override
                    public void onset(Finding finding) {
                        if (early) {
                            rows.add(finding);
                        } else {
                            super.onset(finding);
                        }
                    }

                    @Override
                    public void finding(Finding finding) {
                        if (!early) {
                            rows.add(finding);
                        }
                    }
                };
        };
    }

    private abstract static class Printer<R> implements Results {
        final TableOutput<R> rows;
        private final Console console;
        private final Alerts alerts;

        Printer(Console console, TableOutput<R> rows) {
            this.console = console;
            this.rows = rows;
            alerts = new Alerts(console);
        }

        @Override
        public void onset(Finding finding) {
            alerts.onset(finding);
        }

        void flush() {
            rows.flushIfAny();
            alerts.flush();
        }

        @Override
        public void finished(CaptureFacts capture, Coverage coverage) {
            rows.flush();
            if (capture.rdmaFrames == 0) {
                console.complain(Rule.NO_RDMA.title() + ". " + Rule.NO_RDMA.explanation());
            }
        }
    }
}
