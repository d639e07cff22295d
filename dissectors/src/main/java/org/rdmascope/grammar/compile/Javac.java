package org.rdmascope.grammar.compile;

import io.kaitai.struct.KaitaiStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.rdmascope.grammar.stream.MessageStream;

/** Compiles a grammar's Java with the compiler of the Java that runs us. */
final class Javac {
    private static final Pattern ERROR = Pattern.compile("(\\w+)\\.java:\\d+: error: (.*)\\R(.*)");

    private static final Set<String> OF_JAVA = Set.of(
            "string", "object", "list", "map", "integer", "long", "number", "boolean", "double", "float", "byte",
            "short", "arrays");

    private Javac() {}

    static ToolProvider find() throws IOException {
        return ToolProvider.findFirst("javac")
                .orElseThrow(() -> new IOException("--grammar needs a Java compiler, and "
                        + System.getProperty("java.home") + " has none; set JAVA_HOME to a JDK"));
    }

    /** Returns the classes by their names. */
    static Map<String, byte[]> compile(ToolProvider javac, List<Path> files, Sources sources, Path work)
            throws IOException {
        Path out = Files.createDirectory(work.resolve("classes"));
        List<String> words = new ArrayList<>(List.of(
                "-proc:none",
                "-nowarn",
                "-implicit:none",
                "-encoding",
                "UTF-8",
                "-d",
                out.toString(),
                "-cp",
                placeOf(KaitaiStream.class) + File.pathSeparator + placeOf(MessageStream.class)));
        for (Path file : files) {
            words.add(Files.writeString(file, Probes.insertInto(Repairs.of(Files.readString(file))))
                    .toString());
        }
        StringWriter said = new StringWriter();
        PrintWriter writer = new PrintWriter(said, true);
        if (javac.run(writer, writer, words.toArray(new String[0])) != 0) {
            throw explain(said.toString(), sources);
        }
        Map<String, byte[]> classes = new TreeMap<>();
        try (Stream<Path> made = Files.list(out.resolve(JavaNames.PACKAGE))) {
            for (Path file : made.toList()) {
                classes.put(
                        JavaNames.PACKAGE + "." + file.getFileName().toString().replaceFirst("\\.class$", ""),
                        Files.readAllBytes(file));
            }
        }
        return classes;
    }

    private static Path placeOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Kaitai's compiler lets a few mistakes through. The line is that of a member which the bad Java names. */
    private static IOException explain(String said, Sources sources) {
        Matcher error = ERROR.matcher(said);
        if (!error.find()) {
            return sources.root().error("its Java does not compile: " + said);
        }
        Spec top = sources.files().stream()
                .map(KsyFile::spec)
                .filter(each -> JavaNames.ofType(each).endsWith("." + error.group(1)))
                .findFirst()
                .orElse(sources.root());
        Optional<Spec> clash = top.types()
                .filter(type -> OF_JAVA.contains(
                        type.isTop() ? type.get("meta").get("id").text() : type.key()))
                .findFirst();
        if (clash.isPresent()) {
            return clash.get()
                    .error(
                            "the Java that Kaitai Struct made does not compile, since Java has a class of this name; rename the type");
        }
        Spec place = Pattern.compile("\\w+")
                .matcher(error.group(3))
                .results()
                .flatMap(word -> top.allMembers()
                        .filter(member -> JavaNames.ofMember(
                                        member.has("id") ? member.get("id").text() : member.key())
                                .equals(word.group())))
                .findFirst()
                .orElse(top);
        return place.error("the Java that Kaitai Struct made of this does not compile: " + error.group(2));
    }
}
