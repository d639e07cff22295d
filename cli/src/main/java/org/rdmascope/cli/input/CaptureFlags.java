package org.rdmascope.cli.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.OutputGuard;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.source.live.Destination;
import org.rdmascope.source.live.Device;
import org.rdmascope.source.live.DeviceSettings;
import org.rdmascope.source.live.Devices;
import org.rdmascope.source.live.Plan;
import org.rdmascope.source.live.Source;
import picocli.CommandLine.Option;

/** tshark's flags for what to capture, when to stop and where to save. */
public final class CaptureFlags {
    private static final int MAX_BUFFER_MIB = 2047;

    @Option(
            names = {"-i", "--interface"},
            paramLabel = "DEVICE",
            description =
                    "Capture on a device that -D lists, or follow -, a named pipe or a growing file. Each -i is a tap of its own.")
    List<String> devices = new ArrayList<>();

    public @Nullable String filter;
    private boolean hasDifferentFilters;

    @Option(
            names = {"-s", "--snapshot-length"},
            paramLabel = "BYTES",
            description = "Keep this much of a packet; 0 is all.")
    @Nullable
    Integer snapLength;

    @Option(
            names = {"-B", "--buffer-size"},
            paramLabel = "MIB",
            description = "The kernel's capture buffer; 64 by default.")
    @Nullable
    Integer bufferSize;

    @Option(
            names = {"-p", "--no-promiscuous-mode"},
            description = "Do not make the interface promiscuous.")
    boolean notPromiscuous;

    @Option(names = "-c", paramLabel = "COUNT", description = "Stop after reading this many packets.")
    long count = Plan.NO_LIMIT;

    @Option(
            names = {"-a", "--autostop"},
            paramLabel = "LIMIT",
            description = "Stop at duration:SECONDS, filesize:KB, packets:N or files:N.")
    List<String> stops = new ArrayList<>();

    @Option(
            names = {"-b", "--ring-buffer"},
            paramLabel = "LIMIT",
            description = "Let -w begin a new file at duration:, interval:, filesize: or packets:, and keep files:N.")
    public List<String> switches = new ArrayList<>();

    @Option(names = "-w", paramLabel = "FILE", description = "Save the packets, with the set-up of their connections.")
    @Nullable
    public Path output;

    @Option(names = "-F", paramLabel = "FORMAT", description = "What -w writes: pcapng or pcap.")
    String container = "pcapng";

    @Option(names = "--host", paramLabel = "FILE", description = HostFiles.HELP)
    List<Path> hostFiles = new ArrayList<>();

    @Option(names = "--no-host", description = "Do not read this machine's queue pairs and counters while capturing.")
    boolean ignoresHost;

    @Option(names = "-f", paramLabel = "FILTER", description = "A capture filter, in tcpdump's syntax.")
    void setFilter(@Nullable String next) {
        hasDifferentFilters |= filter != null && !filter.equals(next);
        filter = next;
    }

    public boolean hasDevice() {
        return !devices.isEmpty();
    }

    /** What is being read, for a title. */
    public String name(List<String> captures) {
        List<String> all = hasDevice() ? devices : captures;
        String name = all.get(0).equals("-")
                ? Input.STANDARD
                : String.valueOf(Path.of(all.get(0)).getFileName());
        return all.size() > 1 ? name + " and " + (all.size() - 1) + " more" : name;
    }

    /** Refuses an output that would destroy an input or a capture. */
    public void guard(Path written, OutputKind kind, List<String> captures) throws IOException {
        OutputGuard.check(written, kind, inputs(captures));
    }

    public List<Path> inputs(List<String> captures) {
        List<Path> files = new ArrayList<>(hostFiles);
        files.addAll(Input.files(hasDevice() ? devices : captures));
        return files;
    }

    /** For a command that prints as it reads: it may end when nobody reads on, unless it has a file to fill too. */
    public void endWithReader(Console console) {
        console.endWithReader(output == null || savesToStandardOutput());
    }

