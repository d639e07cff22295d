package org.rdmascope.output.share;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.DoubleConsumer;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.output.annotate.Annotations;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Excerpt;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.Origin;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.Scratch;
import org.rdmascope.store.StoreReader;
import org.rdmascope.store.TemporaryCapture;
import org.rdmascope.taps.CaptureSet;

/**
 * Writes the copy of a stored capture that is safe to share. It starts from zeros and adds what is listed, so a byte that
 * no decoder explains cannot reach it. Interrupting the thread stops it.
 */
public final class SharedCopy {
    private final StoreReader reader;
    private final long count;
    private final Replacements replacements;
    private final Relevance relevance = new Relevance();
    private final Map<Integer, Origin> origins = new HashMap<>();
    private final DoubleConsumer progress;

    private SharedCopy(PacketStore store, Secret secret, DoubleConsumer progress) {
        reader = store.reader();
        count = store.count();
        replacements = new Replacements(secret);
        this.progress = progress;
    }

    /**
     * Writes pcap if the file's name ends so, and else pcapng. An older file stays until the copy is whole.
     *
     * @param options those that the store was filled with, which must have had tracking on
     * @param drops what the capturing program counted, if it says
     * @param progress is told the share of the work that is done, from 0 to 1
     */
    public static ShareSummary save(
            PacketStore store, Options options, OptionalLong drops, Secret secret, Path file, DoubleConsumer progress)
            throws IOException {
        try (CaptureWriter out = CaptureWriter.createWhole(
                file, file.toString().endsWith(".pcap") ? CaptureFormat.PCAP : CaptureFormat.PCAPNG)) {
            ShareSummary summary = new SharedCopy(store, secret, progress).copy(store, options, drops, out);
            out.publish();
            return summary;
        }
    }

    /** The same as pcapng, with findings as comments. They come from the finished copy, so they can tell nothing that it does not. */
    public static ShareSummary saveAnnotated(
            PacketStore store, Options options, OptionalLong drops, Secret secret, Path file, DoubleConsumer progress)
            throws IOException {
        try (TemporaryCapture plain = Scratch.standard().capture();
                Annotations annotations = new Annotations()) {
            ShareSummary summary;
            try (CaptureWriter out = CaptureWriter.to(plain.out(), CaptureFormat.PCAPNG)) {
                summary = new SharedCopy(store, secret, progress).copy(store, options, drops, out);
            }
            try (FrameSource source = CaptureSet.alone(plain.named(""), options.otherRocePorts())) {
                new Engine(options, annotations.results(), null).run(source);
            }
            annotations.save(plain.named(""), file, OutputKind.SHARED_CAPTURE);
            return summary;
        }
    }

    private ShareSummary copy(PacketStore store, Options options, OptionalLong drops, CaptureWriter out)
            throws IOException {
        try (Drafts drafts = new Drafts(store)) {
            drops.ifPresent(out::setDrops);
            return write(drafts, draft(drafts), options, drops, out);
        }
    }

    /** Returns how many headers were left blank. */
    private long draft(Drafts drafts) throws IOException {
        Redactor redactor = new Redactor(KeepList.standard(), replacements, drafts);
        boolean hasMpaChecksums = false;
        for (long number = 1; number <= count; number++) {
            DissectedFrame packet = read(number);
            progress.accept(0.5 * (double) number / (double) count);
            relevance.learn(packet);
            redactor.add(packet);
            hasMpaChecksums = hasMpaChecksums || MpaChecksums.areIn(packet.dissection());
        }
        for (long number = 1; hasMpaChecksums && number <= count; number++) {
            MpaChecksums.seal(read(number), drafts);
        }
        Repeats repeats = new Repeats(drafts);
        for (long number = 1; number <= count; number++) {
            repeats.add(read(number));
        }
        return redactor.blanked();
    }

    private ShareSummary write(Drafts drafts, long blanked, Options options, OptionalLong drops, CaptureWriter out)
            throws IOException {
        Checksums checksums = new Checksums();

        Outline before = new Outline(options);
        Outline after = new Outline(options);
        Frame copy = new Frame();
        long written = 0;
        long previous = 0;
        long bytes = 0;
        long zeroed = 0;
        for (long number = 1; number <= count; number++) {
            DissectedFrame packet = read(number);
            progress.accept(0.5 + 0.5 * (double) number / (double) count);
            Frame original = packet.frame();
            copy.point(original);
            copy.origin = anonymous(original);
            before.add(copy);
            if (relevance.isRelevant(packet)) {
                copy.bytes = drafts.read(number);
                copy.offset = 0;

                checksums.seal(packet, copy.bytes);
                copy.number = ++written;
                copy.comments = comments(original, number == previous + 1);
                out.write(copy);
                after.add(copy);
                previous = number;
                bytes += copy.captured;
                zeroed += zeroed(original, copy.bytes);
            }
        }
        before.finish(drops);
        after.finish(drops);
        return new ShareSummary(
                written, count - written, bytes, zeroed, blanked, replacements.kinds(), after.differencesFrom(before));
    }

    private DissectedFrame read(long number) throws IOException {
        Interrupts.check();
        return reader.read(number);
    }

    /** Only our own fixed words. */
    private static List<String> comments(Frame original, boolean followsTheLast) {
        List<String> comments = new ArrayList<>(0);
        if (!followsTheLast) {
            comments.add("Frame " + original.number + " of the original");
        }
        if (original.comments.contains(Excerpt.GOES_ON)) {
            comments.add(Excerpt.GOES_ON);
        }
        return List.copyOf(comments);
    }

    /** An interface keeps its number and its speed. */
    private Origin anonymous(Frame frame) {
        Origin origin = new Origin(
                "",
                frame.interfaceId,
                null,
                null,
                frame.origin.bitsPerSecond(),
                List.of(),
                Excerpt.commentsOf(frame.origin));
        // The analysis takes a new object for a new point of capture.
        return origins.merge(frame.interfaceId, origin, (known, next) -> known.equals(next) ? known : next);
    }

    private static int zeroed(Frame original, byte[] copy) {
        int zeroed = 0;
        for (int at = 0; at < copy.length; at++) {
            zeroed += copy[at] == 0 && original.bytes[original.offset + at] != 0 ? 1 : 0;
        }
        return zeroed;
    }
}
