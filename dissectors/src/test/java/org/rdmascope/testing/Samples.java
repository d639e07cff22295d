package org.rdmascope.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Where the tests find their captures and tools. */
public final class Samples {
    public static final Path ROOT = Path.of(System.getProperty("rdmascope.root", ".."));
    private static final Set<String> TOLD = ConcurrentHashMap.newKeySet();

    private Samples() {}

    /** A capture of the project's own, by its name without the suffix. */
    public static Path named(String name) {
        return ROOT.resolve("sample-captures").resolve(name + ".pcap");
    }

    /** A recording of the Linux stack with a known fault. */
    public static Path incident(String name) {
        return ROOT.resolve("testing/captures/incidents").resolve(name + ".pcap.zst");
    }

    public static List<Path> all() {
        try (Stream<Path> files = Files.list(ROOT.resolve("sample-captures"))) {
            return files.filter(file -> file.toString().endsWith(".pcap"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A file of the larger collection of captures, such as {@code lab/rxe-rping.pcap}. */
    public static Path external(String path) {
        return shared("captures/" + path);
    }

    /** A file of the folder that may be kept beside the checkout. A test {@linkplain #need needs} only the folder. */
    public static Path shared(String path) {
        Path folder = ROOT.resolve("../shared").normalize();
        need(Files.isDirectory(folder), "the capture collection is not in " + folder.toAbsolutePath());
        return folder.resolve(path);
    }

    public static void needProgram(String name) {
        need(
                Stream.of(System.getenv("PATH").split(":", -1))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, name))),
                name + " is not installed");
    }

    /** Skips the test with the reason; in CI, which has all that is needed, fails it. */
    public static void need(boolean present, String otherwise) {
        if (!present && System.getenv("CI") != null) {
            throw new AssertionError(otherwise);
        }
        // Maven prints no reasons, and does not even count a test whose arguments could not be made.
        if (!present && TOLD.add(otherwise)) {
            System.err.println("Skipping tests, since " + otherwise);
        }
        assumeTrue(present, otherwise);
    }
}
