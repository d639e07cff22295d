package org.rdmascope.output.stats;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.rdmascope.packet.fields.DissectedFrame;

/** Counts what each address, or each port, sent and received. */
public final class Endpoints {
    public static final int MAX_ENDPOINTS = 250_000;

    /** {@code port} is empty for a kind that has none. */
    public record Row(String address, String port, Conversations.Flow sent, Conversations.Flow received) {
        public long frames() {
            return sent.frames + received.frames;
        }
    }

    private final AddressReader source;
    private final AddressReader destination;
    private final Map<AddressReader.Name, Row> rows = new LinkedHashMap<>();
    private long framesLeftOut;

    public Endpoints(Conversations.Kind kind) {
        source = AddressReader.ofSender(kind);
        destination = AddressReader.ofReceiver(kind);
    }

    public void add(DissectedFrame packet) {
        AddressReader.Name sender = source.read(packet);
        AddressReader.Name receiver = destination.read(packet);
        if (sender != null && receiver != null) {
            boolean senderCounted = count(sender, Row::sent, packet);
            if (!count(receiver, Row::received, packet) || !senderCounted) {
                framesLeftOut++;
            }
        }
    }

    private boolean count(AddressReader.Name name, Function<Row, Conversations.Flow> direction, DissectedFrame packet) {
        Row row = rows.get(name);
        if (row == null) {
            if (rows.size() == MAX_ENDPOINTS) {
                return false;
            }
            row = new Row(name.address(), name.port(), new Conversations.Flow(), new Conversations.Flow());
            rows.put(name, row);
        }
        direction.apply(row).frames++;
        direction.apply(row).bytes += packet.length();
        return true;
    }

    /** The busiest first. */
    public List<Row> rows() {
        return rows.values().stream()
                .sorted(Comparator.comparingLong(Row::frames).reversed())
                .toList();
    }

    /** Frames with an endpoint past {@link #MAX_ENDPOINTS}. */
    public long framesLeftOut() {
        return framesLeftOut;
    }
}
