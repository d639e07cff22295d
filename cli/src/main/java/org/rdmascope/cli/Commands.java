package org.rdmascope.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that have a name. Without one, the arguments are tshark's. */
final class Commands {
    static final List<String> NAMES =
            List.of("analyze", "connections", "operations", "chains", "io", "findings", "record", "explain", "compare");

    private Commands() {}

    static @Nullable Command named(String name) {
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
