package org.rdmascope.output.check;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.source.Frame;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;

/** Offers each frame to the expectations about packets. */
public final class PacketExpectations implements PacketListener {
    private record Entry(Filter filter, Expectation expectation) {}

    private final List<Entry> entries = new ArrayList<>();
    private final DissectedFrame current = new DissectedFrame();

    PacketExpectations() {}

    void add(Filter filter, Expectation expectation) {
        entries.add(new Entry(filter, expectation));
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    /** Whether a filter reads what only later frames reveal, so that the frames must come from {@link #replay}. */
    public boolean needsHindsight() {
        return entries.stream()
                .anyMatch(entry -> AnalysisLevel.of(entry.filter().fields()) == AnalysisLevel.HINDSIGHT);
    }

    @Override
    public void packet(Frame frame, Dissection dissection) {
        offer(current.advance(frame, dissection));
    }

    public void replay(PacketStore store) throws IOException {
        StoreReader reader = store.reader();
        for (long number = 1; number <= store.count(); number++) {
            offer(reader.read(number));
        }
    }

    private void offer(DissectedFrame packet) {
        for (Entry entry : entries) {
            entry.expectation().offer(entry.filter().test(packet), () -> words(packet));
        }
    }

    private static String words(DissectedFrame packet) {
        return "frame " + packet.frame().number + ", " + text("_ws.col.Source", packet) + " -> "
                + text("_ws.col.Destination", packet) + ": " + text("_ws.col.Info", packet);
    }

    private static String text(String field, DissectedFrame packet) {
        return FieldReader.of(FieldNames.get(field)).text(packet);
    }
}
