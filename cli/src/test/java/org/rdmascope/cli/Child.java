package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.rdmascope.testing.Samples;

/** A command line in a process of its own, for tests of signals, streaming and privileges. */
final class Child implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 60;

    private final Process process;
    private final Path out;
    private final Path err;

    /** @param prefix a program that runs the rest of the command, such as {@code env}; or empty */
    Child(Path folder, List<String> prefix, List<String> properties, Object... arguments) throws IOException {
        this(Main.class, folder, prefix, properties, arguments);
    }

    Child(Class<?> main, Path folder, List<String> prefix, List<String> properties, Object... arguments)
            throws IOException {
        List<String> words = new ArrayList<>(prefix);
        words.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path")));
        words.addAll(properties);
        words.add(main.getName());
        Stream.of(arguments).map(String::valueOf).forEach(words::add);
        out = Files.createTempFile(folder, "child", ".out");
        err = Files.createTempFile(folder, "child", ".err");
        process = new ProcessBuilder(words)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
    }

    /** Runs a script in the folder, with a command {@code rdmascope}. A pipeline fails if any part of it does. */
    static Run inShell(Path folder, String script) throws IOException {
        Samples.needProgram("bash");
        String whole = "cd \"$0\"; java=(\"$@\"); rdmascope() { \"${java[@]}\" \"$@\"; }; " + script;
        List<String> shell = List.of("bash", "-o", "pipefail", "-c", whole, folder.toString());
        try (Child child = new Child(folder, shell, List.of())) {
            return child.end();
        }
    }

    /** Leaves standard input open. */
    Child feed(byte[] bytes) throws IOException {
        process.getOutputStream().write(bytes);
        process.getOutputStream().flush();
        return this;
    }

    Child awaitCapturing() {
        return await(run -> run.err().contains("capturing on"));
    }

    /** Waits for something that must come about while the process runs. */
    Child await(Predicate<Run> condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!condition.test(soFar())) {
            assertThat(!hasExited(20) && System.nanoTime() - deadline < 0)
                    .as("still running after %s", soFar())
                    .isTrue();
        }
        return this;
    }

    /** The first 15 letters of their names. */
    Set<String> realTimeThreads() {
        Set<String> names = new HashSet<>();
        for (File task : new File("/proc/" + process.pid() + "/task").listFiles()) {
            try {
                String stat = Files.readString(task.toPath().resolve("stat"));
                int nameEnd = stat.lastIndexOf(')');
                if (!stat.substring(nameEnd).split(" ", -1)[39].equals("0")) {
                    names.add(stat.substring(stat.indexOf('(') + 1, nameEnd));
                }
            } catch (IOException e) {
                // That thread has ended.
            }
        }
        return names;
    }

    void send(String signal) throws IOException {
        Namespaces.run("sh", "-c", "kill -" + signal + " " + process.pid());
    }

    /** Sends it, and waits for the end. */
    Run signal(String name) throws IOException {
        send(name);
        return end();
    }

    Run end() {
        assertThat(hasExited(TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS)))
                .as("ended after %s", soFar())
                .isTrue();
        return soFar(process.exitValue());
    }

    private boolean hasExited(long millis) {
        try {
            return process.waitFor(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    Run soFar() {
        return soFar(-1);
    }

    private Run soFar(int status) {
        try {
            return new Run(
                    status, new String(Files.readAllBytes(out), UTF_8), new String(Files.readAllBytes(err), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
