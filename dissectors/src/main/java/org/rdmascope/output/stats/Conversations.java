package org.rdmascope.output.stats;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.packet.fields.DissectedFrame;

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

    private final AddressReader source;
    private final AddressReader destination;
    private final Map<String, Row> rows = new LinkedHashMap<>();

    private long framesLeftOut;

    public Conversations(Kind kind) {
        source = AddressReader.ofSender(kind);
        destination = AddressReader.ofReceiver(kind);
    }

    public void add(DissectedFrame packet) {
        AddressReader.Name sender = source.read(packet);
        AddressReader.Name receiver = destination.read(packet);
        if (sender == null || receiver == null) {
            return;
        }
        String from = sender.toString();
        String to = receiver.toString();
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
