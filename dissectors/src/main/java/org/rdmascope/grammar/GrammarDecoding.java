package org.rdmascope.grammar;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Reassembly;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.ConnectionListener;
import org.rdmascope.transport.event.Datagram;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;

/** Gives the messages of one connection to the grammars that the user chose for them. */
public final class GrammarDecoding implements ConnectionListener {
    private final Connection connection;
    private final Grammars grammars;
    private final Context context;
    private final Map<Side, Write> writes = new EnumMap<>(Side.class);

    /** A WRITE under way. One of a single packet stays in that packet, so that the hex pane shows it there. */
    private static final class Write {
        final Operation operation;
        final Reassembly parts;

        @Nullable
        Payload only;

        Write(Operation operation, int limit) {
            this.operation = operation;
            parts = new Reassembly("Reassembled WRITE", limit);
        }
    }

    private GrammarDecoding(Connection connection, Grammars grammars, Context context) {
        this.connection = connection;
        this.grammars = grammars;
        this.context = context;
        connection.wantsImmediates = true;
    }

    public static ConnectionListener of(Connection connection, Grammars grammars, Context context) {
        return grammars.isEmpty() || !context.notes().isRecording()
                ? NONE
                : new GrammarDecoding(connection, grammars, context);
    }

    /** A datagram to a group belongs to no connection. */
    public static void multicast(Datagram datagram, Grammars grammars, FrameNotes notes) {
        Grammar grammar =
                datagram.connection() == null ? grammars.chooseForMulticast(datagram.packet().sourceQp) : null;
        if (grammar != null) {
            decode(grammar, Part.SEND, Side.ACTIVE, datagram.packet().payload, grammars, notes);
        }
    }

    private static void decode(
            Grammar grammar, Part part, Side from, Payload bytes, Grammars grammars, FrameNotes notes) {
        Dissection out = notes.at(bytes.frame());
        if (bytes.length() > 0 && out.isRecording()) {
            out.use(grammars.fields());
            grammar.decode(bytes, part, from == Side.ACTIVE, out);
        }
    }

    private void decode(Part part, Side from, Payload bytes) {
        Grammar grammar = grammars.choose(connection, part);
        if (grammar != null) {
            decode(grammar, part, from, bytes, grammars, context.notes());
        }
    }

    @Override
    public void offered(Side side, Offer offer) {
        decode(Part.PRIVATE, side, offer.privateData());
    }

    @Override
    public void message(Operation send, Payload content) {
        decode(Part.SEND, send.from, content);
    }

    @Override
    public void immediate(Operation operation, Payload bytes) {
        decode(Part.IMMEDIATE, operation.from, bytes);
    }

    @Override
    public void data(Operation operation, long offset, Payload part) {
        if (operation.kind != OperationKind.WRITE || grammars.choose(connection, Part.WRITE) == null) {
            return;
        }
        Write write = writes.get(operation.from);
        if (write == null || write.operation != operation) {
            drop(operation.from);
            write = new Write(operation, (int) context.budgets().sendBytes.limit());
            writes.put(operation.from, write);
        }
        Budget held = context.budgets().heldBytes;
        boolean hasRoom = !held.isExceeded();
        if (!hasRoom) {
            held.reachedAt(connection);
        }
        int before = write.parts.cost();
        write.only = offset == 0 && hasRoom ? part.detached() : null;
        if (offset > write.parts.length()) {
            write.parts.append(
                    Payload.missing(part.frame(), (int) Math.min(Integer.MAX_VALUE, offset - write.parts.length())));
        }
        write.parts.append(hasRoom ? part : Payload.missing(part.frame(), part.length()));
        held.take(write.parts.cost() - before);
    }

    @Override
    public void transferred(Operation operation) {
        Write write = writes.get(operation.from);
        if (write == null || write.operation != operation) {
            return;
        }
        // Without its length, the capture began or had a hole in it, and its first bytes are not the message's.
        if (operation.length != Operation.NONE) {
            decode(Part.WRITE, operation.from, write.only != null ? write.only : write.parts.payload());
        }
        drop(operation.from);
    }

    private void drop(Side from) {
        Write write = writes.remove(from);
        if (write != null) {
            context.budgets().heldBytes.release(write.parts.cost());
        }
    }

    @Override
    public void closed() {
        drop(Side.ACTIVE);
        drop(Side.PASSIVE);
    }
}
