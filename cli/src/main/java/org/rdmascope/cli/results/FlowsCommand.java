package org.rdmascope.cli.results;

import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.Quantities;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.input.ReadingCommand;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.flow.FlowOptions;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.output.stats.FlowRanking;
import org.rdmascope.output.stats.FlowSums;
import org.rdmascope.output.table.FlowTable;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.output.table.Table;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Prints the flows, their sums by host, or either as a time series. */
@CommandLine.Command(
        description =
                "Print each direction of each connection with its rate, latency and congestion. docs/fabric.md explains it.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope flows capture.pcap --top 10",
            "  rdmascope flows capture.pcap --data-only --sort bits_per_second --reverse --top 5",
            "  rdmascope flows capture.pcap --by pair --interval 10ms --format csv",
            "  rdmascope flows -i mlx5_0 --by sender --interval 1 --top 5"
        })
public final class FlowsCommand extends ReadingCommand {

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default), json (one object a line) or csv.")
    RowWriter.Format format = RowWriter.Format.TABLE;

    @Option(
            names = "--by",
            paramLabel = "GROUP",
            description = "Sum the flows by pair, sender, receiver, or host (as sender and as receiver).")
    FlowSums.@Nullable By by;

    @Option(
            names = "--sort",
            paramLabel = "KEY",
            description = "Sort by a key of the table, such as bits_per_second or latency_ns.p99, the largest first.")
    @Nullable
    String sort;

    @Option(names = "--reverse", description = "Sort the smallest first.")
    boolean reverse;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "Print only the first N rows; by bytes unless --sort is given.")
    @Nullable
    Integer top;

    @Option(
            names = "--data-only",
            description = "Leave out the directions that carry only acknowledgments and READ requests.")
    boolean dataOnly;

    @Option(
            names = "--interval",
            paramLabel = "TIME",
            converter = Quantities.Interval.class,
            description =
                    "Print rows for each interval of this length, such as 10ms or 1s. Sums and sorting apply within each.")
    long interval;

    @CommandLine.Mixin
    RowChoice choice = new RowChoice();

    @Override
    public int run(Console console) throws IOException {
        Table<FlowResult> table = FlowTable.of(by != null, interval > 0);
        FlowRanking ranking = ranking(table);
        TableOutput<FlowResult> output = new TableOutput<>(table, format, console.out(), input.threads());
        FlowRows rows = new FlowRows(
                by == null ? null : new FlowSums(by),
                choice.of(table),
                ranking,
                ranking == null ? output::add : output::addInOrder);
        Consumer<FlowResult> chosen = flow -> {
            if (!dataOnly || flow.carriesData()) {
                rows.add(flow);
            }
        };
        Bus results = new Bus();
        if (interval > 0) {
            results.on(FlowResult.InInterval.class, part -> chosen.accept(part.flow()))
                    .on(FlowResult.IntervalEnded.class, ended -> rows.complete());
        } else {
            results.on(FlowResult.class, chosen);
        }
        results.on(CaptureResult.class, capture -> {
            rows.complete();
            output.flush();
            noteLimits(rows, console);
        });
        Alerts alerts = new Alerts(console);
        alerts.watch(results);
        EmptyTableNotice.watch(results, console);
        Options options = input.options();
        Engine engine = new Engine(options.with(new FlowOptions(options.flows().linkSpeed(), interval)), results, null);
        flags.endWithReader(console);
        try (Reading reading = open(console)) {
            reading.run(engine, now -> {
                output.flushIfAny();
                alerts.flush();
            });
        }
        return ExitStatus.OK;
    }

    /** Null if rows can be printed as they come. */
    private @Nullable FlowRanking ranking(Table<FlowResult> table) {
        if (top != null && (top < 1 || top > FlowRows.MAX_SORTED)) {
            throw new UsageException("--top needs a number from 1 to " + FlowRows.MAX_SORTED);
        }
        int most = top != null ? top : FlowRows.MAX_SORTED;
        if (sort == null && top == null && !reverse) {
            return by == null && interval == 0 ? null : new FlowRanking(table.order(), most);
        }
        return new FlowRanking(
                FlowTable.orderBy(sort != null ? sort : "bytes", reverse)
                        .orElseThrow(() -> new UsageException(
                                "cannot sort by '" + sort + "'; there are " + String.join(", ", FlowTable.sortKeys()))),
                most);
    }

    private void noteLimits(FlowRows rows, Console console) {
        if (rows.sumsOverflowed()) {
            console.complain("there is room for " + FlowSums.MAX_SUMS
                    + " sums; the row that names no host holds the other flows");
        }
        if (top == null && rows.leftOut() > 0) {
            console.complain("sorting keeps the first " + FlowRows.MAX_SORTED + " rows, so " + rows.leftOut()
                    + " were left out");
        }
    }
}
