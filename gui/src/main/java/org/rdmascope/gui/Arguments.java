package org.rdmascope.gui;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.DecodeAs;
import org.rdmascope.engine.Options;
import org.rdmascope.grammar.Grammar;
import org.rdmascope.grammar.GrammarLoader;
import org.rdmascope.grammar.Grammars;
import org.rdmascope.gui.model.Background;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Origin;
import org.rdmascope.gui.model.Problem;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.live.Device;
import org.rdmascope.source.live.DeviceSettings;
import org.rdmascope.source.live.Devices;
import org.rdmascope.source.live.Source;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code rdmascope gui}. */
@CommandLine.Command(
        name = "rdmascope gui",
        description = "Open the desktop application.",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope gui sample-captures/siw-iser-lio-parallel.pcap",
            "  rdmascope gui -i rxe0 -f 'udp port 4791'",
            "  ssh HOST tcpdump -U -w - | rdmascope gui -"
        })
final class Arguments {
    @Parameters(
            paramLabel = "CAPTURE",
            arity = "0..*",
            description = "A capture file, a named pipe, or - for standard input. Several files are read as one.")
    List<String> captures = new ArrayList<>();

    @Option(names = "-r", paramLabel = "CAPTURE", hidden = true)
    List<String> named = new ArrayList<>();

    @Option(names = "--follow", description = "Go on reading the file as it grows.")
    boolean follow;

    @Option(
            names = "-i",
            paramLabel = "DEVICE",
            description = "Start capturing on this device; 'rdmascope -D' lists them.")
    @Nullable
    String device;

    @Option(names = "-f", paramLabel = "FILTER", description = "The capture filter for -i, in libpcap's syntax.")
    String captureFilter = "";

    @Option(names = "-k", hidden = true, description = "Wireshark needs this to start at once; we always do.")
    boolean startsAtOnce;

    @Option(
            names = "-d",
            paramLabel = "RULE",
            description = "Decode as: udp.port==N,infiniband or rdma.port==N,iser|nvme|rpc|smb-direct|srp|none.")
    List<String> decodeAs = new ArrayList<>();

    @Option(names = "--grammar", paramLabel = "FILE.ksy", description = Grammars.HELP)
    List<Path> grammarFiles = new ArrayList<>();

    @Option(names = "-Y", paramLabel = "FILTER", description = "Start with this display filter.")
    String displayFilter = "";

    @Option(names = "-g", paramLabel = "FRAME", description = "Start at this frame.")
    long frame;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private Optional<Problem> warning = Optional.empty();

    /** Empty for the start page. An {@link IllegalArgumentException} says what is wrong with the usage. */
    Optional<Origin> origin(InputStream standardInput) throws CaptureException {
        List<String> all = Stream.concat(named.stream(), captures.stream()).toList();
        require(device == null || all.isEmpty(), "give either a capture or -i, not both");
        require(
                device != null || captureFilter.isEmpty(),
                "-f is a capture filter and needs -i; a display filter goes with -Y");
        require(!follow || (all.size() == 1 && !all.contains("-")), "--follow needs one file");
        require(all.size() == 1 || !all.contains("-"), "standard input cannot be read together with files");
        if (all.contains("-") || "-".equals(device)) {
            return Optional.of(Origin.standardInput(standardInput));
        }
        if (device != null) {
            Device found = Devices.system().find(device);
            warning =
                    Optional.ofNullable(found.warning()).map(text -> new Problem("About " + found.name(), text + "."));
            return Optional.of(Origin.live(Source.device(found, DeviceSettings.DEFAULT.withFilter(captureFilter))));
        }
        List<Path> files = all.stream().map(Path::of).toList();
        return files.isEmpty()
                ? Optional.empty()
                : Optional.of(follow ? Origin.growing(files.get(0)) : Origin.of(files));
    }

    /** Compiles the grammars if need be. */
    Options options(Consumer<String> notices) throws IOException {
        List<Grammar> grammars = grammarFiles.isEmpty()
                ? List.of()
                : GrammarLoader.standard(notices).load(grammarFiles);
        Options options = DecodeAs.options(decodeAs, grammars);
        DecodeAs.requireRules(options, grammars);
        return options;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    /** Applies what was asked for to the capture that has just been opened. */
    void position(OpenCapture opened, Background background) {
        warning.ifPresent(background::report);
        if (!displayFilter.isEmpty()) {
            opened.touch();
            opened.filter.apply(displayFilter);
        }
        opened.navigation.jumpTo(frame);
    }
}
