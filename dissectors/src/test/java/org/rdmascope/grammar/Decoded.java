package org.rdmascope.grammar;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.packet.fields.DetailTree;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;
import org.rdmascope.testing.Trace;

/** A trace as the desktop application has it: stored, and read back. */
final class Decoded implements AutoCloseable {
    private final PacketStore store;
    private final StoreReader reader;

    Decoded(Trace trace, Options options) throws IOException {
        store = PacketStore.create(options, null);
        Engine engine = new Engine(options, new Bus(), store);
        trace.frames().forEach(engine::accept);
        engine.finish(OptionalLong.empty());
        reader = store.reader();
        if (!values("_ws.dissector_bug").isEmpty()) {
            throw new AssertionError(values("_ws.dissector_bug"));
        }
    }

    /** One text for each frame that has the field. */
    List<String> values(String name) throws IOException {
        FieldReader field = FieldReader.of(Objects.requireNonNull(FieldNames.find(name, store.grammarFields()), name));
        List<String> found = new ArrayList<>();
        for (long frame : frames(name)) {
            found.add(field.text(reader.read(frame)));
        }
        return found;
    }

    List<Long> frames(String filter) throws IOException {
        List<Long> found = new ArrayList<>();
        try {
            Filter compiled = Filter.compile(filter, store.grammarFields());
            for (long frame = 1; frame <= store.count(); frame++) {
                if (compiled.test(reader.read(frame))) {
                    found.add(frame);
                }
            }
        } catch (FilterException e) {
            throw new AssertionError(filter, e);
        }
        return found;
    }

    /** In hex, what the hex pane marks for each line of this field in the first frame that has it. */
    List<String> bytesOf(String name) throws IOException {
        DetailTree tree = DetailTree.of(reader.read(frames(name).get(0)));
        return tree.roots().stream()
                .flatMap(Decoded::lines)
                .filter(line -> line.field() != null && line.field().name().equals(name))
                .map(line -> HexFormat.of()
                        .formatHex(tree.sources().get(line.source()).bytes(), line.firstByte(), line.endByte()))
                .toList();
    }

    /** The lines right below the first of this name. */
    List<String> linesIn(String name) throws IOException {
        return DetailTree.of(reader.read(frames(name).get(0))).roots().stream()
                .flatMap(Decoded::lines)
                .filter(line -> line.field() != null && line.field().name().equals(name))
                .findFirst()
                .orElseThrow()
                .children()
                .stream()
                .map(DetailNode::text)
                .toList();
    }

    private static Stream<DetailNode> lines(DetailNode top) {
        return Stream.concat(Stream.of(top), top.children().stream().flatMap(Decoded::lines));
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
