package org.rdmascope.cli.packets;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.Completion;
import org.rdmascope.cli.input.CaptureFlags;
import org.rdmascope.cli.input.Input;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.live.DeviceList;
import org.rdmascope.cli.packets.print.FieldLayout;
import org.rdmascope.cli.packets.print.FieldsPrinter;
import org.rdmascope.cli.packets.print.HexPrinter;
import org.rdmascope.cli.packets.print.JsonPrinter;
import org.rdmascope.cli.packets.print.LinePrinter;
import org.rdmascope.cli.packets.print.PacketPrinter;
import org.rdmascope.cli.packets.print.TimeColumn;
import org.rdmascope.cli.packets.print.TreePrinter;
import org.rdmascope.cli.packets.statistics.Statistic;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.Options;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.source.live.Devices;
import org.rdmascope.wire.Field;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Packets, with tshark's flags. */
public final class PacketsCommand extends Subcommand {
    @Option(
            names = {"-r", "--read-file"},
            paramLabel = "CAPTURE",
            description = "The capture to read; - is standard input. Several files are read as one.")
    List<String> captures = new ArrayList<>();

    @Option(
            names = {"-D", "--list-interfaces"},
            description = "List the network interfaces and RDMA devices.")
    boolean listDevices;

    @Option(
            names = {"-Y", "--display-filter"},
            paramLabel = "FILTER",
            completionCandidates = Completion.FieldCandidates.class,
            description = "Only packets that match this display filter.")
    @Nullable
    String filter;

    @Parameters(paramLabel = "FILTER", hidden = true)
    List<String> trailingFilter = new ArrayList<>();

    @Option(names = "-2", description = "Two passes, so that a packet shows what later ones reveal.")
    boolean twoPasses;

    @Option(names = "-V", description = "Show every field of each packet.")
    boolean details;

    @Option(names = "-O", paramLabel = "PROTOCOLS", description = "Like -V, for these protocols only.")
    @Nullable
    String detailsOf;

    @Option(names = "-x", description = "Show each packet's bytes.")
    boolean hex;

    @Option(
            names = {"-P", "--print"},
            description = "Show the one-line list also with -w, -V or -x.")
    boolean alwaysList;

    @Option(
            names = {"-q", "-Q"},
            description = "Show no packets, only statistics.")
    boolean quiet;

    @Option(names = "-T", paramLabel = "FORMAT", description = "fields, json, ek, tabs or text.")
    String format = "text";

    @Option(
            names = "-e",
            paramLabel = "FIELD",
            completionCandidates = Completion.FieldCandidates.class,
            description = "A field for -T fields, json or ek.")
    List<String> fieldNames = new ArrayList<>();

    @Option(
            names = "-E",
            paramLabel = "OPTION",
            description = "header=y, separator=C, aggregator=C, occurrence=f|l|a, quote=d|s|n, bom=y, booleans=words.")
    List<String> layout = new ArrayList<>();

    @Option(
            names = "-t",
            paramLabel = "STYLE",
            description = "Times: r (from the first packet), d, dd, e, a, ad, u or ud.")
    String timeStyle = "r";

    @Option(names = "-l", description = "Write each packet out at once.")
    boolean promptly;

    @Option(
            names = "-z",
            paramLabel = "STATISTIC",
            description = "io,phs or conv,eth|ip|ipv6|tcp|udp|infiniband or expert.")
    List<String> statistics = new ArrayList<>();

    @Option(names = "--no-setup", description = "Let -w save only the packets that match.")
    boolean withoutSetup;

    @Option(
            names = "-G",
            paramLabel = "REPORT",
            arity = "0..1",
            fallbackValue = "fields",
            description = "List fields, protocols or values.")
    @Nullable
    String glossary;

    @Option(names = "-o", hidden = true)
    List<String> preferences = new ArrayList<>();

    /** These ask for what is always so. */
    @Option(
            names = {"-n", "--color", "--no-duplicate-keys"},
            hidden = true)
    boolean accepted;

    @Option(names = "--disable-heuristic", hidden = true)
    String neverGuessed = "";

    @Option(names = "--completion", description = "Print the completion script for bash and zsh.")
    boolean completion;

