package org.rdmascope.packet.fields;

import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.Frame;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** A protocol's value is the bytes from its first header to the end of the frame or message. */
final class ProtocolReader extends FieldReader {
    ProtocolReader(Field field) {
        super(field);
    }

    @Override
    public Values read(DissectedFrame packet) {
        values.clear();
        if (field().id() == Fields.FRAME.id()) {
            Frame frame = packet.frame();
            return values.add(frame.bytes, frame.offset + frame.pseudoHeader, frame.captured - frame.pseudoHeader);
        }
        Layers layers = packet.layers();
        Dissection dissection = packet.dissection();
        for (int layer = 0; layer < layers.count(); layer++) {
            if (layers.is(layer, field())) {
                int item = layers.firstItem(layer);
                int length = dissection.isHeader(item)
                        ? packet.size(dissection.source(item)) - dissection.offset(item)
                        : dissection.length(item);
                values.add(packet.arrayOf(item), packet.at(item), length);
            }
        }
        return values;
    }
}