    public CaptureFormat format() {
        return switch (container) {
            case "pcapng" -> CaptureFormat.PCAPNG;
            case "pcap", "nsecpcap", "libpcap", "nseclibpcap" -> CaptureFormat.PCAP;
            default -> throw new UsageException("-F " + container + " is not supported; there are pcapng and pcap");
        };
    }

    public boolean savesToStandardOutput() {
        return output != null && output.toString().equals("-");
    }

    /** For a command that prints an analysis, where {@code -w} saves every packet as it arrives. */
    public Reading openForAnalysis(Console console, Input input, List<String> captures) throws IOException {
        if (savesToStandardOutput()) {
            throw new UsageException("-w - needs standard output for itself");
        }
        if (output != null && !captures.isEmpty() && !isPipe(captures)) {
            throw new UsageException("-w needs -i here; to copy packets from a file, use 'rdmascope -r FILE -w FILE'");
        }
        return open(console, input, captures, true);
    }

    /** Without {@code saving}, {@code -w} is the caller's business. */
    public Reading open(Console console, Input input, List<String> captures, boolean saving) throws IOException {
        check(captures);
        if (hasDevice() || isPipe(captures)) {
            Plan plan = plan(console, captures, saving);
            return LiveReading.start(console, source(console, hasDevice() ? devices : captures), plan);
        }
        if (!stops.isEmpty() || !switches.isEmpty()) {
            throw new UsageException("-a and -b need a live capture; name a device with -i");
        }
        List<CustomBlock> hosts = HostFiles.read(console, hostFiles);
        return Reading.of(hosts, input.open(console, captures, count));
    }

    /** Those of {@code -i} that name a device, and no pipe or file. */
    public List<String> realDevices() {
        return devices.stream()
                .filter(name -> !name.equals("-") && !Source.isPipe(Path.of(name)) && !isFile(name))
                .toList();
    }

    // No device has a slash in its name, and a stray file named like a device must not hide it.
    private static boolean isFile(String name) {
        return name.contains("/") || (name.contains(".") && Files.isRegularFile(Path.of(name)));
    }

    /** Captures on all but these devices, and saves nothing. */
    public Reading openWithout(Collection<String> absent, Console console) throws IOException {
        check(List.of());
        return LiveReading.start(
                console,
                source(
                        console,
                        devices.stream().filter(name -> !absent.contains(name)).toList()),
                plan(console, List.of(), false));
    }

    public int deviceCount() {
        return devices.size();
    }

    /** As {@code -a duration} says. */
    public long longestNanos() {
        return stopLimits().of("duration");
    }

    private Limits stopLimits() {
        return new Limits("-a", stops, List.of("duration", "filesize", "packets", "files"));
    }

    /** Captures into {@code -w}, and analyses nothing. */
    public void saveOnly(Console console) throws IOException {
        check(List.of());
        Plan plan = plan(console, List.of(), true).withoutAnalysis();
        try (LiveReading reading = LiveReading.start(console, source(console, devices), plan)) {
            reading.awaitSaved();
        }
    }

    private static boolean isPipe(List<String> captures) {
        return captures.size() == 1 && (captures.get(0).equals("-") || Source.isPipe(Path.of(captures.get(0))));
    }

    private void check(List<String> captures) throws IOException {
        if (hasDevice() == !captures.isEmpty()) {
            throw new UsageException(
                    hasDevice() ? "name a capture or a device, not both" : "name a capture, or a device with -i");
        }
        if (Set.copyOf(devices).size() < devices.size()) {
            throw new UsageException("-i names the same device twice");
        }
        if (devices.size() > 1 && hasDifferentFilters) {
            throw new UsageException("one -f applies to every -i; give it once");
        }
        if (count <= 0) {
            throw new UsageException("-c needs a count above 0");
        }
        if (!hasDevice()) {
            refuseDeviceSettings();
        }
        OutputGuard.checkStandardOutput(inputs(captures));
    }

