package org.rdmascope.cli.live;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.input.ReadingCommand;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.source.live.SavedFile;
import org.rdmascope.store.recorder.FlightRecorder;
import org.rdmascope.text.Words;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The flight recorder. */
@CommandLine.Command(
        description = "Wait for a finding, and save the packets around it with their connections' set-up.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope record -i mlx5_0 -w fault.pcapng",
            "  rdmascope record -i eth0 --on receiver-not-ready,packet-loss --saves 10 -w stall.pcapng"
        })
public final class RecordCommand extends ReadingCommand {
    private static final long MEGABYTE = 1_000_000;

    @Option(
            names = "--on",
            paramLabel = "FINDING",
            split = ",",
            description =
                    "Ids that 'rdmascope explain' lists, or the least severity: error (the default), warning, info.")
    List<String> causes = new ArrayList<>();

    @Option(
            names = "--keep",
            paramLabel = "MB",
            description = "The most to save from before a finding, and from after it; 64 by default.")
    double megabytes = 64;

    @Option(
            names = "--after",
            paramLabel = "SECONDS",
            description = "How long to go on saving after a finding; 2 by default.")
    double seconds = 2;

    @Option(
            names = "--saves",
            paramLabel = "COUNT",
            description = "Stop after this many files; 1 by default, and 0 never stops.")
    long saves = 1;

    @Override
    public int run(Console console) throws IOException {
        Path file = file();
        Predicate<Finding> chosen = chosen();
        Options options = input.options();
        flags.guard(file, OutputKind.CAPTURE, captures);
        checkFolder(file);
        var settings =
                new FlightRecorder.Settings(flags.format(), (long) (megabytes * MEGABYTE), (long) (seconds * 1e9), 1);
        try (Reading reading = flags.open(console, input, captures, false)) {
            NumberedFiles files = new NumberedFiles(console, file, reading);
            try (FlightRecorder recorder = new FlightRecorder(settings, files)) {
                Bus results = new Bus().on(Finding.Progress.class, progress -> {
                    if (chosen.test(progress.soFar()) && files.isNews(progress)) {
                        Path unused = recorder.save(progress);
                    }
                });
                reading.run(new Engine(options, results, recorder), recorder);
            }
            if (files.begun == 0) {
                console.complain("no such finding occurred, so nothing was saved");
            }
        }
        return ExitStatus.OK;
    }

    /** Fails now, and not on the day of the fault. */
    private static void checkFolder(Path named) throws IOException {
        Path file = named.toAbsolutePath();
        Path folder = Objects.requireNonNullElse(file.getParent(), file);
        if (Files.isDirectory(file) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new IOException("cannot write " + named + ": "
                    + (Files.isDirectory(file)
                            ? "this is a folder"
                            : Files.isDirectory(folder) ? "permission denied" : "no such folder"));
        }
    }

    private final class NumberedFiles implements FlightRecorder.Shelf {
        private final Console console;
        private final Path pattern;
        private final Reading reading;
        private long begun;
        private long lastSaved;

        NumberedFiles(Console console, Path pattern, Reading reading) {
            this.console = console;
            this.pattern = pattern;
            this.reading = reading;
        }

        /** Something that lasts is told again and again, with the same frames. */
        boolean isNews(Finding.Progress progress) {
            long first = progress.latest().firstFrame();
            boolean isNew = first == 0 || first != lastSaved;
            lastSaved = first;
            return isNew;
        }

        @Override
        public @Nullable Path nameFor(Finding finding) {
            if (saves > 0 && begun == saves) {
                return null;
            }
            begun++;
            return saves == 1 ? pattern : SavedFile.numbered(pattern, begun);
        }

        @Override
        public void saved(FlightRecorder.Saved saved) throws IOException {
            console.print("Saved " + Words.count(saved.packets(), "packet") + " to " + saved.file()
                    + (saved.missingFrames().isEmpty() ? " for " : lack(saved.missingFrames()))
                    + saved.finding().rule().id() + ": "
                    + Words.printable(saved.finding().summary()) + "\n");
            if (begun == saves) {
                reading.stop();
            }
        }

        @Override
        public void failed(@Nullable Path file, IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    private static String lack(List<Long> frames) {
        return ", but the ring was too small for " + (frames.size() == 1 ? "frame " : "frames ")
                + frames.stream().map(String::valueOf).collect(Collectors.joining(", "))
                + "; raise --keep. The file may not show ";
    }

    private Path file() {
        Path file = flags.output;
        if (file == null || flags.savesToStandardOutput()) {
            throw new UsageException("name the file to save with -w");
        }
        if (!flags.switches.isEmpty()) {
            throw new UsageException("the recorder has a ring of its own; size it with --keep");
        }
        if (!(megabytes > 0 && megabytes <= 1e6) || !(seconds >= 0 && seconds <= 1e6) || saves < 0) {
            throw new UsageException(
                    "--keep and --after take up to a million, --keep more than 0, and --saves 0 or more");
        }
        return file;
    }

    private Predicate<Finding> chosen() {
        Set<Rule> rules = new HashSet<>();
        Severity least = causes.isEmpty() ? Severity.ERROR : null;
        for (String cause : causes) {
            Optional<Severity> severity = Stream.of(Severity.values())
                    .filter(one -> Words.of(one).equals(cause))
                    .findAny();
            if (severity.isEmpty()) {
                rules.add(Rules.withId(cause)
                        .orElseThrow(() -> new UsageException(
                                "there is no finding '" + cause + "'; 'rdmascope explain' lists them")));
            } else if (least == null || least.isAtLeast(severity.get())) {
                least = severity.get();
            }
        }
        Severity enough = least;
        return finding -> rules.contains(finding.rule())
                || (enough != null && finding.severity().isAtLeast(enough));
    }
}
