package org.rdmascope.protocol.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.rdmascope.model.FrameSet;
import org.rdmascope.model.OperationKind;
import org.rdmascope.transport.event.Operation;

/** Where a command's data lies in its messages. It is kept only for somebody who wants the bytes. */
public final class DataLayout {
    /** So many bytes from {@code at} in the message are those from {@code offset} in the data. */
    public record Part(Operation message, long at, long length, long offset) {}

    private final Command command;
    private final List<Part> inline = new ArrayList<>();
    private final List<Operation> accesses = new ArrayList<>();
    private final List<Buffer> envelopes = new ArrayList<>();
    private LongSupplier buffersStart = () -> 0;

    public DataLayout(Command command) {
        this.command = command;
    }

    /** Those of its command, once that has ended. */
    public FrameSet frames = FrameSet.EMPTY;

    public Command command() {
        return command;
    }

    public void inline(Operation send, long at, long length, long offset) {
        inline.add(new Part(send, at, length, offset));
    }

    public void access(Operation readOrWrite) {
        accesses.add(readOrWrite);
    }

    /** They hold the protocol's own messages or tables. */
    public void notData(List<Buffer> buffers) {
        envelopes.addAll(buffers);
    }

    /** The place in the data of the buffers' first byte, which may be known only when the command is over. */
    public void buffersStartAt(LongSupplier offset) {
        buffersStart = offset;
    }

    /** The buffers that the target reads come before those that it writes, each in the order in which they were offered. */
    public List<Part> parts() {
        List<Part> parts = new ArrayList<>(inline);
        long start = buffersStart.getAsLong();
        for (OperationKind kind : List.of(OperationKind.READ, OperationKind.WRITE)) {
            if (accesses.stream().noneMatch(access -> access.kind == kind)) {
                continue;
            }
            for (Buffer buffer : command.buffers) {
                if (buffer.allows(kind) && !envelopes.contains(buffer)) {
                    for (Operation access : accesses) {
                        if (access.kind == kind && access.key == buffer.key() && buffer.contains(access.address, 1)) {
                            parts.add(new Part(
                                    access,
                                    0,
                                    access.length == Operation.NONE ? access.bytesSeen : access.length,
                                    start + access.address - buffer.address()));
                        }
                    }
                    start += buffer.length();
                }
            }
        }
        return parts;
    }
}
