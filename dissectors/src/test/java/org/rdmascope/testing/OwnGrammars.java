package org.rdmascope.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.rdmascope.engine.DecodeAs;
import org.rdmascope.engine.Options;
import org.rdmascope.grammar.GrammarLoader;
import org.rdmascope.grammar.compile.GrammarCache;
import org.rdmascope.grammar.compile.KaitaiCompiler;

/** Grammars as a user would load them, each compiled once for all the tests. */
public final class OwnGrammars {
    private OwnGrammars() {}

    /** The file is named from the project's root. */
    public static Options options(String file, String... rules) {
        GrammarCache cache =
                new GrammarCache(Samples.ROOT.toAbsolutePath().resolve("target/grammar-cache"), notice -> {});
        try {
            return DecodeAs.options(
                    List.of(rules),
                    new GrammarLoader(new KaitaiCompiler(Samples.ROOT), cache)
                            .load(List.of(Samples.ROOT.resolve(file))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
