package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.rdmascope.testing.Samples;

/** Two network namespaces of the test's own, joined by a veth that carries nothing but what is replayed. */
final class Namespaces implements AutoCloseable {
    static final String DEVICE = "tap";

    private final String sender = "rdmascope-" + UUID.randomUUID();
    private final String receiver = "rdmascope-" + UUID.randomUUID();

    Namespaces() throws IOException {
        Samples.needProgram("ip");
        Samples.needProgram("tcpreplay");
        Samples.need(System.getProperty("user.name").equals("root"), "network namespaces need root");
        Samples.need(attempt("ip", "netns", "add", sender).status() == 0, "network namespaces are not allowed here");
        run("ip", "netns", "add", receiver);
        addLink(DEVICE);
    }

    /** A veth whose ends both have this name. */
    void addLink(String name) throws IOException {
        run(
                "ip", "-n", sender, "link", "add", name, "mtu", "65535", "type", "veth", "peer", "name", name, "mtu",
                "65535", "netns", receiver);
        for (String end : List.of(sender, receiver)) {
            // With no address of its own, the kernel has nothing to announce.
            run("ip", "-n", end, "link", "set", name, "addrgenmode", "none");
            run("ip", "-n", end, "link", "set", name, "up");
        }
    }

    /** What to put before a command that is to run where the packets arrive. */
    List<String> inReceiver(String... more) {
        return Stream.concat(Stream.of("ip", "netns", "exec", receiver), Stream.of(more))
                .toList();
    }

    void replay(Path capture, String... pace) throws IOException {
        replayOn(DEVICE, capture, pace);
    }

    void replayOn(String link, Path capture, String... pace) throws IOException {
        List<String> words = new ArrayList<>(List.of("ip", "netns", "exec", sender, "tcpreplay", "-q", "-i", link));
        words.addAll(pace.length == 0 ? List.of("--pps=2000") : List.of(pace));
        words.add(capture.toString());
        run(words.toArray(String[]::new));
    }

    /** At the other end, as when a cable is pulled. */
    void setLink(boolean isUp) throws IOException {
        run("ip", "-n", sender, "link", "set", DEVICE, isUp ? "up" : "down");
    }

    void removeDevice() throws IOException {
        run("ip", "-n", receiver, "link", "delete", DEVICE);
    }

    /** Whether the sender's end has a link, which the kernel may take a second to notice. */
    boolean isUp() {
        try {
            return run("ip", "-n", sender, "link", "show", DEVICE).contains("state UP");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String describeDevice() throws IOException {
        return run("ip", "-n", receiver, "-d", "link", "show", DEVICE);
    }

    static String run(String... words) throws IOException {
        Run run = attempt(words);
        assertThat(run.status()).as("%s: %s", List.of(words), run.out()).isZero();
        return run.out();
    }

    private static Run attempt(String... words) throws IOException {
        Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.onExit().join().exitValue(), output, "");
    }

    @Override
    public void close() throws IOException {
        attempt("ip", "netns", "delete", sender);
        attempt("ip", "netns", "delete", receiver);
    }
}
