package org.rdmascope.cli.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.input.ReadingCommand;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.output.table.Tables;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.file.OutputKind;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Every table in one pass. */
@CommandLine.Command(
        description = "Write every table as DIR/TABLE.parquet. docs/export.md has queries.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope export capture.pcap -o tables",
            "  ssh node7 cat run.pcap | rdmascope export - -o tables/node7 --name node7"
        })
public final class ExportCommand extends ReadingCommand {

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder; it is made if it is missing.")
    Path folder = Path.of("");

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "What the column 'capture' holds; by default the capture as it is named here.")
    @Nullable
    String name;

    private final List<ParquetTable<?>> tables = new ArrayList<>();
    private long frames;

    @Override
    public int run(Console console) throws IOException {
        Options options = input.options();
        for (Tables table : Tables.values()) {
            flags.guard(ParquetTable.pathOf(table.table(), folder), OutputKind.TEXT_OR_TABLE, captures);
        }
        try (Reading reading = open(console)) {
            Bus results = new Bus().on(CaptureResult.class, capture -> frames = capture.frames());
            openTables(results);
            try {
                reading.run(new Engine(options, results, null), now -> {});
            } catch (IOException damage) {
                if (frames > 0) {
                    publish(console);
                }
                throw damage;
            }
            publish(console);
        } finally {
            for (ParquetTable<?> table : tables) {
                table.close();
            }
        }
        return ExitStatus.OK;
    }

    private void openTables(Bus results) throws IOException {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw FileErrors.cannotWrite(folder, Files.exists(folder) ? new IOException("it is not a folder") : e);
        }
        for (Tables table : Tables.values()) {
            tables.add(new ParquetTable<>(table.table(), captureName(), folder, results, input.threads()));
        }
    }

    /** With its folder, since the captures of two hosts often have one name. */
    private String captureName() {
        if (name != null) {
            return name;
        }
        return captures.isEmpty() || captures.contains("-") ? flags.name(captures) : Collections.min(captures);
    }

    /** No file replaces an older one until all are whole, so that the folder never holds tables of two captures. */
    private void publish(Console console) throws IOException {
        for (ParquetTable<?> table : tables) {
            table.complete();
        }
        StringBuilder lines = new StringBuilder();
        for (ParquetTable<?> table : tables) {
            lines.append(table.publish()).append('\n');
        }
        console.print(lines.toString());
    }
}
