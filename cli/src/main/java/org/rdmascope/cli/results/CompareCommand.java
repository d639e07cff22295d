package org.rdmascope.cli.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.Input;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.Engine;
import org.rdmascope.model.Bus;
import org.rdmascope.output.compare.Comparison;
import org.rdmascope.output.compare.ComparisonTable;
import org.rdmascope.output.compare.Difference;
import org.rdmascope.output.compare.Profile;
import org.rdmascope.output.report.ComparisonReport;
import org.rdmascope.output.report.HtmlComparison;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.text.Version;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** One capture that works beside one that does not. */
@CommandLine.Command(
        description = "Show what differs between a working and a failing capture.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope compare good.pcap bad.pcap",
            "  rdmascope compare good.pcap bad.pcap --html differences.html",
            "  rdmascope compare good.pcap bad.pcap --all --format csv"
        })
public final class CompareCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "GOOD", description = "The capture that works, or - for standard input.")
    String good = "";

    @Parameters(index = "1", paramLabel = "BAD", description = "The capture that fails, or - for standard input.")
    String bad = "";

    @Option(names = "--all", description = "Also show what is the same.")
    boolean all;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default), json (one object a line) or csv.")
    RowWriter.Format format = RowWriter.Format.TABLE;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also write the comparison as one self-contained page.")
    @Nullable
    Path html;

    @Mixin
    Input input = new Input();

    @Override
    public int run(Console console) throws IOException {
        if (good.equals("-") && bad.equals("-")) {
            throw new UsageException("only one capture can come from standard input");
        }
        if (html != null) {
            PageFile.guard(
                    html,
                    Stream.of(good, bad)
                            .filter(capture -> !capture.equals("-"))
                            .map(Path::of)
                            .toList());
        }
        List<IOException> cuts = new ArrayList<>();
        Profile working = read(console, good, cuts);
        Profile failing = read(console, bad, cuts);
        List<Difference> rows = Comparison.of(working, failing);
        if (format == RowWriter.Format.TABLE) {
            console.print(ComparisonReport.of(name(good), name(bad), rows, all, console.isTerminal()));
        } else {
            var output = new TableOutput<>(ComparisonTable.TABLE, format, console.out(), 1);

            rows.stream().filter(row -> all || row.differs()).forEach(output::add);
            output.flush();
        }
        if (html != null) {
            PageFile.write(
                    html,
                    HtmlComparison.of(
                            new HtmlComparison.Capture(name(good), working),
                            new HtmlComparison.Capture(name(bad), failing),
                            all,
                            Version.of(CompareCommand.class)));
        }
        if (!cuts.isEmpty()) {
            throw new IOException(cuts.stream().map(IOException::getMessage).collect(Collectors.joining("; ")));
        }
        return ExitStatus.OK;
    }

    /** A file that breaks off is still compared, and the message about it comes last. */
    private Profile read(Console console, String capture, List<IOException> cuts) throws IOException {
        Profile profile = new Profile();
        Bus results = new Bus();
        profile.watch(results);
        try {
            input.read(console, List.of(capture), new Engine(input.options(), results, null));
        } catch (IOException e) {
            if (!profile.isFinished()) {
                throw e;
            }
            cuts.add(e);
        }
        return profile;
    }

    private static String name(String capture) {
        return capture.equals("-") ? Input.STANDARD : capture;
    }
}
