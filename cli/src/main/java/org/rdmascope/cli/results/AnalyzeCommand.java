package org.rdmascope.cli.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.Input;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.input.ReadingCommand;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Verdict;
import org.rdmascope.output.report.HtmlReport;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.report.TextReport;
import org.rdmascope.store.PacketStore;
import org.rdmascope.text.Version;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The report in words, and as a page. */
@CommandLine.Command(
        description = "Say what happened in a capture, and what went wrong.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope analyze sample-captures/rxe-rnr-exhausted.pcap",
            "  rdmascope analyze sample-captures/siw-iser-lio-parallel.pcap --details",
            "  rdmascope analyze broken.pcap --html report.html",
            "  rdmascope analyze test-run.pcap --fail-on warning",
            "  rdmascope analyze -i mlx5_0 -a duration:60 -w minute.pcapng"
        })
public final class AnalyzeCommand extends ReadingCommand {
    enum Gate {
        WARNING,
        ERROR
    }

    @Option(
            names = "--details",
            description =
                    "Add what each finding means, every note, the connections, sessions and I/O, and what was checked.")
    boolean details;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write the report as one self-contained page.")
    @Nullable
    Path html;

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description =
                    "Exit with 3 if there is a finding of this severity (warning or error) or worse, and with 4 if the capture is inconclusive.")
    @Nullable
    Gate failOn;

    @Override
    public boolean takesOperands(List<String> operands) {
        captures = operands;
        return true;
    }

    @Override
    public int run(Console console) throws IOException {
        if (html != null) {
            guard(html);
        }
        Options options = input.options();
        Report report;
        try (Reading reading = open(console);
                PacketStore store = html == null ? null : PacketStore.create(options, Input.onlyFile(captures))) {
            Alerts alerts = new Alerts(console);
            report = new Report(flags.name(captures));
            Bus results = new Bus();
            report.watch(results);
            if (html != null) {
                report.ladders().watch(results);
                report.watchLevels(results);
            }
            alerts.watch(results);
            try {
                reading.run(new Engine(options, results, store), now -> alerts.flush());
            } finally {
                // A cut file still gives its report, before the message about the cut.
                if (report.isFinished()) {
                    console.print(
                            details
                                    ? TextReport.detailed(report, console.isTerminal())
                                    : TextReport.brief(report, console.isTerminal()));
                    if (html != null && store != null) {
                        PageFile.write(html, HtmlReport.of(report, store, Version.of(AnalyzeCommand.class)));
                    }
                }
            }
        }
        Verdict verdict = report.verdict();
        if (failOn == null) {
            return ExitStatus.OK;
        }
        if (verdict.hasAlarmOf(failOn == Gate.ERROR ? Severity.ERROR : Severity.WARNING)) {
            return ExitStatus.FINDINGS;
        }
        return verdict.reasons().isEmpty() ? ExitStatus.OK : ExitStatus.INCONCLUSIVE;
    }

    private void guard(Path page) throws IOException {
        if (page.equals(flags.output)) {
            throw PageFile.overwrites();
        }
        PageFile.guard(page, flags.inputs(captures));
    }
}
