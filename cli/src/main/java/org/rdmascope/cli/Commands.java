package org.rdmascope.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.export.AnnotateCommand;
import org.rdmascope.cli.export.DataCommand;
import org.rdmascope.cli.export.ExportCommand;
import org.rdmascope.cli.export.ShareCommand;
import org.rdmascope.cli.live.HostCommand;
import org.rdmascope.cli.live.RecordCommand;
import org.rdmascope.cli.results.AnalyzeCommand;
import org.rdmascope.cli.results.CheckCommand;
import org.rdmascope.cli.results.CompareCommand;
import org.rdmascope.cli.results.ExplainCommand;
import org.rdmascope.cli.results.FlowsCommand;
import org.rdmascope.cli.results.PathCommand;
import org.rdmascope.cli.results.TableCommand;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.watch.WatchCommand;
import org.rdmascope.output.table.Tables;
import org.rdmascope.text.Words;

/** The commands that have a name. Without one, the arguments are tshark's. */
final class Commands {

    private Commands() {}

    static @Nullable Subcommand named(String name) {
        return switch (name) {
            case "analyze" -> new AnalyzeCommand();
            case "check" -> new CheckCommand();
            case "flows" -> new FlowsCommand();
            case "path" -> new PathCommand();
            case "record" -> new RecordCommand();
            case "watch" -> new WatchCommand();
            case "host" -> new HostCommand();
            case "compare" -> new CompareCommand();
            case "explain" -> new ExplainCommand();
            case "export" -> new ExportCommand();
            case "annotate" -> new AnnotateCommand();
            case "data" -> new DataCommand();
            case "share" -> new ShareCommand();
            default -> Tables.named(name).map(TableCommand::new).orElse(null);
        };
    }

    /** Each with what it does, in the order of the help. */
    static Map<String, String> descriptions() {
        Map<String, String> all = new LinkedHashMap<>();
        all.put("analyze", "What happened, why, and in which frames");
        for (Tables table : Tables.values()) {
            all.put(Words.of(table), table.description());
        }
        all.put("check", "Pass or fail a capture by what a test expects of it");
        all.put("watch", "Run for ever: findings as they happen, metrics, and a capture of each");
        all.put("record", "Wait for a fault, and save the packets around it");
        all.put("host", "This machine's queue pairs, keys and counters, for --host");
        all.put("explain", "What a finding means and what to do about it");
        all.put("compare", "What differs between two captures");
        all.put("export", "Every table as Parquet, for DuckDB, pandas or Spark");
        all.put("annotate", "A pcapng for Wireshark, with the findings as comments");
        all.put("data", "The bytes of a message, a storage command or a connection");
        all.put("share", "A copy without payloads, names or real addresses");
        all.put("gui", "Open the desktop application");
        return all;
    }
}
