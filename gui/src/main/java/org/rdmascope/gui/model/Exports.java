package org.rdmascope.gui.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.browse.PacketRows;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.browse.RowSelection;
import org.rdmascope.output.report.HtmlReport;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;
import org.rdmascope.store.Subset;
import org.rdmascope.store.WholeFile;
import org.rdmascope.text.Words;

/** Saves packets, tables and the report in the background. A file is replaced only once its successor is whole. */
public final class Exports {
    public enum Scope {
        ALL,
        DISPLAYED,
        MARKED
    }

    private final Reading reading;
    private final PacketList list;
    private final Background background;
    private final Lane lane;
    private volatile double progress;
    private long savedFrames;

    Exports(Reading reading, PacketList list, Background background) {
        this.reading = reading;
        this.list = list;
        this.background = background;
        lane = new Lane(background, "Saving").measuredBy(() -> progress);
    }

    public boolean isBusy() {
        return lane.isBusy();
    }

    /** Whether closing would lose packets. */
    public boolean hasUnsavedPackets() {
        return reading.origin.files().isEmpty() && reading.capture.store().count() > savedFrames;
    }

    /** Ends a live capture, and saves it once its last packet has been read. */
    public void stopAndSave(Path file, Runnable then) {
        reading.stop();
        progress = -1;
        lane.run(
                () -> {
                    reading.awaitEnd();
                    return true;
                },
                ended -> savePackets(file, Scope.ALL, false, then));
    }

    /** As pcap if the name ends so, and else as pcapng. {@code then} runs after success. */
    public void savePackets(Path file, Scope scope, boolean keepSetup, Runnable then) {
        PacketStore store = reading.capture.store();
        BitSet marked = list.marks.copy();
        Predicate<DissectedFrame> wanted = scope == Scope.MARKED
                ? packet -> marked.get((int) packet.frame().number)
                : list.displayed().compile();
        OptionalLong drops = reading.drops();
        long count = store.count();
        save(
                file,
                out -> {
                    try (CaptureWriter writer = CaptureWriter.to(
                            out, suffix(file).equals("pcap") ? CaptureFormat.PCAP : CaptureFormat.PCAPNG)) {
                        drops.ifPresent(writer::setDrops);
                        if (scope == Scope.ALL) {
                            copy(store, count, writer);
                            return Words.count(count, "packet");
                        }
                        Subset.Saved saved = Subset.save(
                                store,
                                packet -> {
                                    progress = (double) packet.frame().number / (double) count;
                                    return wanted.test(packet);
                                },
                                keepSetup,
                                writer);
                        return Words.count(saved.chosen(), "packet")
                                + (saved.setup() == 0
                                        ? ""
                                        : ", and " + saved.setup() + " more that they need to be decoded,");
                    }
                },
                () -> {
                    savedFrames = scope == Scope.ALL ? count : savedFrames;
                    then.run();
                });
    }

    private void copy(PacketStore store, long count, CaptureWriter writer) throws IOException {
        StoreReader reader = store.reader();
        for (long frame = 1; frame <= count; frame++) {
            Interrupts.check();
            progress = (double) frame / (double) count;
            writer.write(reader.frame(frame));
        }
    }

    /** The rows that the table shows, in its order and in the format that the name's suffix says. */
    public void exportTable(Path file, ResultTable table) {
        RowQuery query = table.query.get();
        saveText(file, out -> {
            try (RowSelection rows = RowSelection.of(table.log, query, reading.capture.scratch())) {
                return Words.count(rows.export(format(file), out), "row");
            }
        });
    }

    /** The displayed packets, with the list's columns. */
    public void exportPacketList(Path file) {
        PacketStore store = reading.capture.store();
        PacketRows rows = new PacketRows(store, list.style.get());
        Filter filter = list.displayed().compile();
        saveText(file, out -> {
            List<Column<PacketRow>> columns = rows.table().columns();
            RowWriter writer = RowWriter.open(columns, format(file), out);
            StoreReader reader = store.reader();
            long written = 0;
            for (long frame = 1, before = 0, count = store.count(); frame <= count; frame++) {
                Interrupts.check();
                progress = (double) frame / (double) count;
                if (filter.test(reader.read(frame))) {
                    writer.row(RowWriter.cells(columns, rows.row(frame, before == 0 ? frame : before)));
                    before = frame;
                    written++;
                }
            }
            writer.flush();
            return Words.count(written, "row");
        });
    }

    /** Only once the analysis has finished. */
    public void exportReport(Path file) {
        Report report = Objects.requireNonNull(reading.capture.report());
        saveText(file, out -> {
            out.write(HtmlReport.of(report, reading.capture.store()));
            return "the report";
        });
    }

    private static RowWriter.Format format(Path file) {
        return switch (suffix(file)) {
            case "json", "jsonl" -> RowWriter.Format.JSON;
            case "txt" -> RowWriter.Format.TABLE;
            default -> RowWriter.Format.CSV;
        };
    }

    private static String suffix(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** Returns what it wrote, in words. */
    private interface Content<T> {
        String writeTo(T out) throws IOException;
    }

    private void saveText(Path file, Content<Writer> content) {
        save(
                file,
                bytes -> {
                    try (Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8))) {
                        return content.writeTo(out);
                    }
                },
                () -> {});
    }

    private void save(Path file, Content<OutputStream> content, Runnable then) {
        if (lane.isBusy()) {
            background.report(
                    new Problem("Another file is still being saved", "Wait for it, or cancel it in the status bar."));
            return;
        }
        progress = -1;
        lane.run(
                () -> {
                    for (Path input : reading.origin.files()) {
                        if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
                            throw new IOException("will not write " + file + ": it is the capture being read");
                        }
                    }
                    StringBuilder what = new StringBuilder();
                    WholeFile.write(file, out -> what.append(content.writeTo(out)));
                    return what.toString();
                },
                what -> {
                    background.notice.set("Saved " + what + " to " + file);
                    then.run();
                });
    }

    void close() {
        lane.stop();
    }
}
