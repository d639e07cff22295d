package org.rdmascope.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rdmascope.testing.Samples;

/** Asks a command line for everything that a script can rely on, and notes each thing in one line. */
final class ReleasedSurface {
    private static final Pattern LISTED = Pattern.compile("(?m)^  ([a-z][a-z0-9-]*) +\\S");
    private static final Pattern FLAGS = Pattern.compile("(?m)^ {2,6}(-[\\w-]+)(?:, (-[\\w-]+))?");

    /** What no help or list names. */
    private static final List<String> UNLISTED = List.of(
            "-n",
            "--color",
            "--no-duplicate-keys",
            "-o tcp.desegment_tcp_streams:TRUE",
            "-o infiniband.rroce.port:4791",
            "--disable-heuristic smcr",
            "-T fields -e _ws.col.No. -e _ws.col.Time -e _ws.col.Length",
            "-T fields -e _ws.col.Source -e _ws.col.Destination -e _ws.col.Protocol -e _ws.col.Info");

    private final Function<List<String>, Run> program;
    private final ObjectMapper json = new ObjectMapper();
    private final SortedSet<String> lines = new TreeSet<>();

    private ReleasedSurface(Function<List<String>, Run> program) {
        this.program = program;
    }

    static SortedSet<String> of(Function<List<String>, Run> program) throws IOException {
        ReleasedSurface surface = new ReleasedSurface(program);
        surface.commands();
        surface.packets();
        for (String table : List.of("connections", "operations", "chains", "io", "findings")) {
            surface.columns(table, sample("rxe-nvme"));
            for (Path sample : Samples.all()) {
                surface.keys(table, surface.run(table, sample.toString(), "--format", "json"));
            }
        }
        surface.columns("compare", sample("rxe-nvme"), sample("rxe-nvme-errors"));
        surface.keys(
                "compare", surface.run("compare", sample("rxe-nvme"), sample("rxe-nvme-errors"), "--format", "json"));
        LISTED.matcher(surface.run("explain").out()).results().forEach(id -> surface.note("finding", id.group(1)));
        return surface.lines;
    }

    private void commands() {
        String help = run("--help").out();
        flags("rdmascope", help);
        String commands = help.substring(help.indexOf("Commands")).split("\n\n", 2)[0];
        LISTED.matcher(commands).results().map(found -> found.group(1)).forEach(command -> {
            // The launcher starts the desktop application, which is another program.
            Run own = command.equals("gui") ? new Run(0, "", "") : run(command, "--help");
            if (own.status() == 0 && !own.out().equals(help)) {
                note("command", command);
                flags(command, own.out());
            }
        });
    }

    private void flags(String command, String help) {
        FLAGS.matcher(help)
                .results()
                .forEach(found -> Stream.of(found.group(1), found.group(2))
                        .filter(Objects::nonNull)
                        .forEach(flag -> note("flag", command, flag)));
    }

    private void packets() {
        for (String line : run("-G", "fields").lines()) {
            String[] parts = line.split("\t", -1);
            note(parts[0].equals("P") ? "protocol" : "field", parts[2]);
        }
        for (String flags : UNLISTED) {
            List<String> words = new ArrayList<>(List.of("-r", sample("rxe-cm-reject")));
            words.addAll(List.of(flags.split(" ", -1)));
            if (program.apply(words).status() == 0) {
                note("accepts", flags);
            }
        }
    }

    private void columns(String command, String... captures) {
        List<String> words = new ArrayList<>(List.of(command, "--format", "csv"));
        words.addAll(List.of(captures));
        String[] names =
                program.apply(words).out().lines().findFirst().orElse("").split(",", -1);
        for (int i = 0; i < names.length; i++) {
            note("csv", command, "%02d".formatted(i + 1), names[i]);
        }
    }

    private void keys(String table, Run rows) throws IOException {
        for (String row : rows.lines()) {
            json.readTree(row).properties().forEach(key -> key(table, key.getKey(), key.getValue()));
        }
    }

    private void key(String table, String path, JsonNode value) {
        note("json", table, path);
        if (!value.isNull()) {
            note("json", table, path, value.getNodeType().name().toLowerCase(Locale.ROOT));
        }
        if (value.isArray()) {
            value.forEach(item -> key(table, path + "[]", item));
        } else {
            value.properties().forEach(key -> key(table, path + "." + key.getKey(), key.getValue()));
        }
    }

    private static String sample(String name) {
        return Samples.named(name).toString();
    }

    private Run run(String... words) {
        return program.apply(List.of(words));
    }

    private void note(String... words) {
        lines.add(String.join(" ", words));
    }
}
