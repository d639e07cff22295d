package org.rdmascope.cli.input;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.DecodeAs;
import org.rdmascope.grammar.GrammarLoader;
import org.rdmascope.grammar.Grammars;
import org.rdmascope.packet.dissection.GrammarFields;
import picocli.CommandLine.Option;

/** The user's own grammars, for the commands that read the fields of packets. */
public final class GrammarFlags {
    @Option(names = "--grammar", paramLabel = "FILE.ksy", description = Grammars.HELP)
    List<Path> files = new ArrayList<>();

    /** Compiles them if need be, and returns their fields. */
    public GrammarFields load(Console console, Input input) throws IOException {
        if (files.isEmpty()) {
            return GrammarFields.NONE;
        }
        input.grammars = GrammarLoader.standard(console::complain).load(files);
        return input.options().grammars().fields();
    }

    /** The same, for a run that decodes packets. */
    public GrammarFields loadWithRules(Console console, Input input) throws IOException {
        GrammarFields fields = load(console, input);
        try {
            DecodeAs.requireRules(input.options(), input.grammars);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
        return fields;
    }
}
