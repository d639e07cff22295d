package org.rdmascope.store;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.source.Excerpt;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.wire.gen.Fields;

/** Saves some of a store's frames so that they decode the same way when opened again. */
public final class Subset {
    /** {@code setup} counts frames that were not chosen, but that set up the connection of one that was, begin its message or acknowledge its command. */
    public record Saved(long chosen, long setup) {}

    private Subset() {}

    /**
     * Writes the frames in their order, and leaves the writer open. Interrupting the thread stops it.
     *
     * @param wanted asked once about each frame, in order
     */
    public static Saved save(PacketStore store, Predicate<DissectedFrame> wanted, boolean keepSetup, CaptureWriter out)
            throws IOException {
        if (store.count() >= Integer.MAX_VALUE) {
            throw new IOException("cannot choose among more than " + Integer.MAX_VALUE + " frames");
        }
        int count = (int) store.count();
        StoreReader reader = store.reader();
        FieldReader connection = FieldReader.of(Fields.RDMA_CONNECTION);
        FieldReader setup = FieldReader.of(Fields.RDMA_SETUP);
        FieldReader command = FieldReader.of(Fields.RDMA_IO_ID);
        // Only the acknowledgments of a command's messages tell the path's time from the hosts'.
        List<FieldReader> answers =
                List.of(FieldReader.of(Fields.RDMA_RESPONSE_IN), FieldReader.of(Fields.RDMA_ACKNOWLEDGED_IN));
        int chosen = 0;
        BitSet frames = new BitSet();
        BitSet setups = new BitSet();
        BitSet connections = new BitSet();
        BitSet thinned = new BitSet();
        int[] lastFrames = new int[64];
        for (int number = 1; number <= count; number++) {
            Interrupts.check();
            DissectedFrame packet = reader.read(number);
            Values ids = connection.read(packet);
            int id = ids.count() == 0 ? 0 : (int) ids.number(0);
            lastFrames = id < lastFrames.length ? lastFrames : Arrays.copyOf(lastFrames, 2 * id);
            lastFrames[id] = number;
            if (wanted.test(packet)) {
                chosen++;
                frames.set(number);
                if (keepSetup) {
                    addEarlierParts(packet, frames);
                    if (command.read(packet).count() > 0) {
                        answers.forEach(answer -> addNamed(answer.read(packet), frames));
                    }
                }
                connections.set(id);
            } else if (keepSetup && setup.read(packet).count() > 0) {
                setups.set(number);
            } else {
                thinned.set(id);
            }
        }
        for (int number = setups.nextSetBit(0); number >= 0; number = setups.nextSetBit(number + 1)) {
            Values ids = connection.read(reader.read(number));
            if (ids.count() > 0 && connections.get((int) ids.number(0))) {
                frames.set(number);
            }
        }
        if (frames.cardinality() < count) {
            out.addComment(Excerpt.FILTERED);
        }
        FieldReader waits = FieldReader.of(Fields.RDMA_IO_WAITS);
        BitSet cutShort = lastOfTheirConnections(reader, frames, lastFrames);
        for (int number = frames.nextSetBit(0); number >= 0; number = frames.nextSetBit(number + 1)) {
            Interrupts.check();
            Set<String> comments = new LinkedHashSet<>();
            Frame frame = reader.frame(number);
            if (keepSetup && !thinned.isEmpty()) {
                DissectedFrame packet = reader.read(number);
                Values ids = connection.read(packet);
                Values told = waits.read(packet);
                for (int i = 0; i < told.count() && ids.count() > 0 && thinned.get((int) ids.number(0)); i++) {
                    comments.add(Excerpt.WAITS
                            + new String(told.array(i), told.offset(i), told.length(i), StandardCharsets.UTF_8));
                }
            }
            if (cutShort.get(number)) {
                comments.add(Excerpt.GOES_ON);
            }
            if (!frame.comments.containsAll(comments)) {
                frame = frame.copy();
                frame.comments.forEach(comments::remove);
                frame.comments = Stream.concat(frame.comments.stream(), comments.stream())
                        .toList();
            }
            out.write(frame);
        }
        return new Saved(chosen, frames.cardinality() - chosen);
    }

    /** Of the saved frames, the last of each connection that has later ones. {@code lastFrames} is by connection. */
    private static BitSet lastOfTheirConnections(StoreReader reader, BitSet saved, int[] lastFrames)
            throws IOException {
        FieldReader connection = FieldReader.of(Fields.RDMA_CONNECTION);
        BitSet met = new BitSet();
        BitSet last = new BitSet();
        for (int number = saved.length() - 1; number > 0; number = saved.previousSetBit(number - 1)) {
            Interrupts.check();
            Values ids = connection.read(reader.read(number));
            if (ids.count() > 0 && !met.get((int) ids.number(0))) {
                met.set((int) ids.number(0));
                last.set(number, lastFrames[(int) ids.number(0)] > number);
            }
        }
        return last;
    }

    private static void addNamed(Values numbers, BitSet frames) {
        for (int i = 0; i < numbers.count(); i++) {
            frames.set((int) numbers.number(i));
        }
    }

    /** The frames that hold the beginning of a message which this one completes. */
    private static void addEarlierParts(DissectedFrame packet, BitSet frames) {
        for (Dissection.Source message : packet.dissection().reassembled()) {
            for (Span span : message.spans()) {
                frames.set((int) span.frame());
            }
        }
    }
}
