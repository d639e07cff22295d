package org.rdmascope.cli.packets;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.CaptureFlags;
import org.rdmascope.cli.input.GrammarFlags;
import org.rdmascope.cli.input.Input;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.live.DeviceList;
import org.rdmascope.cli.packets.print.PacketPrinter;
import org.rdmascope.cli.packets.print.TreePrinter;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.Options;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.source.live.Devices;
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
            completionCandidates = FieldCandidates.class,
            description = "Only packets that match this display filter.")
    @Nullable
    String filter;

    @Parameters(paramLabel = "FILTER", hidden = true)
    List<String> trailingFilter = new ArrayList<>();

    @Option(names = "-2", description = "Two passes, so that a packet shows what later ones reveal.")
    boolean twoPasses;

    @Option(names = "-l", description = "Write each packet out at once.")
    boolean promptly;

    @Option(names = "--no-setup", description = "Let -w save only the packets that match.")
    boolean withoutSetup;

    @Option(
            names = "--capture-comment",
            paramLabel = "TEXT",
            description = "A comment for the pcapng that -w copies from a file; may be repeated.")
    List<String> comments = new ArrayList<>();

    @Option(
            names = "-G",
            paramLabel = "REPORT",
            arity = "0..1",
            fallbackValue = "fields",
            description = "List fields, protocols or values.")
    @Nullable
    String glossary;

    @Option(
            names = "-o",
            paramLabel = "NAME:VALUE",
            description = "A preference: gui.column.format or infiniband.rroce.port.")
    List<String> preferences = new ArrayList<>();

    /** These ask for what is always so. */
    @Option(
            names = {"-n", "--color", "--no-duplicate-keys"},
            hidden = true)
    boolean accepted;

    @Option(
            names = {"--disable-heuristic", "--enable-heuristic", "--enable-protocol"},
            hidden = true)
    List<String> neverGuessed = new ArrayList<>();

    @Option(
            names = "--disable-protocol",
            paramLabel = "PROTOCOL",
            split = ",",
            description = "Show this protocol, and what it carries, as data.")
    List<String> disabled = new ArrayList<>();

    @Option(names = "--completion", description = "Print the completion script for bash and zsh.")
    boolean completion;

    @Option(
            names = {"-v", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    @Mixin
    PrintFlags print = new PrintFlags();

    @Mixin
    CaptureFlags flags = new CaptureFlags();

    @Mixin
    Input input = new Input();

    @Mixin
    GrammarFlags grammars = new GrammarFlags();

    private final Supplier<String> completionScript;

    /** @param completionScript it names every command, so the caller writes it */
    public PacketsCommand(Supplier<String> completionScript) {
        this.completionScript = completionScript;
    }

    @Override
    public int run(Console console) throws IOException {
        if (glossary != null) {
            console.print(Glossary.report(glossary, grammars.load(console, input)));
        } else if (completion) {
            console.print(completionScript.get());
        } else if (listDevices) {
            console.print(DeviceList.of(Devices.system().list()));
        } else {
            showPackets(console);
        }
        return ExitStatus.OK;
    }

    private void showPackets(Console console) throws IOException {
        requireCapture();
        GrammarFields own = grammars.loadWithRules(console, input);
        placeTrailingWords();
        for (String preference : preferences) {
            TsharkFlags.applyPreference(preference, input.decodeAs, print);
        }
        Options chosen = input.options();
        CaptureFormat savedAs = flags.format();
        String filterText = filterText();
        List<PacketPrinter> printers = print.printers(console, flags.output != null, own);
        boolean prints = !printers.isEmpty() || print.wantsStatistics();
        boolean savesSubset = flags.output != null && !filterText.isBlank();
        refuseConflicts(console, prints, savesSubset);
        flags.endWithReader(console);
        boolean live = flags.hasDevice();
        if (live && captures.isEmpty() && flags.output != null && !prints) {
            flags.saveOnly(console);
            return;
        }
        Path file = Input.onlyFile(captures);
        boolean fromFiles = captures.size() > 1 || (file != null && Files.isRegularFile(file));
        PacketSink sink = new PacketSink(
                Filters.compile(filterText, own),
                printers,
                print.statisticPrinters(own),
                console.out(),
                promptly || (console.isTerminal() && !fromFiles));
        sink.hide(TsharkFlags.disabled(disabled, console, own));
        // A tree marks the fields that break a rule, which only later packets settle. A pipe is not held up for that.
        boolean marksFields = fromFiles && printers.stream().anyMatch(TreePrinter.class::isInstance);
        PassPlan plan = PassPlan.of(
                chosen,
                marksFields ? AnalysisLevel.HINDSIGHT : sink.effort(),
                secondPass(live && !printers.isEmpty()),
                savesSubset && !withoutSetup);
        try (Reading reading = flags.open(console, input, captures, live);
                CaptureWriter writer = live ? null : writer(console, savedAs)) {
            if (writer != null) {
                comments.forEach(writer::addComment);
            }
            PacketRun run = new PacketRun(console, reading, sink, writer);
            if (plan.twoPasses()) {
                run.inTwoPasses(plan.options(), file, plan.keepSetup());
            } else {
                run.inOnePass(plan.options(), !promptly && fromFiles && input.threads() > 1);
            }
        }
    }

    private void requireCapture() {
        if (captures.isEmpty() && !flags.hasDevice()) {
            throw new UsageException(
                    trailingFilter.isEmpty()
                            ? "no capture given; name one with -r, or a device with -i"
                            : "'" + trailingFilter.get(0)
                                    + "' is not a command; to list a capture's packets, name it with -r");
        }
    }

    private void refuseConflicts(Console console, boolean prints, boolean savesSubset) {
        if (flags.savesToStandardOutput() && (prints || console.isTerminal())) {
            throw new UsageException("-w - needs standard output for itself, and not on a terminal");
        }
        if (!comments.isEmpty()
                && (flags.output == null || flags.hasDevice() || flags.format() != CaptureFormat.PCAPNG)) {
            throw new UsageException("--capture-comment needs -r, and -w with pcapng");
        }
        if (flags.hasDevice() && twoPasses) {
            throw new UsageException("a live capture has no second pass; save it with -w, and read that");
        }
        if (flags.hasDevice() && savesSubset) {
            throw new UsageException(
                    "-w saves every packet of a live capture, so it takes -f and not a display filter");
        }
    }

    private PassPlan.SecondPass secondPass(boolean showsLivePackets) {
        if (twoPasses) {
            return PassPlan.SecondPass.ASKED_FOR;
        }
        return promptly || showsLivePackets ? PassPlan.SecondPass.CANNOT_WAIT : PassPlan.SecondPass.IF_NEEDED;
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
}
