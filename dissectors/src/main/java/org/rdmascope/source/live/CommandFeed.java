package org.rdmascope.source.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.Frame;
import org.rdmascope.text.Words;

/** Packets from the standard output of a program that we start. */
final class CommandFeed implements Feed {
    private static final int KEPT_CHARACTERS = 600;
    private static final long EXIT_MILLIS = 500;
    private static final Pattern TCPDUMP_DROPS = Pattern.compile("(\\d{1,18}) packets? dropped by kernel");

    private final String program;
    private final Process process;
    private final StreamFeed output;

    private final Thread listener;
    private volatile String lastWords = "";
    private volatile boolean stopped;

    /** @param adjust as for a {@link StreamFeed} */
    CommandFeed(List<String> arguments, Consumer<Frame> adjust) throws IOException {
        program = arguments.get(0);
        try {
            process = new ProcessBuilder(arguments).start();
        } catch (IOException e) {
            String reason =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            throw new CaptureException("cannot run " + program + ": " + reason.replaceFirst("^error=\\d+, ", ""));
        }
        process.getOutputStream().close();
        output = new StreamFeed("the output of " + program, process::getInputStream, adjust);
        listener = Daemons.start("rdmascope-command-messages", this::keepLastWords);
    }

    private void keepLastWords() {
        char[] chunk = new char[KEPT_CHARACTERS];
        try (Reader messages = new InputStreamReader(process.getErrorStream(), UTF_8)) {
            for (int count = messages.read(chunk); count >= 0; count = messages.read(chunk)) {
                String all = lastWords + new String(chunk, 0, count);
                lastWords = all.substring(Math.max(0, all.length() - KEPT_CHARACTERS));
            }
        } catch (IOException e) {
            // The program has gone.
        }
    }

    @Override
    public void run(Outlet outlet) throws IOException {
        try {
            CaptureException unreadable = null;
            try {
                output.run(outlet);
            } catch (CaptureException e) {
                unreadable = e;
            }
            if (outlet.isComplete()) {
                stop();
            }
            boolean exited = process.waitFor(EXIT_MILLIS, TimeUnit.MILLISECONDS);
            listener.join(EXIT_MILLIS);
            countDrops(outlet);
            boolean failed = exited && process.exitValue() != 0 && !stopped;
            String said = Words.printable(lastWords.strip().replaceAll("\\s+", " "));
            if (failed && (unreadable == null || !said.isEmpty() || !outlet.hasPackets())) {
                throw new CaptureException(program + " ended with status " + process.exitValue()
                        + (said.isEmpty() ? "" : ": " + said)
                        + (said.isEmpty() && unreadable != null ? "; " + unreadable.getMessage() : ""));
            }
            if (unreadable != null) {
                throw unreadable;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stop();
        }
    }

    /** tcpdump also says 0 where it cannot count, as on an RDMA sniffer. */
    private void countDrops(Outlet outlet) {
        Matcher count = TCPDUMP_DROPS.matcher(lastWords);
        if (count.find() && Long.parseLong(count.group(1)) > 0) {
            outlet.setDrops(Long.parseLong(count.group(1)));
        }
    }

    /** Through the handle, which leaves the output open for what the program writes as it ends. */
    @Override
    public void stop() {
        stopped = true;
        output.stop();
        process.descendants().forEach(ProcessHandle::destroy);
        process.toHandle().destroy();
    }

    /** ibdump must have the time to turn the adapter's sniffer off. */
    @Override
    public void abandon() {
        stop();
        try {
            if (!process.waitFor(4 * EXIT_MILLIS, TimeUnit.MILLISECONDS)) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.toHandle().destroyForcibly();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public long quietUntil() {
        return output.quietUntil();
    }
}