    private void refuseDeviceSettings() {
        if (filter != null || snapLength != null || bufferSize != null || notPromiscuous) {
            throw new UsageException("-f, -s, -B and -p need a device; give them to the program that captures");
        }
    }

    private Source source(Console console, List<String> names) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (String name : names) {
            sources.add(source(console, name));
        }
        Source all = Source.together(sources);
        return (ignoresHost ? all.withoutHost() : all).precededBy(HostFiles.read(console, hostFiles));
    }

    private Source source(Console console, String name) throws IOException {
        Source bytes = name.equals("-")
                ? Source.stream(Input.STANDARD, console.in())
                : Source.isPipe(Path.of(name)) ? Source.pipe(Path.of(name)) : null;
        if (bytes != null) {
            refuseDeviceSettings();
            return hasDevice() ? bytes.asLive() : bytes;
        }
        if (isFile(name)) {
            refuseDeviceSettings();
            return Source.growingFile(Path.of(name));
        }
        DeviceSettings settings = settings();
        Device device = Devices.system().find(name);
        if (device.warning() != null && device.access() == Device.Access.NETDEV) {
            console.complain(device.name() + ": " + device.warning());
        }
        if (bufferSize != null && device.access() != Device.Access.NETDEV && device.access() != Device.Access.NONE) {
            console.complain(
                    device.name() + ": -B does nothing here, since the packets do not pass the kernel's buffer");
        }
        return Source.device(device, settings);
    }

    private DeviceSettings settings() {
        DeviceSettings usual = DeviceSettings.DEFAULT;
        if (snapLength != null && snapLength < 0) {
            throw new UsageException("-s needs a length, or 0 for whole packets");
        }
        if (bufferSize != null && (bufferSize < 1 || bufferSize > MAX_BUFFER_MIB)) {
            throw new UsageException("-B needs from 1 to " + MAX_BUFFER_MIB + " MiB");
        }
        return new DeviceSettings(
                filter == null ? usual.filter() : filter,
                snapLength == null || snapLength == 0 ? usual.snapLength() : Math.min(snapLength, usual.snapLength()),
                bufferSize == null ? usual.bufferBytes() : bufferSize << 20,
                !notPromiscuous);
    }

    private Plan plan(Console console, List<String> captures, boolean saving) throws IOException {
        Limits stop = stopLimits();
        Limits next = new Limits("-b", switches, List.of("duration", "interval", "filesize", "packets", "files"));
        Path file = saving ? output : null;
        boolean isRing = !switches.isEmpty() || stop.has("files");
        Destination destination = null;
        if (isRing) {
            if (file == null || savesToStandardOutput()) {
                throw new UsageException("-b and -a files need -i, and -w with the name of a file");
            }
            destination = ring(file, stop, next);
        } else if (file != null && savesToStandardOutput()) {
            destination = new Destination.Piped(console.out(), format());
        } else if (file != null) {
            guard(file, OutputKind.CAPTURE, captures);
            destination = new Destination.OneFile(file, format());
        }
        return new Plan(
                Math.min(count, stop.of("packets")),
                stop.of("duration"),
                isRing ? Plan.NO_LIMIT : stop.of("filesize"),
                Plan.UNLIMITED.spoolBytes(),
                destination);
    }

    /** As in tshark, {@code -a filesize} switches files when there are several. */
    private Destination ring(Path file, Limits stop, Limits next) {
        long bytes = Math.min(next.of("filesize"), stop.of("filesize"));
        if (bytes == Plan.NO_LIMIT && !next.has("packets") && !next.has("duration") && !next.has("interval")) {
            throw new UsageException("say when to begin the next file: -b filesize:, duration:, interval: or packets:");
        }
        return new Destination.Ring(
                file,
                format(),
                bytes,
                next.of("packets"),
                next.of("duration"),
                next.of("interval"),
                next.of("files"),
                stop.of("files"));
    }
}