    @Option(
            names = {"-v", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    @Mixin
    CaptureFlags flags = new CaptureFlags();

    @Mixin
    Input input = new Input();

    @Override
    public int run(Console console) throws IOException {
        if (completion || glossary != null) {
            console.print(glossary != null ? Glossary.report(glossary) : Completion.script());
            return ExitStatus.OK;
        }
        if (listDevices) {
            console.print(DeviceList.of(Devices.system().list()));
            return ExitStatus.OK;
        }
        if (captures.isEmpty() && !flags.hasDevice()) {
            throw new UsageException(
                    trailingFilter.isEmpty()
                            ? "no capture given; name one with -r, or a device with -i"
                            : "'" + trailingFilter.get(0)
                                    + "' is not a command; to list a capture's packets, name it with -r");
        }
        placeTrailingWords();
        for (String preference : preferences) {
            TsharkFlags.applyPreference(preference, input.decodeAs);
        }
        Options chosen = input.options();
        CaptureFormat savedAs = flags.format();
        String filterText = filterText();
        List<PacketPrinter> printers = printers(console);
        boolean live = flags.hasDevice();
        if (live && twoPasses) {
            throw new UsageException("a live capture has no second pass; save it with -w, and read that");
        }
        if (live && flags.output != null && !filterText.isBlank()) {
            throw new UsageException(
                    "-w saves every packet of a live capture, so it takes -f and not a display filter");
        }
        if (live && captures.isEmpty() && flags.output != null && printers.isEmpty() && statistics.isEmpty()) {
            flags.saveOnly(console);
            return ExitStatus.OK;
        }
        Path file = Input.onlyFile(captures);
        boolean fromFiles = captures.size() > 1 || (file != null && Files.isRegularFile(file));
        PacketSink sink = new PacketSink(
                Filters.compile(filterText),
                printers,
                statisticPrinters(),
                console.out(),
                promptly || (console.isTerminal() && !fromFiles));
        boolean keepSetup = flags.output != null && !withoutSetup && !filterText.isBlank();
        AnalysisLevel effort = keepSetup ? AnalysisLevel.HINDSIGHT : sink.effort();
        Options options = new Options(
                chosen.otherRocePorts(),
                chosen.forcedProtocols(),
                effort.includes(AnalysisLevel.TRACKING),
                effort.includes(AnalysisLevel.CHECKSUMS));
        try (Reading reading = flags.open(console, input, captures, live);
                CaptureWriter writer = live ? null : writer(console, savedAs)) {
            PacketRun run = new PacketRun(console, reading, sink, writer);
            boolean canWait = !promptly && (!live || printers.isEmpty());
            if ((twoPasses && options.tracking()) || keepSetup || (effort == AnalysisLevel.HINDSIGHT && canWait)) {
                run.inTwoPasses(options, file, keepSetup);
            } else {
                run.inOnePass(options, !promptly && fromFiles);
            }
        }
        return ExitStatus.OK;
    }

    /** After -i they are a capture filter, as in tshark. After -r they are more files, if a wildcard made them. */
    private void placeTrailingWords() {
        if (trailingFilter.isEmpty()) {
            return;
        }
        if (flags.hasDevice()) {
            if (flags.filter != null) {
                throw new UsageException("a capture filter is given both with -f and after the flags");
            }
            flags.filter = String.join(" ", trailingFilter);
            trailingFilter.clear();
        }
        while (!trailingFilter.isEmpty() && isCapture(trailingFilter.get(0))) {
            captures.add(trailingFilter.remove(0));
        }
    }

    /** A filter such as {@code iser} must not be mistaken for a file that happens to have its name. */
    private static boolean isCapture(String word) {
        return new File(word).isFile() && FieldNames.find(word) == null;
    }

    private String filterText() {
        if (filter != null && !trailingFilter.isEmpty()) {
            throw new UsageException("a display filter is given both with -Y and after the flags");
        }
        return filter != null ? filter : String.join(" ", trailingFilter);
    }

    private @Nullable CaptureWriter writer(Console console, CaptureFormat savedAs) throws IOException {
        Path output = flags.output;
        if (output == null) {
            return null;
        }
        return flags.savesToStandardOutput()
                ? CaptureWriter.to(console.out(), savedAs)
                : CaptureWriter.create(output, savedAs, flags.inputs(captures));
    }

    /** In tshark's order, which is the reverse of the command line's. */
    private List<PacketPrinter> statisticPrinters() throws IOException {
        List<PacketPrinter> all = new ArrayList<>();
        for (String request : statistics) {
            all.add(0, Statistic.of(request));
        }
        return all;
    }

    private List<PacketPrinter> printers(Console console) throws IOException {
        FieldLayout fieldLayout = new FieldLayout(layout);
        List<PacketPrinter> printers = switch (format) {
            case "fields" -> List.of(new FieldsPrinter(fieldNames, fields(), fieldLayout));
            case "json", "ek" -> List.of(new JsonPrinter(format.equals("ek"), fieldNames, fields()));
            case "text", "tabs" -> textPrinters(console);
            default ->
                throw new UsageException(
                        "-T " + format + " is not supported; there are fields, json, ek, tabs and text");
        };
        if (format.equals("fields") && fieldNames.isEmpty()) {
            throw new UsageException("-T fields needs at least one -e");
        }
        if (flags.savesToStandardOutput() && (!printers.isEmpty() || !statistics.isEmpty() || console.isTerminal())) {
            throw new UsageException("-w - needs standard output for itself, and not on a terminal");
        }
        return printers;
    }

    private List<PacketPrinter> textPrinters(Console console) {
        if (!fieldNames.isEmpty()) {
            throw new UsageException("-e needs -T fields, -T json or -T ek");
        }
        TimeColumn time = new TimeColumn(timeStyle);
        boolean tree = details || detailsOf != null;
        boolean list = alwaysList || !(quiet || tree || hex || flags.output != null);
        List<PacketPrinter> printers = new ArrayList<>();
        if (list) {
            printers.add(new LinePrinter(
                    time, console.isTerminal() && System.getenv("NO_COLOR") == null, format.equals("tabs")));
        }
        if (tree) {
            Set<String> protocols = new HashSet<>();
            for (String name : detailsOf == null ? new String[0] : detailsOf.split(",", -1)) {
                protocols.add(field(name.strip()).protocol());
            }
            printers.add(new TreePrinter(protocols));
        }
        if (hex) {
            printers.add(new HexPrinter(list && !tree));
        }
        return printers;
    }

    private List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        for (String name : fieldNames) {
            fields.add(field(name));
        }
        return fields;
    }

    private static Field field(String name) {
        Field field = FieldNames.find(name);
        if (field == null) {
            throw new UsageException(FieldNames.unknown(name));
        }
        return field;
    }
}
