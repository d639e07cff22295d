package org.rdmascope.packet.filter;

import java.io.Reader;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** The fields of a packet, for a filter. */
final class PacketFields implements FieldSource {
    final GrammarFields own;
    DissectedFrame packet = new DissectedFrame();

    PacketFields(GrammarFields own) {
        this.own = own;
    }

    @Override
    public @Nullable Reader find(String name) {
        Field field = FieldNames.find(name, own);
        return field == null ? null : new OfPacket(field);
    }

    @Override
    public @Nullable String nearest(String typed) {
        return FieldNames.nearest(typed, own);
    }

    @Override
    public String unknown(String typed) {
        return FieldNames.unknown(typed, own);
    }

    private final class OfPacket implements Reader {
        private final FieldReader reader;
        private final @Nullable FieldReader protocol;

        /** These tell of faults, so a healthy capture is right to lack them. */
        private final boolean isJudgement;

        OfPacket(Field field) {
            reader = FieldReader.of(field);
            Field owner = FieldNames.find(field.protocol(), own);
            protocol = owner == null ? null : FieldReader.of(owner);
            isJudgement = field.name().startsWith("rdma.finding")
                    || field.name().startsWith("rdma.breach")
                    || field.name().startsWith("_ws.");
        }

        @Override
        public Field field() {
            return reader.field();
        }

        @Override
        public Values read() {
            return reader.read(packet);
        }

        @Override
        public boolean isKnown() {
            return isJudgement || read().count() > 0;
        }

        @Override
        public boolean couldBePresent() {
            return isKnown() || (protocol != null && protocol.read(packet).count() > 0);
        }
    }
}
