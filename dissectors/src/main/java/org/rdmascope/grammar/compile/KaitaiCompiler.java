package org.rdmascope.grammar.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.text.Words;

/** Kaitai Struct's compiler. It is under the GPL, so it runs as a program of its own and is never shipped. */
public final class KaitaiCompiler {
    /** Its code must fit the runtime library that we ship, and {@link Probes}. */
    static final String VERSION = "0.11";

    private static final String NAME = "kaitai-struct-compiler";
    private static final String ADVICE =
            "Get version " + VERSION + " from https://kaitai.io/#download, and put its bin folder on the PATH";

    private final @Nullable Path home;

    /** @param home where rdmascope is; in a clone, the build has fetched the compiler */
    public KaitaiCompiler(@Nullable Path home) {
        this.home = home;
    }

    /** Without the relative ones, so that nothing is ever taken from the working folder. */
    static List<Path> foldersOf(String variable) {
        return Stream.of(Objects.requireNonNullElse(System.getenv(variable), "").split(File.pathSeparator, -1))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .toList();
    }

    private List<String> command(Path work) throws IOException {
        Path fetched = home == null ? null : home.resolve("ksy/target/compiler.classpath");
        if (fetched != null && Files.exists(fetched)) {
            return List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    Files.readString(fetched).strip(),
                    "io.kaitai.struct.JavaMain");
        }
        Path program = foldersOf("PATH").stream()
                .map(folder -> folder.resolve(NAME))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(
                        () -> new IOException("--grammar needs " + NAME + ", which is not on the PATH. " + ADVICE));
        String version = run(List.of(program.toString(), "--version"), work).strip();
        if (!version.matches(NAME + " " + Pattern.quote(VERSION) + "(\\D.*)?")) {
            throw new IOException(program + " says that it is '" + Words.printable(version) + "'. " + ADVICE);
        }
        return List.of(program.toString());
    }

    /** Returns the Java files, which it has written under {@code work}. */
    List<Path> translate(Sources sources, Path work) throws IOException {
        // It gets copies, so that an edit in the meantime cannot put other code under this content's key.
        Path copies = work.resolve("ksy");
        for (KsyFile file : sources.files()) {
            Path copy = Sources.copyOf(file.path(), copies);
            Files.createDirectories(copy.getParent());
            Files.writeString(copy, file.text());
        }
        Path java = work.resolve("java");
        List<String> words = new ArrayList<>(command(work));
        words.addAll(List.of(
                "-t",
                "java",
                "--no-auto-read",
                "--read-pos",
                "--ksc-json-output",
                "--java-package",
                JavaNames.PACKAGE,
                "--outdir",
                java.toString()));
        sources.roots()
                .forEach(root -> words.addAll(
                        List.of("--import-path", Sources.copyOf(root, copies).toString())));
        words.add(Sources.copyOf(sources.files().get(0).path(), copies).toString());
        throwFirstError(run(words, work), sources, copies);
        try (Stream<Path> files = Files.list(java.resolve(JavaNames.PACKAGE))) {
            return files.sorted().toList();
        }
    }

    private static String run(List<String> words, Path work) throws IOException {
        Path complaints = work.resolve("stderr");
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(work.toFile()).redirectError(complaints.toFile());
        // These are meant for the analysis, and may log to standard output or leave too little memory.
        builder.environment()
                .keySet()
                .removeAll(Set.of("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        try (InputStream out = process.getInputStream()) {
            process.getOutputStream().close();
            String said = new String(out.readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0 && !said.startsWith("{")) {
                String first = (new String(Files.readAllBytes(complaints), UTF_8) + said)
                        .lines()
                        .findFirst()
                        .orElse("it gave no reason");
                throw new IOException(NAME + " failed: " + Words.printable(first));
            }
            return said;
        } finally {
            process.destroy();
        }
    }

    private static void throwFirstError(String report, Sources sources, Path copies) throws IOException {
        try (JsonParser json = new JsonFactory().createParser(report)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.START_ARRAY
                        && "errors".equals(json.currentName())
                        && json.nextToken() == JsonToken.START_OBJECT) {
                    throw errorAt(json, sources, copies);
                }
            }
        }
    }

    private static IOException errorAt(JsonParser json, Sources sources, Path copies) throws IOException {
        Map<String, String> facts = new HashMap<>();
        List<String> steps = new ArrayList<>();
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String name = json.currentName();
            if (json.nextToken() == JsonToken.START_ARRAY) {
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    steps.add(json.getText());
                }
            } else {
                facts.put(name, json.getText());
            }
        }
        // It names an imported file by its path, or by the words of the import.
        Path named = Path.of(facts.getOrDefault("file", "").replaceFirst("(\\.ksy)?$", ".ksy"))
                .normalize();
        KsyFile file = sources.files().stream()
                .filter(each -> Sources.copyOf(each.path(), copies).endsWith(named))
                .findFirst()
                .or(() -> sources.files().stream()
                        .filter(each -> each.path().endsWith(named.getFileName()))
                        .findFirst())
                .orElse(sources.files().get(0));
        String line = facts.get("line");
        return file.error(
                line != null ? Integer.parseInt(line) : file.lineOf(steps),
                facts.getOrDefault("message", "it does not compile"));
    }
}
