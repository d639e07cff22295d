package org.rdmascope.source.live;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.file.Captures;

/** Where live packets come from. Nothing is opened before {@link LiveCapture#start}. */
public final class Source {
    static final String IBDUMP = "ibdump";

    private interface Opener {
        Feed open() throws IOException;
    }

    private final String name;
    private final boolean surelyLive;
    private final Opener opener;

    private Source(String name, boolean surelyLive, Opener opener) {
        this.name = name;
        this.surelyLive = surelyLive;
        this.opener = opener;
    }

    public static Source device(Device device, DeviceSettings settings) {
        return new Source(device.name(), true, () -> open(device, settings));
    }

    private static Feed open(Device device, DeviceSettings settings) throws IOException {
        RdmaPort port = device.port();
        if (device.access() == Device.Access.NONE) {
            throw new CaptureException("cannot capture on " + device.name() + ": " + device.warning());
        }
        if (port == null || device.access() == Device.Access.NETDEV) {
            return Libpcap.open(device.netdev(), settings, false);
        }
        if (device.access() == Device.Access.SNIFFER) {
            return Libpcap.open(port.device() + ":" + port.number(), settings, true);
        }
        if (!settings.filter().isBlank()) {
            throw new CaptureException(device.name()
                    + " is captured with ibdump, which takes no capture filter; use a display filter instead");
        }
        return new CommandFeed(
                List.of(IBDUMP, "-d", port.device(), "-i", Integer.toString(port.number()), "-w", "-"),
                settings.snapLength());
    }

    /** A program that writes a capture to its standard output. No shell sees the arguments. */
    public static Source command(List<String> arguments) {
        List<String> words = List.copyOf(arguments);
        return new Source(String.join(" ", words), true, () -> {
            if (words.isEmpty()) {
                throw new CaptureException("the command is empty");
            }
            return new CommandFeed(words, Integer.MAX_VALUE);
        });
    }

    /** A stream, such as standard input, that may carry a live capture or a finished one. */
    public static Source stream(String name, InputStream stream) {
        return new Source(name, false, () -> new StreamFeed(name, () -> stream, Integer.MAX_VALUE));
    }

    /** A named pipe. The capture waits for its writer. */
    public static Source pipe(Path pipe) {
        String name = pipe.toString();
        return new Source(name, false, () -> new StreamFeed(name, () -> Captures.stream(pipe), Integer.MAX_VALUE));
    }

    /** A file from its start, and then as it grows. */
    public static Source growingFile(Path file) {
        return new Source(file.toString(), true, () -> new GrowingFile(file));
    }

    /** Whether the path is a named pipe or the like, which can be read only once and only in order. */
    public static boolean isPipe(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    }

    /** The same source, taken to be live from its first byte; see {@link LiveCapture#isLive}. */
    public Source asLive() {
        return new Source(name, true, opener);
    }

    public String name() {
        return name;
    }

    boolean isSurelyLive() {
        return surelyLive;
    }

    Feed open() throws IOException {
        return opener.open();
    }
}
