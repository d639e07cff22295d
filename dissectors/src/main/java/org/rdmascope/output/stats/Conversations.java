package org.rdmascope.output.stats;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.ValueFormat;
import org.rdmascope.packet.fields.Values;

/** Counts the traffic between each two addresses, or each two ports. */
public final class Conversations {
    public static final int MAX_CONVERSATIONS = 250_000;

    public enum Kind {
        ETH("Ethernet"),
        IP("IPv4"),
        IPV6("IPv6"),
        TCP("TCP"),
        UDP("UDP"),
        INFINIBAND("InfiniBand");

        private final String title;

        Kind(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }

        public boolean hasPorts() {
            return this == TCP || this == UDP;
        }
    }

    /** One direction's traffic. */
    public static final class Flow {
        public long frames;
        public long bytes;
    }

    /** {@code first} sent the first frame. Times are nanoseconds from the capture's first frame. */
    public static final class Row {
        public final String first;
        public final String second;
        public final Flow forward = new Flow();
        public final Flow backward = new Flow();
        public long start = Long.MAX_VALUE;
        public long end = Long.MIN_VALUE;

        private Row(String first, String second) {
            this.first = first;
            this.second = second;
        }

        public long frames() {
            return forward.frames + backward.frames;
        }
    }

    private record End(
            FieldReader address,
            FieldReader otherAddress,
            @Nullable FieldReader port) {}

    private final End source;
    private final End destination;
    private final Map<String, Row> rows = new LinkedHashMap<>();
    private final TextBuffer text = new TextBuffer();
    private long framesLeftOut;

    public Conversations(Kind kind) {
        source = end(kind, "src", "slid", "sgid");
        destination = end(kind, "dst", "dlid", "dgid");
    }

    private static End end(Kind kind, String side, String lid, String gid) {
        String protocol = kind.name().toLowerCase(Locale.ROOT);
        if (kind == Kind.INFINIBAND) {
            return new End(reader("infiniband.lrh." + lid), reader("infiniband.grh." + gid), null);
        }
        return kind.hasPorts()
                ? new End(reader("ip." + side), reader("ipv6." + side), reader(protocol + "." + side + "port"))
                : new End(reader(protocol + "." + side), reader(protocol + "." + side), null);
    }

    private static FieldReader reader(String name) {
        return FieldReader.of(FieldNames.get(name));
    }

    public void add(DissectedFrame packet) {
        String from = name(source, packet);
        String to = name(destination, packet);
        if (from == null || to == null) {
            return;
        }
        String key = from.compareTo(to) < 0 ? from + ' ' + to : to + ' ' + from;
        Row row = rows.get(key);
        if (row == null) {
            if (rows.size() == MAX_CONVERSATIONS) {
                framesLeftOut++;
                return;
            }
            row = new Row(from, to);
            rows.put(key, row);
        }
        Flow flow = row.first.equals(from) ? row.forward : row.backward;
        flow.frames++;
        flow.bytes += packet.length();
        row.start = Math.min(row.start, packet.sinceFirst());
        row.end = Math.max(row.end, packet.sinceFirst());
    }

    private @Nullable String name(End end, DissectedFrame packet) {
        text.clear();
        if (!innermost(end.address, packet) && !innermost(end.otherAddress, packet)) {
            return null;
        }
        if (end.port == null) {
            return text.toString();
        }
        text.append(':');
        return innermost(end.port, packet) ? text.toString() : null;
    }

    private boolean innermost(FieldReader reader, DissectedFrame packet) {
        Values values = reader.read(packet);
        if (values.count() > 0) {
            ValueFormat.plain(reader.field(), values, values.count() - 1, text);
        }
        return values.count() > 0;
    }

    /** The busiest first. */
    public List<Row> rows() {
        return rows.values().stream()
                .sorted(Comparator.comparingLong(Row::frames).reversed())
                .toList();
    }

    /** Frames of conversations past {@link #MAX_CONVERSATIONS}. */
    public long framesLeftOut() {
        return framesLeftOut;
    }
}
