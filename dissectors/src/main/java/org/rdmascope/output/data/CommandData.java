package org.rdmascope.output.data;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.DataLayout;
import org.rdmascope.transport.event.Carried;
import org.rdmascope.transport.event.Operation;

/** Puts the data of one command together, in a second reading of its capture. */
final class CommandData implements Closeable {
    /** XDR pads data to a multiple of this. */
    private static final int WORD = 4;

    private final Command command;
    private final Map<MessageId, List<DataLayout.Part>> parts;
    private final Content sound = new Content();
    private final Content corrupt = new Content();
    private final long moved;
    private int messagesLeft;

    CommandData(DataLayout layout) {
        command = layout.command();
        List<DataLayout.Part> placed =
                layout.parts().stream().filter(part -> part.length() > 0).toList();
        parts = placed.stream().collect(Collectors.groupingBy(part -> MessageId.of(part.message())));
        moved = placed.stream()
                .filter(part -> part.message().status != Status.FAILED)
                .mapToLong(part -> part.offset() + part.length())
                .max()
                .orElse(0);
        messagesLeft = parts.size();
    }

    void watch(Bus events) {
        events.on(Carried.class, this::carried)
                .on(Operation.class, message -> messagesLeft -= partsOf(message).isEmpty() ? 0 : 1);
    }

    private List<DataLayout.Part> partsOf(Operation message) {
        return message.connection.id == command.connection.id
                ? parts.getOrDefault(MessageId.of(message), List.of())
                : List.of();
    }

    boolean isDone() {
        return messagesLeft <= 0;
    }

    private void carried(Carried carried) {
        for (DataLayout.Part part : partsOf(carried.message())) {
            long from = Math.max(carried.offset(), part.at());
            long to = Math.min(carried.offset() + carried.part().captured(), part.at() + part.length());
            // An access that lacks its start is placed by the address of what is left of it, and a Send cannot be.
            if (from < to
                    && (!carried.lacksStart() || part.message().key != Operation.NONE)
                    && (!carried.isCorrupt() || part.message().status == Status.OK)) {
                try {
                    (carried.isCorrupt() ? corrupt : sound)
                            .put(
                                    part.offset() + from - part.at(),
                                    carried.part().bytes(),
                                    carried.part().offset() + (int) (from - carried.offset()),
                                    (int) (to - from));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }

    Extract extract() throws IOException {
        sound.fillFrom(corrupt);
        // A command may move less than it asks for, which only a capture with no gap can show.
        boolean sawAll = command.completed != null
                && command.connection.isWholeDuring(TimeSpan.between(command.sent.time(), command.ended.time()))
                && !command.connection.hasUnreadMessages;
        boolean isPadded = moved > command.length && moved - command.length < WORD;
        long length = isPadded ? command.length : sawAll ? moved : Math.max(moved, command.length);
        boolean isToTarget = parts.values().stream()
                .flatMap(List::stream)
                .anyMatch(part -> (part.message().from == command.from) != (part.message().kind == OperationKind.READ));
        Side sender = isToTarget || command.purpose == CommandPurpose.WRITE ? command.from : command.from.peer();
        return new Extract(
                command.connection.id,
                sender,
                command.connection.end(sender).address,
                "data of " + command.name,
                command.sent.frame(),
                length,
                sound,
                sound.holes(new Content.Range(0, length)),
                false,
                false);
    }

    @Override
    public void close() throws IOException {
        try (corrupt) {
            sound.close();
        }
    }
}
