package org.rdmascope.output.stats;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.ValueFormat;
import org.rdmascope.packet.fields.Values;

/** Names a frame's sender or receiver, by the innermost header of one kind. */
final class AddressReader {
    /** {@code port} is empty for a kind that has none. */
    record Name(String address, String port) {
        @Override
        public String toString() {
            return port.isEmpty() ? address : address + ':' + port;
        }
    }

    private final FieldReader address;
    private final FieldReader otherAddress;
    private final @Nullable FieldReader port;
    private final TextBuffer text = new TextBuffer();

    static AddressReader ofSender(Conversations.Kind kind) {
        return new AddressReader(kind, "src", "slid", "sgid");
    }

    static AddressReader ofReceiver(Conversations.Kind kind) {
        return new AddressReader(kind, "dst", "dlid", "dgid");
    }

    private AddressReader(Conversations.Kind kind, String side, String lid, String gid) {
        String protocol = kind.name().toLowerCase(Locale.ROOT);
        if (kind == Conversations.Kind.INFINIBAND) {
            address = reader("infiniband.lrh." + lid);
            otherAddress = reader("infiniband.grh." + gid);
        } else {
            address = reader((kind.hasPorts() ? "ip" : protocol) + "." + side);
            otherAddress = kind.hasPorts() ? reader("ipv6." + side) : address;
        }
        port = kind.hasPorts() ? reader(protocol + "." + side + "port") : null;
    }

    private static FieldReader reader(String name) {
        return FieldReader.of(FieldNames.get(name));
    }

    @Nullable
    Name read(DissectedFrame packet) {
        String host = innermost(address, packet);
        if (host == null) {
            host = innermost(otherAddress, packet);
        }
        String number = port == null ? "" : innermost(port, packet);
        return host == null || number == null ? null : new Name(host, number);
    }

    private @Nullable String innermost(FieldReader reader, DissectedFrame packet) {
        Values values = reader.read(packet);
        if (values.count() == 0) {
            return null;
        }
        text.clear();
        ValueFormat.plain(reader.field(), values, values.count() - 1, text);
        return text.toString();
    }
}
