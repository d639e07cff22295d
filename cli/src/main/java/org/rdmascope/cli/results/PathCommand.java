package org.rdmascope.cli.results;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.input.ReadingCommand;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.engine.Engine;
import org.rdmascope.model.Bus;
import org.rdmascope.model.path.Numbering;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.output.report.PathStory;
import org.rdmascope.output.report.TextPage;
import org.rdmascope.output.table.PathTable;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.source.CaptureException;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Tells what happened between the taps that saw one traffic. */
@CommandLine.Command(
        description =
                "Compare captures of one traffic at several points, and say where packets were lost or changed. Name them in any order, or one that holds several interfaces or mirror sessions. docs/taps.md explains it.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope path sender.pcap receiver.pcap",
            "  rdmascope path two-mirror-sessions.pcap --format json"
        })
public final class PathCommand extends ReadingCommand {

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table, json (one object a line) or csv, in place of the words.")
    RowWriter.@Nullable Format format;

    @CommandLine.Mixin
    RowChoice choice = new RowChoice();

    @Override
    public int run(Console console) throws IOException {
        Predicate<PathHop> chosen = choice.of(PathTable.TABLE);
        List<PathHop> hops = new ArrayList<>();
        Bus results = new Bus().on(PathHop.class, hops::add);
        try (Reading reading = open(console)) {
            reading.run(new Engine(input.options(), results, null).onlyPaths(), now -> {});
        } finally {
            print(hops.stream().filter(chosen).toList(), console);
        }
        if (hops.isEmpty()) {
            throw new CaptureException(
                    captures.size() > 1
                            ? "the captures share no RDMA packet, so they show no path. Capture the same traffic at the same time, at points with no NAT between them"
                            : "no two interfaces or mirror sessions of the capture share an RDMA packet. Name a capture from each point: rdmascope path A B");
        }
        return ExitStatus.OK;
    }

    private void print(List<PathHop> hops, Console console) throws IOException {
        if (format == null) {
            TextPage page = new TextPage(console.isTerminal());
            PathStory.write(hops, Integer.MAX_VALUE, Numbering.TAP, page);
            console.print(page.toString().stripLeading());
        } else {
            TableOutput<PathHop> rows = new TableOutput<>(PathTable.TABLE, format, console.out(), 1);
            hops.forEach(rows::add);
            rows.flush();
        }
    }
}
