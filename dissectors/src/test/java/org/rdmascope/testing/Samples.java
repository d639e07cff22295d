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
        Path compressed = ROOT.resolve("sample-captures").resolve(name + ".pcap.zst");
        return Files.exists(compressed) ? compressed : compressed.resolveSibling(name + ".pcap");
    }

    /** A recording of the Linux stack with a known fault. */
    public static Path incident(String name) {
        return ROOT.resolve("testing/captures/incidents").resolve(name + ".pcap.zst");
    }

    /** Those that are not compressed. */
    public static List<Path> all() {
        return endingIn(".pcap");
    }

    public static List<Path> compressed() {
        return endingIn(".pcap.zst");
    }

    private static List<Path> endingIn(String suffix) {
        try (Stream<Path> files = Files.list(ROOT.resolve("sample-captures"))) {
            return files.filter(file -> file.toString().endsWith(suffix))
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

    /** A file of the folder that may be kept beside the checkout. The test skips without the folder, in CI too, and fails without the file. */
    public static Path shared(String path) {
        Path folder = ROOT.resolve("../shared").normalize();
        skipUnless(Files.isDirectory(folder), "the capture collection is not in " + folder.toAbsolutePath());
        return folder.resolve(path);
    }

    public static void needProgram(String name) {
        need(
                Stream.of(System.getenv("PATH").split(":", -1))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, name))),
                name + " is not installed");
    }

    /** Skips the test with the reason; fails it in CI and under {@code .ci/run}, which have all that is needed. */
    public static void need(boolean present, String otherwise) {
        if (!present && (System.getenv("CI") != null || System.getenv("RDMASCOPE_NO_SKIPS") != null)) {
            throw new AssertionError(otherwise);
        }
        skipUnless(present, otherwise);
    }

    private static void skipUnless(boolean present, String otherwise) {
        // Maven prints no reasons, and does not even count a test whose arguments could not be made.
        if (!present && TOLD.add(otherwise)) {
            System.err.println("Skipping tests, since " + otherwise);
        }
        assumeTrue(present, otherwise);
    }
}
