package org.rdmascope.output.data;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.rdmascope.model.Address;
import org.rdmascope.packet.fields.HexLines;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.file.OutputFile;
import org.rdmascope.source.file.OutputGuard;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.text.Words;

/** The three ways to put data out. Each tells of what the capture lacks, and none fills a hole. */
public abstract sealed class DataOutput implements DataReader.Receiver {
    private final Consumer<String> lacks;

    private DataOutput(Consumer<String> lacks) {
        this.lacks = lacks;
    }

    /** The bytes themselves, up to the first that is missing. */
    public static DataOutput raw(OutputStream out, Consumer<String> lacks) {
        return new Raw(out, lacks);
    }

    public static DataOutput hex(OutputStream out, Consumer<String> lacks) {
        return new Dump(out, lacks);
    }

    /** A file for each message, or for each part of one that has holes. The folder is made if need be. */
    public static DataOutput files(Path folder, List<Path> inputs, Consumer<String> lacks) {
        return new Folder(folder, inputs, lacks);
    }

    abstract void write(Extract extract) throws IOException;

    @Override
    public final void extract(Extract extract) throws IOException {
        if (!extract.isWhole()) {
            lacks.accept(extract.lackInWords());
        }
        write(extract);
    }

    @Override
    public void gap(Address sender, long frame) throws IOException {
        lacks.accept(gapInWords(sender, frame));
    }

    public static String gapInWords(Address sender, long frame) {
        return "the capture lacks some of what " + sender + " sent before frame " + frame;
    }

    private static void copy(Extract extract, Content.Range range, OutputStream out) throws IOException {
        try (InputStream in = extract.content().open(range)) {
            in.transferTo(out);
        }
    }

    private static final class Raw extends DataOutput {
        private final OutputStream out;

        Raw(OutputStream out, Consumer<String> lacks) {
            super(lacks);
            this.out = out;
        }

        @Override
        void write(Extract extract) throws IOException {
            copy(extract, extract.unbroken(), out);
        }
    }

    private static final class Dump extends DataOutput {
        private static final int DIGITS = 8;

        private final OutputStream out;
        private final TextBuffer text = new TextBuffer();
        private final byte[] chunk = new byte[1024 * HexLines.PER_LINE];

        Dump(OutputStream out, Consumer<String> lacks) {
            super(lacks);
            this.out = out;
        }

        @Override
        void write(Extract extract) throws IOException {
            text.append("# " + Words.printable(extract.title()) + "\n")
                    .append(
                            extract.lacksStart()
                                    ? "# its start is missing, so offsets count from the first byte that is not\n"
                                    : "");
            long at = 0;
            for (Content.Range run : extract.runs()) {
                hole(at, run.from());
                try (InputStream in = extract.content().open(run)) {
                    for (at = run.from(); at < run.to(); ) {
                        int count = in.readNBytes(chunk, 0, chunk.length);
                        HexLines.append(chunk, 0, count, at, DIGITS, text);
                        text.drainTo(out);
                        at += count;
                    }
                }
            }
            hole(at, extract.length());
            text.append(extract.lacksEnd() ? "# its end is missing\n\n" : "\n").drainTo(out);
        }

        private void hole(long from, long to) {
            if (from < to) {
                text.append("# missing: " + new Content.Range(from, to) + "\n");
            }
        }

        @Override
        public void gap(Address sender, long frame) throws IOException {
            super.gap(sender, frame);
            text.append("# " + gapInWords(sender, frame) + "\n\n").drainTo(out);
        }
    }

    private static final class Folder extends DataOutput {
        private final Path folder;
        private final List<Path> inputs;
        private long count;

        Folder(Path folder, List<Path> inputs, Consumer<String> lacks) {
            super(lacks);
            this.folder = folder;
            this.inputs = inputs;
        }

        @Override
        void write(Extract extract) throws IOException {
            // A command's name may come from a packet.
            String name = String.format(
                            Locale.ROOT,
                            "%06d-frame-%d-%s-%s",
                            ++count,
                            extract.frame(),
                            extract.from(),
                            extract.what())
                    .replaceAll("[^A-Za-z0-9.-]+", "_");
            if (extract.isWhole()) {
                save(extract, extract.unbroken(), name + ".bin");
                return;
            }
            for (Content.Range run : extract.runs()) {
                save(
                        extract,
                        run,
                        name + ".part-at-" + (extract.lacksStart() ? "unknown-plus-" : "") + run.from() + ".bin");
            }
        }

        private void save(Extract extract, Content.Range range, String name) throws IOException {
            Path file = folder.resolve(name);
            OutputGuard.check(file, OutputKind.PACKET_FIELDS, inputs);
            try {
                Files.createDirectories(folder);
                try (OutputFile output = OutputFile.whole(file, OutputKind.PACKET_FIELDS)) {
                    copy(extract, range, output.stream());
                    output.finish();
                }
            } catch (IOException e) {
                throw FileErrors.cannotWrite(file, e);
            }
        }
    }
}
