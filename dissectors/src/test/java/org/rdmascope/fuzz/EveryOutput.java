package org.rdmascope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.model.Bus;
import org.rdmascope.output.compare.Comparison;
import org.rdmascope.output.compare.Profile;
import org.rdmascope.output.report.ComparisonReport;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.report.TextReport;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.output.table.Table;
import org.rdmascope.output.table.Tables;
import org.rdmascope.source.Frame;

/** Gives the engine's rows to the report and to every table in every format, and fails on a bug that it caught. */
final class EveryOutput {
    final Report report = new Report("capture");
    private final Profile profile = new Profile();
    private final Map<String, ByteArrayOutputStream> texts = new TreeMap<>();
    private final List<RowWriter<?>> writers = new ArrayList<>();

    /** Gives an engine its input, and finishes it. */
    interface Feed {
        void into(Engine engine) throws IOException;
    }

    static EveryOutput of(List<Frame> frames, Options options, PacketListener listener) throws IOException {
        return of(options, listener, engine -> {
            frames.forEach(engine::accept);
            engine.finish(OptionalLong.empty());
        });
    }

    static EveryOutput of(Options options, PacketListener listener, Feed feed) throws IOException {
        EveryOutput output = new EveryOutput();
        Bus results = new Bus();
        output.report.watch(results);
        output.profile.watch(results);
        for (Tables table : Tables.values()) {
            output.print(table.table(), results);
        }
        Engine engine = new Engine(options, results, listener);
        engine.events().on(CaptureEnded.class, ended -> failOnBugs(ended.capture()));
        feed.into(engine);
        return output;
    }

    private <R> void print(Table<R> table, Bus results) {
        for (RowWriter.Format format : RowWriter.Format.values()) {
            List<Column<R>> columns = RowWriter.columns(table, format);
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            texts.put(table.name() + " as " + format, text);
            try {
                RowWriter<R> writer = RowWriter.open(columns, format, text);
                writers.add(writer);
                results.on(table.rowType(), row -> write(writer, row));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static <R> void write(RowWriter<R> writer, R row) {
        try {
            writer.row(row);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void failOnBugs(CaptureFacts capture) {
        if (capture.bugs.any()) {
            // As the top of the stack, the place tells one fault from another for the fuzzer.
            AssertionError bug = new AssertionError(
                    "the engine caught a bug in frame " + capture.bugs.first() + ": " + capture.firstBug);
            bug.setStackTrace(new StackTraceElement[] {
                new StackTraceElement(capture.firstBug.replaceFirst(".* at ", ""), "", "", 0)
            });
            throw bug;
        }
    }

    /** The tables by name and format, the report, and the comparison with itself. */
    Map<String, String> texts() throws IOException {
        for (RowWriter<?> writer : writers) {
            writer.flush();
        }
        Map<String, String> all = new TreeMap<>();
        texts.forEach((name, text) -> all.put(name, text.toString(UTF_8)));
        all.put("report", TextReport.brief(report, false));
        all.put("details", TextReport.detailed(report, false));
        all.put("comparison", ComparisonReport.of("good", "bad", Comparison.of(profile, profile), true, false));
        return all;
    }
}
