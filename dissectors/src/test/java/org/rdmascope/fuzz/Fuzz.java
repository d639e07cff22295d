package org.rdmascope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** What Jazzer calls. It finds these methods by name, so the tests do not depend on it. */
public final class Fuzz {
    private static FuzzTarget target;

    private Fuzz() {}

    /** {@code Fuzz TARGET FOLDER} writes the target's seeds, and a dictionary beside the folder. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[1]));
        List<byte[]> seeds = FuzzTarget.named(arguments[0]).seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(folder.resolve("seed-" + i), seeds.get(i));
        }
        List<String> words = arguments[0].equals("filter") ? FilterTarget.words() : List.of(Records.SEPARATOR);
        Files.write(
                Path.of(folder + ".dict"),
                words.stream()
                        .map(word -> '"' + HexFormat.of().withPrefix("\\x").formatHex(word.getBytes(UTF_8)) + '"')
                        .toList());
    }

    public static void fuzzerInitialize(String[] arguments) throws IOException {
        target = FuzzTarget.named(arguments[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        target.run(input);
    }
}
