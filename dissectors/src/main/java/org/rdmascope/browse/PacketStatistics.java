package org.rdmascope.browse;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.rdmascope.output.report.Line;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.report.ReportLines;
import org.rdmascope.output.stats.Conversations;
import org.rdmascope.output.stats.Endpoints;
import org.rdmascope.output.stats.ProtocolHierarchy;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.source.Frame;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;
import org.rdmascope.text.Words;

/** Counts that take a pass over all stored packets. Interrupting the thread stops one. */
public final class PacketStatistics {
    /** One protocol under its parents, whose number is its depth. */
    public record Layer(int depth, String protocol, long frames, long bytes) {}

    private final PacketStore store;
    private final DoubleConsumer progress;

    public PacketStatistics(PacketStore store, DoubleConsumer progress) {
        this.store = store;
        this.progress = progress;
    }

    private void scan(Extent frames, Consumer<DissectedFrame> visitor) throws IOException {
        StoreReader reader = store.reader();
        long first = Math.max(1, frames.first());
        long last = Math.min(store.count(), frames.last());
        for (long number = first; number <= last; number++) {
            Interrupts.check();
            progress.accept((double) (number - first) / (double) (last - first + 1));
            visitor.accept(reader.read(number));
        }
    }

    public List<Layer> hierarchy(Extent frames, Filter filter) throws IOException {
        ProtocolHierarchy hierarchy = new ProtocolHierarchy();
        scan(frames, packet -> {
            if (filter.test(packet)) {
                hierarchy.add(packet);
            }
        });
        List<Layer> layers = new ArrayList<>();
        flatten(hierarchy.roots(), 0, layers);
        return layers;
    }

    private static void flatten(Collection<ProtocolHierarchy.Node> nodes, int depth, List<Layer> into) {
        for (ProtocolHierarchy.Node node : nodes) {
            into.add(new Layer(depth, node.protocol(), node.frames(), node.bytes()));
            flatten(node.children(), depth + 1, into);
        }
    }

    /** Only the kinds that the capture has. */
    public Map<Conversations.Kind, List<Endpoints.Row>> endpoints(Extent frames, Filter filter) throws IOException {
        Map<Conversations.Kind, Endpoints> counts = new EnumMap<>(Conversations.Kind.class);
        Stream.of(Conversations.Kind.values()).forEach(kind -> counts.put(kind, new Endpoints(kind)));
        scan(frames, packet -> {
            if (filter.test(packet)) {
                counts.values().forEach(count -> count.add(packet));
            }
        });
        Map<Conversations.Kind, List<Endpoints.Row>> rows = new EnumMap<>(Conversations.Kind.class);
        counts.forEach((kind, count) -> rows.put(kind, count.rows()));
        rows.values().removeIf(List::isEmpty);
        return rows;
    }

    /** What the file says of itself, and what the analysis says of it once it has finished. */
    public static List<Line> properties(IndexedCapture capture, List<Path> files) throws IOException {
        List<Line> lines = new ArrayList<>();
        files.forEach(file -> lines.add(new Line(
                "File",
                file.toAbsolutePath().normalize() + " ("
                        + Words.size(file.toFile().length()) + ")")));
        PacketStore store = capture.store();
        if (store.count() > 0) {
            Frame first = store.reader().frame(1).copy();
            lines.add(new Line(
                    "First packet", Instant.ofEpochSecond(0, first.time).toString()));
            lines.add(new Line(
                    "Last packet",
                    Instant.ofEpochSecond(0, store.reader().frame(store.count()).time)
                            .toString()));
            if (first.origin.interfaceName() != null) {
                lines.add(new Line("Interface", first.origin.interfaceName()));
            }
            first.origin.captureComments().forEach(comment -> lines.add(new Line("Comment", comment)));
        }
        Report report = capture.report();
        lines.add(new Line("Packets", report == null ? store.count() + " so far" : ReportLines.size(report)));
        if (report != null) {
            lines.add(new Line("Connections", ReportLines.connections(report)));
            lines.add(new Line("Completeness", ReportLines.completeness(report)));
        }
        return lines;
    }
}
