package org.rdmascope.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.live.RecordCommand;
import org.rdmascope.cli.results.AnalyzeCommand;
import org.rdmascope.cli.results.CompareCommand;
import org.rdmascope.cli.results.ExplainCommand;
import org.rdmascope.cli.results.TableCommand;
import org.rdmascope.cli.terminal.Subcommand;

/** The commands that have a name. Without one, the arguments are tshark's. */
final class Commands {
    static final List<String> NAMES =
            List.of("analyze", "connections", "operations", "chains", "io", "findings", "record", "explain", "compare");

    private Commands() {}

    static @Nullable Subcommand named(String name) {
        return switch (name) {
            case "connections", "operations", "chains", "io", "findings" -> new TableCommand(name);
            case "analyze" -> new AnalyzeCommand();
            case "record" -> new RecordCommand();
            case "compare" -> new CompareCommand();
            case "explain" -> new ExplainCommand();
            default -> null;
        };
    }
}
