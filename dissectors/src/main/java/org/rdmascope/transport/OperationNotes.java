package org.rdmascope.transport;

import org.rdmascope.model.OperationKind;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Fields;

/** Writes what is known of an operation onto its frames, as {@code rdma.*} fields. */
public final class OperationNotes {
    private OperationNotes() {}

    public static void describe(Dissection frame, OperationKind kind, long key) {
        if (frame.isRecording()) {
            frame.addText(Fields.RDMA_OP, kind.word());
            key(frame, key);
        }
    }

    public static void key(Dissection frame, long key) {
        if (key != Operation.NONE) {
            frame.addNumber(Fields.RDMA_KEY, key);
        }
    }

    /** Links the request and the frame that answers it, both ways. */
    public static void answered(FrameNotes notes, Operation request, long frame, long time) {
        request.responseFrame = frame;
        request.responseTime = time;
        request.touch(frame, time);
        if (notes.isRecording() && request.connection.transport.isByteStream() && !request.kind.needsResponse()) {
            // TCP's acknowledgment is no response, and often rides on a segment that has nothing to do with the
            // message.
            notes.at(request.firstFrame).addNumber(Fields.RDMA_ACKNOWLEDGED_IN, frame);
        } else if (notes.isRecording()) {
            notes.at(request.firstFrame).addNumber(Fields.RDMA_RESPONSE_IN, frame);
            notes.at(frame).addNumber(Fields.RDMA_REQUEST_IN, request.firstFrame);
            notes.at(frame).addNumber(Fields.RDMA_LATENCY, time - request.firstTime);
        }
    }
}
