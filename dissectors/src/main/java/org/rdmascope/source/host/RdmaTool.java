package org.rdmascope.source.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CaptureException;

/** Runs iproute2's {@code rdma -j}. It only ever shows; nothing on the host is changed. */
public final class RdmaTool {
    private static final int MAX_OUTPUT = 64 << 20;
    private static final int MAX_COMPLAINT = 200;

    /** Distributions put it where an ordinary user's PATH does not look. */
    private static final List<String> SYSTEM_FOLDERS = List.of("/usr/sbin", "/sbin");

    private final @Nullable Path program;
    private final Duration patience;
    private volatile @Nullable Process running;
    private volatile boolean cancelled;

    /** @param program null if it is not installed */
    public RdmaTool(@Nullable Path program, Duration patience) {
        this.program = program;
        this.patience = patience;
    }

    public static @Nullable Path find(List<String> path) {
        return Stream.concat(path.stream(), SYSTEM_FOLDERS.stream())
                .map(folder -> Path.of(folder, "rdma").toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElse(null);
    }

    /** The objects that it prints, however its version nests them in lists. */
    <T> List<T> rows(Class<T> type, String... arguments) throws CaptureException {
        // A process's name is any bytes, cut at 15, and must not spoil the rest.
        String json = UTF_8.decode(ByteBuffer.wrap(run(arguments))).toString();
        List<T> rows = new ArrayList<>();
        try (JsonParser parser = HostJson.MAPPER.createParser(json)) {
            parser.enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS.mappedFeature());
            parser.enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER.mappedFeature());
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    rows.add(HostJson.MAPPER.readValue(parser, type));
                }
            }
        } catch (IOException e) {
            throw new CaptureException("what 'rdma -j " + String.join(" ", arguments) + "' printed cannot be read");
        }
        return rows;
    }

    private byte[] run(String... arguments) throws CaptureException {
        if (program == null) {
            throw new CaptureException("the program rdma is not installed; it comes with iproute2");
        }
        List<String> words = new ArrayList<>(List.of(program.toString(), "-j"));
        words.addAll(List.of(arguments));
        try {
            Process process = new ProcessBuilder(words).start();
            running = process;
            try (var output = process.getInputStream();
                    var complaints = process.getErrorStream()) {
                process.getOutputStream().close();
                var unused = process.onExit()
                        .orTimeout(cancelled ? 0 : patience.toMillis(), TimeUnit.MILLISECONDS)
                        .whenComplete((ended, late) -> cancelIf(late != null));
                byte[] json = output.readNBytes(MAX_OUTPUT);
                if (json.length == MAX_OUTPUT) {
                    throw new CaptureException("rdma printed more than " + (MAX_OUTPUT >> 20) + " MiB");
                }
                String said = new String(complaints.readNBytes(MAX_COMPLAINT), UTF_8).strip();
                if (process.onExit().join().exitValue() != 0) {
                    throw new CaptureException("rdma failed" + (said.isEmpty() ? "" : ": " + said));
                }
                return json;
            } finally {
                kill(process);
            }
        } catch (IOException e) {
            throw cancelled
                    ? new CaptureException("rdma did not answer in time")
                    : e instanceof CaptureException own ? own : new CaptureException("rdma cannot be run");
        }
    }

    private void cancelIf(boolean isLate) {
        if (isLate) {
            cancel();
        }
    }

    /** Ends the run under way, from another thread. Every later one fails at once. */
    public void cancel() {
        cancelled = true;
        Process process = running;
        if (process != null) {
            kill(process);
        }
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.toHandle().destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
