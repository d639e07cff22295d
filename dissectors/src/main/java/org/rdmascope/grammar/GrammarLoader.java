package org.rdmascope.grammar;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.rdmascope.grammar.compile.GrammarCache;
import org.rdmascope.grammar.compile.KaitaiCompiler;
import org.rdmascope.grammar.compile.Sources;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.wire.gen.Fields;

/** Loads the grammars that the user named. Nothing else ever loads one, since a grammar is code. */
public final class GrammarLoader {
    private static final Set<String> FILTER_WORDS = Set.of(
            "and",
            "or",
            "xor",
            "not",
            "in",
            "eq",
            "ne",
            "lt",
            "le",
            "gt",
            "ge",
            "any",
            "all",
            "any_eq",
            "all_eq",
            "any_ne",
            "all_ne",
            "contains",
            "matches",
            "bitwise_and",
            "true",
            "false",
            "len",
            "count",
            "lower",
            "upper",
            "string",
            "vals");

    private final KaitaiCompiler compiler;
    private final GrammarCache cache;

    public GrammarLoader(KaitaiCompiler compiler, GrammarCache cache) {
        this.compiler = compiler;
        this.cache = cache;
    }

    /** What the user should know, and that does not stop the run, goes to {@code notices}. */
    public static GrammarLoader standard(Consumer<String> notices) {
        String home = System.getProperty("rdmascope.home");
        return new GrammarLoader(
                new KaitaiCompiler(home == null ? null : Path.of(home)),
                new GrammarCache(GrammarCache.standardFolder(), notices));
    }

    /** The exception's message has the file, the line and the reason. */
    public List<Grammar> load(List<Path> files) throws IOException {
        List<Grammar> grammars = new ArrayList<>();
        int nextId = GrammarFields.FIRST_ID;
        for (Path file : files) {
            Sources sources = Sources.read(file);
            requireFreeId(sources, grammars);
            Grammar grammar = new Grammar(sources, cache.classesOf(sources, compiler), nextId);
            grammars.add(grammar);
            nextId += grammar.fields().size();
        }
        return grammars;
    }

    private static void requireFreeId(Sources sources, List<Grammar> earlier) throws IOException {
        String id = sources.id();
        String owner = Fields.ALL.stream()
                        .anyMatch(
                                field -> field.name().equals(id) || field.name().startsWith(id + "."))
                ? "a built-in protocol"
                : FILTER_WORDS.contains(id)
                        ? "a word of the filter language"
                        : earlier.stream().anyMatch(grammar -> grammar.id().equals(id))
                                ? "the id of an earlier --grammar"
                                : null;
        if (owner != null) {
            throw sources.root()
                    .get("meta")
                    .get("id")
                    .error(id + " is " + owner + ", so choose another id, such as my_" + id);
        }
    }
}
