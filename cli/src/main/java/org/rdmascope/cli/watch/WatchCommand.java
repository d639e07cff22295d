package org.rdmascope.cli.watch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.input.ReadingCommand;
import org.rdmascope.cli.metrics.Metrics;
import org.rdmascope.cli.results.RowChoice;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.Options;
import org.rdmascope.output.watch.Event;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Runs for as long as it is left to, and tells of each finding as it happens. */
@CommandLine.Command(
        description = "Print each finding when it begins, recurs, worsens and ends. docs/watch.md explains it.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope watch -i mlx5_0",
            "  rdmascope watch -i eth0 --metrics 9794 --save incidents -Y 'severity != \"info\"'"
        })
public final class WatchCommand extends ReadingCommand {
    private static final long MEGABYTE = 1_000_000;

    enum Format {
        TEXT,
        JSON
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text or json; text on a terminal, and otherwise json, one object a line.")
    @Nullable
    Format format;

    @Option(
            names = "--metrics",
            paramLabel = "[ADDRESS:]PORT",
            description = "Serve metrics for Prometheus, on loopback unless an address is given.")
    @Nullable
    String metricsAddress;

    @Option(
            names = "--save",
            paramLabel = "DIR",
            description = "Keep a capture of each warning and error in this folder.")
    @Nullable
    Path folder;

    @Option(
            names = "--save-limit",
            paramLabel = "MB",
            description = "The most that those captures may take; 2000 by default. The oldest are deleted.")
    long megabytes = 2000;

    @CommandLine.Mixin
    RowChoice choice = new RowChoice();

    @Override
    public int run(Console console) throws IOException {
        if (flags.output != null || !flags.switches.isEmpty()) {
            throw new UsageException("watch takes no -w or -b; --save keeps a capture of each incident");
        }
        if (megabytes < 1 || megabytes > Long.MAX_VALUE / MEGABYTE) {
            throw new UsageException("--save-limit needs a number of megabytes above 0");
        }
        Predicate<Event> chosen = choice.of(Event.TABLE);
        Options options = input.options();
        boolean isJson = format == null ? !console.isTerminal() : format == Format.JSON;
        console.status().retire();
        try (Metrics metrics = metricsAddress == null ? null : Metrics.serve(metricsAddress);
                Watch watch = new Watch(console, isJson, chosen, options, metrics)) {
            if (metrics != null) {
                console.complain("serving metrics on " + metrics.where());
            }
            if (folder != null) {
                watch.saveTo(folder, megabytes * MEGABYTE);
            }
            if (flags.hasDevice() && captures.isEmpty()) {
                new Vigil(console, flags, watch.misses, watch::capturing).run(watch::run);
            } else {
                try (Reading reading = flags.open(console, input, captures, false)) {
                    watch.capturing(true);
                    watch.run(reading, now -> {});
                }
            }
        }
        return ExitStatus.OK;
    }
}
