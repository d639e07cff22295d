package org.rdmascope.packet.fields;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.Frame;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** The fields that are worked out from the frame's record or from its dissection as a whole. */
final class ComputedReader extends FieldReader {
    private enum Fact {
        NUMBER(Fields.FRAME_NUMBER),
        INTERFACE(Fields.FRAME_INTERFACE_ID),
        INTERFACE_NAME(Fields.FRAME_INTERFACE_NAME),
        INTERFACE_DESCRIPTION(Fields.FRAME_INTERFACE_DESCRIPTION),
        COMMENT(Fields.FRAME_COMMENT),
        TIME(Fields.FRAME_TIME),
        EPOCH(Fields.FRAME_TIME_EPOCH),
        DELTA(Fields.FRAME_TIME_DELTA),
        DELTA_DISPLAYED(Fields.FRAME_TIME_DELTA_DISPLAYED),
        RELATIVE(Fields.FRAME_TIME_RELATIVE),
        LENGTH(Fields.FRAME_LEN),
        CAPTURED(Fields.FRAME_CAP_LEN),
        PROTOCOLS(Fields.FRAME_PROTOCOLS),
        DATA(Fields.DATA_DATA),
        DATA_LENGTH(Fields.DATA_LEN),
        SOURCE(Fields._WS_COL_DEF_SRC),
        DESTINATION(Fields._WS_COL_DEF_DST),
        PROTOCOL(Fields._WS_COL_PROTOCOL),
        INFO(Fields._WS_COL_INFO),
        EXPERT(Fields._WS_EXPERT),
        EXPERT_MESSAGE(Fields._WS_EXPERT_MESSAGE);

        private final int fieldId;

        Fact(Field field) {
            fieldId = field.id();
        }
    }

    private final Fact fact;
    private final Columns columns = new Columns();

    ComputedReader(Field field) {
        super(field);
        fact = Objects.requireNonNull(factOf(field));
    }

    static boolean computes(Field field) {
        return factOf(field) != null;
    }

    private static @Nullable Fact factOf(Field field) {
        for (Fact fact : Fact.values()) {
            if (fact.fieldId == field.id()) {
                return fact;
            }
        }
        return null;
    }

    @Override
    public Values read(DissectedFrame packet) {
        Frame frame = packet.frame();
        TextBuffer text = values.clear().scratch();
        columns.select(packet);
        switch (fact) {
            case NUMBER -> values.add(frame.number);
            case INTERFACE -> values.add(frame.interfaceId);
            case INTERFACE_NAME -> text.append(Objects.requireNonNullElse(frame.origin.interfaceName(), ""));
            case INTERFACE_DESCRIPTION ->
                text.append(Objects.requireNonNullElse(frame.origin.interfaceDescription(), ""));
            case COMMENT -> frame.comments.forEach(values::add);
            case TIME, EPOCH -> values.add(frame.time);
            case DELTA -> values.add(packet.sincePrevious());
            case DELTA_DISPLAYED -> values.add(packet.sinceDisplayed());
            case RELATIVE -> values.add(packet.sinceFirst());
            case LENGTH -> values.add(packet.length());
            case CAPTURED -> values.add(frame.captured - frame.pseudoHeader);
            case DATA, DATA_LENGTH -> addData(packet);
            case EXPERT, EXPERT_MESSAGE -> addExpert(packet);
            case PROTOCOLS -> writeProtocols(packet.layers(), text);
            case SOURCE -> columns.source(text);
            case DESTINATION -> columns.destination(text);
            case PROTOCOL -> text.append(columns.protocol());
            case INFO -> columns.info(text);
        }
        return values.count() == 0 && text.size() > 0 ? values.addWritten(0) : values;
    }

    private void addData(DissectedFrame packet) {
        Dissection dissection = packet.dissection();
        for (int item = 0; item < dissection.size(); item++) {
            if (packet.layers().is(packet.layers().of(item), Fields.DATA)) {
                if (fact == Fact.DATA) {
                    WireReader.addItem(packet, item, values);
                } else {
                    values.add(dissection.number(item));
                }
            }
        }
    }

    private void addExpert(DissectedFrame packet) {
        Dissection dissection = packet.dissection();
        for (int item = 0; item < dissection.size(); item++) {
            int id = ~dissection.type(item);
            if (id == Fields._WS_MALFORMED.id()
                    || id == Fields._WS_DISSECTOR_BUG.id()
                    || id == Fields.RDMA_FINDING_SUMMARY.id()) {
                if (fact == Fact.EXPERT) {
                    values.add(1);
                } else {
                    WireReader.addItem(packet, item, values);
                }
            }
        }
    }

    private static void writeProtocols(Layers layers, TextBuffer out) {
        for (int layer = 0; layer < layers.count(); layer++) {
            if (!layers.is(layer, Fields.RDMA)) {
                (out.size() == 0 ? out : out.append(':'))
                        .append(layers.protocol(layer).name());
            }
            if (layers.is(layer, Fields.ETH)
                    || layers.is(layer, Fields.VLAN)
                    || layers.is(layer, Fields.IEEE8021AD)
                    || layers.is(layer, Fields.SLL)) {
                out.append(":ethertype"); // A step of Wireshark's that scripts match on.
            }
        }
    }
}
