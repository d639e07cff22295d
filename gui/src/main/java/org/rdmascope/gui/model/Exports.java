package org.rdmascope.gui.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.browse.PacketRows;
import org.rdmascope.browse.PacketSort;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.browse.RowSelection;
import org.rdmascope.output.compare.ComparedCaptures;
import org.rdmascope.output.compare.ComparisonTable;
import org.rdmascope.output.compare.Difference;
import org.rdmascope.output.report.HtmlComparison;
import org.rdmascope.output.report.HtmlReport;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.share.Secret;
import org.rdmascope.output.share.ShareSummary;
import org.rdmascope.output.share.SharedCopy;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.source.file.CommentedFile;
import org.rdmascope.source.file.OutputGuard;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;
import org.rdmascope.store.Subset;
import org.rdmascope.store.WholeFile;
import org.rdmascope.text.Version;
import org.rdmascope.text.Words;

/** Saves packets, tables and the report in the background. A file is replaced only once its successor is whole. */
public final class Exports {
    public enum Scope {
        ALL,
        DISPLAYED,
        MARKED,
        SELECTED
    }

    private final Reading reading;
    private final PacketList list;
    private final Comments comments;
    private final Background background;
    private final Lane lane;
    private volatile double progress;
    private long savedFrames;

    Exports(Reading reading, PacketList list, Comments comments, Background background) {
        this.comments = comments;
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
        return reading.origin.files().isEmpty()
                && !reading.origin.isRecorded()
                && reading.capture.store().count() > savedFrames;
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
        Lane.Work<Predicate<DissectedFrame>> choice = choice(scope);
        int edits = comments.edits.get();
        boolean plain = isPcap(file);
        AtomicLong leftOut = new AtomicLong();
        OptionalLong drops = reading.drops();
        long count = store.count();
        save(
                file,
                OutputKind.CAPTURE,
                out -> {
                    try (CaptureWriter writer =
                            CaptureWriter.to(out, plain ? CaptureFormat.PCAP : CaptureFormat.PCAPNG)) {
                        drops.ifPresent(writer::setDrops);
                        if (scope == Scope.ALL) {
                            leftOut.set(copy(store, count, writer));
                            return Words.count(count, "packet");
                        }
                        Predicate<DissectedFrame> wanted = choice.run();
                        Subset.Saved saved = Subset.save(
                                store,
                                packet -> {
                                    progress = (double) packet.frame().number / (double) count;
                                    boolean chosen = wanted.test(packet);
                                    leftOut.addAndGet(
                                            chosen ? packet.frame().comments.size() : 0);
                                    return chosen;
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
                    if (plain && leftOut.get() > 0) {
                        background.report(new Problem(
                                "The file has no comments",
                                "pcap cannot hold comments, so " + file.getFileName() + " lacks "
                                        + Words.count(leftOut.get(), "comment") + ". Save as pcapng to keep them."));
                    } else {
                        if (scope == Scope.ALL) {
                            comments.savedAt(edits);
                        }
                        then.run();
                    }
                });
    }

    /** Whether the open file itself can take the comments. */
    public boolean canSaveInPlace() {
        return reading.commented != null;
    }

    /** Changes nothing else in the file. {@code then} runs after success. */
    public void saveInPlace(Runnable then) {
        CommentedFile file = Objects.requireNonNull(reading.commented);
        PacketStore store = reading.capture.store();
        int edits = comments.edits.get();
        Map<Long, List<String>> edited = store.editedComments();
        start(
                () -> {
                    // The interfaces of one file may have been merged by their clocks, which gives the list another
                    // order.
                    Map<Long, List<String>> byPlace = new HashMap<>();
                    StoreReader frames = store.reader();
                    if (edited.keySet().stream().anyMatch(frame -> frame > store.count())) {
                        reading.awaitEnd();
                    }
                    for (Map.Entry<Long, List<String>> edit : edited.entrySet()) {
                        if (edit.getKey() <= store.count()) {
                            byPlace.put(frames.frame(edit.getKey()).numberInFile, edit.getValue());
                        }
                    }
                    file.save(byPlace, number -> progress = Math.min(1, (double) number / (double) store.count()));
                    return byPlace.size();
                },
                count -> {
                    comments.savedAt(edits);
                    background.notice.set(
                            "Saved the comments of " + Words.count(count, "packet") + " to " + file.path());
                    then.run();
                });
    }

    private static boolean isPcap(Path file) {
        return suffix(file).equals("pcap");
    }

    private Lane.Work<Predicate<DissectedFrame>> choice(Scope scope) {
        BitSet marked = list.marks.copy();
        Lane.Work<BitSet> frames = scope == Scope.SELECTED ? list.selectedFrames() : () -> marked;
        Displayed displayed = list.displayed.get();
        return () -> {
            if (scope == Scope.DISPLAYED) {
                return displayed.test();
            }
            BitSet chosen = frames.run();
            return packet -> chosen.get((int) packet.frame().number);
        };
    }

    /** Returns how many comments the frames have. */
    private long copy(PacketStore store, long count, CaptureWriter writer) throws IOException {
        StoreReader reader = store.reader();
        long remarks = 0;
        for (long number = 1; number <= count; number++) {
            Interrupts.check();
            progress = (double) number / (double) count;
            Frame frame = reader.frame(number);
            remarks += frame.comments.size()
                    + (number == 1 ? frame.origin.captureComments().size() : 0);
            writer.write(frame);
        }
        return remarks;
    }

    /** The rows that the table shows, in its order and in the format that the name's suffix says. */
    public <R> void exportTable(Path file, ResultTable<R> table) {
        RowQuery<R> query = table.query.get();
        save(file, OutputKind.TEXT_OR_TABLE, out -> {
            try (RowSelection<R> rows = table.select(query)) {
                return Words.count(rows.export(format(file), out), "row");
            }
        });
    }

    /** The displayed packets, with the list's columns and in its order. */
    public void exportPacketList(Path file) {
        PacketRows rows = new PacketRows(reading.capture.store(), list.style.get());
        Displayed shown = list.displayed.get();
        PacketSort sort = list.sort.get();
        save(file, OutputKind.PACKET_FIELDS, out -> {
            List<Column<PacketRow>> columns = rows.table().columns();
            RowWriter<PacketRow> writer = RowWriter.open(columns, format(file), out);
            try (Displayed frames = again(shown, sort, rows.style())) {
                long size = frames.size();
                for (long position = 0; position < size; position++) {
                    Interrupts.check();
                    progress = (double) position / (double) size;
                    writer.row(rows.row(frames.frame(position), frames.beforePosition(position)));
                }
                writer.flush();
                return Words.count(size, "row");
            }
        });
    }

    /** The same list, whole and in files of its own, so that the user can go on filtering meanwhile. */
    private Displayed again(Displayed shown, PacketSort sort, PacketRows.Style style) throws IOException {
        Displayed copy = Displayed.of(shown.store(), shown.filter(), shown.within(), reading.capture.scratch());
        try {
            if (copy.selection() != null) {
                copy.selection().scan();
            }
            return sort.equals(PacketSort.NONE)
                    ? copy
                    : copy.in(sort.order(
                            copy.store(),
                            copy::captured,
                            copy.size(),
                            style.time(),
                            reading.capture.scratch(),
                            done -> {}));
        } catch (IOException e) {
            copy.close();
            throw e;
        }
    }

    /** Only once the analysis has finished. */
    public void exportReport(Path file) {
        Report report = Objects.requireNonNull(reading.capture.report());
        save(file, OutputKind.TEXT_OR_TABLE, out -> {
            out.write(HtmlReport.of(report, reading.capture.store(), Version.of(Exports.class))
                    .getBytes(UTF_8));
            return "the report";
        });
    }

    /** The whole comparison as a page if the name ends in {@code .html}, and else these rows as a table. */
    public void exportComparison(Path file, Path good, ComparedCaptures compared, List<Difference> rows) {
        save(file, OutputKind.TEXT_OR_TABLE, out -> {
            OutputGuard.check(file, OutputKind.TEXT_OR_TABLE, List.of(good));
            if (suffix(file).equals("html")) {
                out.write(HtmlComparison.of(
                                new HtmlComparison.Capture(compared.goodName(), compared.good()),
                                new HtmlComparison.Capture(compared.badName(), compared.bad()),
                                false,
                                Version.of(Exports.class))
                        .getBytes(UTF_8));
                return "the comparison";
            }
            List<Column<Difference>> columns = RowWriter.columns(ComparisonTable.TABLE, format(file));
            RowWriter<Difference> writer = RowWriter.open(columns, format(file), out);
            for (Difference row : rows) {
                writer.row(row);
            }
            writer.flush();
            return Words.count(rows.size(), "row");
        });
    }

    /** A copy without payloads, names or real addresses. Only once the reading has ended. */
    public void share(Path file, Consumer<ShareSummary> done) {
        OptionalLong drops = reading.drops();
        run(
                file,
                OutputKind.SHARED_CAPTURE,
                () -> SharedCopy.save(
                        reading.capture.store(),
                        reading.options,
                        drops,
                        Secret.random(),
                        file,
                        part -> progress = part),
                done);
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
    private interface Content {
        String writeTo(OutputStream out) throws IOException;
    }

    private void save(Path file, OutputKind kind, Content content) {
        save(file, kind, content, () -> {});
    }

    private void save(Path file, OutputKind kind, Content content, Runnable then) {
        run(
                file,
                kind,
                () -> {
                    StringBuilder what = new StringBuilder();
                    WholeFile.write(file, kind, out -> what.append(content.writeTo(out)));
                    return what.toString();
                },
                what -> {
                    background.notice.set("Saved " + what + " to " + file);
                    then.run();
                });
    }

    <T> void run(Path file, OutputKind kind, Lane.Work<T> writing, Consumer<T> done) {
        start(
                () -> {
                    OutputGuard.check(file, kind, reading.origin.files());
                    return writing.run();
                },
                done);
    }

    private <T> void start(Lane.Work<T> writing, Consumer<T> done) {
        if (lane.isBusy()) {
            background.report(
                    new Problem("Another file is still being saved", "Wait for it, or cancel it in the status bar."));
            return;
        }
        progress = -1;
        lane.run(writing, done);
    }

    void close() {
        lane.stop();
    }
}
