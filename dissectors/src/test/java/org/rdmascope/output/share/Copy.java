package org.rdmascope.output.share;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.store.PacketStore;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Trace;

/** A trace's copy for sharing. */
record Copy(Trace original, Trace shared, ShareSummary summary) {
    static Copy of(Trace trace) throws IOException {
        Path file = Files.createTempFile("rdmascope-share", ".pcapng");
        try (PacketStore store = stored(trace)) {
            ShareSummary summary = SharedCopy.save(
                    store,
                    Options.DEFAULT,
                    OptionalLong.empty(),
                    new Secret(new byte[Secret.MIN_BYTES]),
                    file,
                    done -> {});
            return new Copy(trace, Trace.of(file), summary);
        } finally {
            Files.delete(file);
        }
    }

    static PacketStore stored(Trace trace) throws IOException {
        PacketStore store = PacketStore.create(Options.DEFAULT, null);
        Engine engine = new Engine(Options.DEFAULT, new Bus(), store);
        trace.frames().forEach(engine::accept);
        engine.finish(OptionalLong.empty());
        return store;
    }

    /** The places where marks of the original are in the copy. */
    List<String> survivors() {
        List<String> survivors = new ArrayList<>();
        int number = 0;
        for (Frame frame : shared.frames()) {
            number = frame.comments.isEmpty()
                    ? number + 1
                    : Integer.parseInt(frame.comments.get(0).replaceAll("\\D", ""));
            survivors.addAll(Marks.common(original.frames().get(number - 1), frame));
        }
        return survivors;
    }

    /** A field's values in the frames of the copy that have it. */
    List<String> shown(String field) throws IOException {
        List<String> values = new ArrayList<>();
        try (PacketStore store = stored(shared)) {
            for (long number = 1; number <= store.count(); number++) {
                DissectedFrame packet = store.reader().read(number);
                values.add(Frames.field(packet, field));
            }
        }
        values.removeIf(String::isEmpty);
        return values;
    }
}
