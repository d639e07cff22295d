package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.Engine;
import org.rdmascope.report.HtmlReport;
import org.rdmascope.report.Report;
import org.rdmascope.report.TextReport;
import org.rdmascope.rules.Severity;
import org.rdmascope.store.PacketStore;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The report in words, and as a page. */
@CommandLine.Command(
        description = "Say what happened in a capture, and what went wrong.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope analyze sample-captures/siw-iser-lio-parallel.pcap",
            "  rdmascope analyze broken.pcap --html report.html",
            "  rdmascope analyze test-run.pcap --fail-on warning"
        })
final class AnalyzeCommand extends Command {
    enum Gate {
        WARNING,
        ERROR
    }

    @Parameters(paramLabel = "CAPTURE", arity = "0..*", description = "A capture file, or - for standard input.")
    List<String> captures = new ArrayList<>();

    @Option(names = "--html", paramLabel = "FILE", description = "Also write the report as one self-contained page.")
    @Nullable
    Path html;

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "Exit with 3 if there is a finding of this severity (warning or error) or worse.")
    @Nullable
    Gate failOn;

    @Mixin
    Input input = new Input();

    @Override
    int run(Console console) throws IOException {
        if (captures.isEmpty()) {
            throw new UsageException("name a capture");
        }
        boolean standardInput = captures.get(0).equals("-");
        Path file = standardInput ? null : Path.of(captures.get(0));
        if (html != null && file != null && Files.exists(html) && Files.exists(file) && Files.isSameFile(html, file)) {
            throw new UsageException("--html would overwrite the capture");
        }
        Report report = new Report(file == null ? "standard input" : String.valueOf(file.getFileName()));
        try (PacketStore store = html == null ? null : PacketStore.create(input.options(), file)) {
            try {
                input.read(console, captures, new Engine(input.options(), report, store));
            } finally {
                // A cut file still gives its report, before the message about the cut.
                if (report.isFinished()) {
                    console.print(TextReport.of(report, console.isTerminal()));
                    if (html != null && store != null) {
                        write(html, HtmlReport.of(report, store));
                    }
                }
            }
        }
        boolean fails =
                failOn != null && report.hasFindingOfAtLeast(failOn == Gate.ERROR ? Severity.ERROR : Severity.WARNING);
        return fails ? ExitStatus.FINDINGS : ExitStatus.OK;
    }

    private static void write(Path file, String page) throws IOException {
        try (OutputStream out = new FileOutputStream(file.toFile())) {
            out.write(page.getBytes(UTF_8));
        } catch (IOException e) {
            throw new IOException("cannot write the page: " + e.getMessage(), e);
        }
    }
}
