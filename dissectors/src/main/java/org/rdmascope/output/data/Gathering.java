package org.rdmascope.output.data;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.transport.event.Carried;
import org.rdmascope.transport.event.Operation;

/** The bytes of one message while they come in. Those of a corrupt packet count only if nothing better comes and their receiver took them. */
final class Gathering implements Closeable {
    final Operation message;
    private final Content sound = new Content();
    private final Content corrupt = new Content();
    private boolean lacksStart;
    private long end;

    Gathering(Operation message) {
        this.message = message;
    }

    void put(Carried source) {
        long offset = source.offset();
        Payload part = source.part();
        lacksStart |= source.lacksStart();
        end = Math.max(end, offset + part.length());
        try {
            (source.isCorrupt() ? corrupt : sound).put(offset, part.bytes(), part.offset(), part.captured());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean isWhole() {
        return message.length != Operation.NONE && sound.holdsAll(message.length);
    }

    Content content() throws IOException {
        if (message.status == Status.OK) {
            sound.fillFrom(corrupt);
        }
        return sound;
    }

    Extract extract() throws IOException {
        boolean isRead = message.kind == OperationKind.READ;
        // A READ that was refused returned no more than was seen.
        boolean endsEarly = isRead && (message.answeredShort || message.status == Status.FAILED);
        long length = endsEarly ? end : Math.max(end, message.length);
        Content content = content();
        Side sender = isRead ? message.from.peer() : message.from;
        return new Extract(
                message.connection.id,
                sender,
                message.connection.end(sender).address,
                isRead ? "read response" : message.kind.word(),
                message.firstFrame,
                length,
                content,
                content.holes(new Content.Range(0, length)),
                lacksStart,
                message.length == Operation.NONE && !lacksStart);
    }

    @Override
    public void close() throws IOException {
        try (corrupt) {
            sound.close();
        }
    }
}
