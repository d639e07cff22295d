package org.rdmascope.protocol.smb;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Reassembly;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Smb;

/** Joins one side's SMB Direct fragments into SMB2 messages. */
final class Fragments {
    /** A lone request has all that is read of it near its start; a chain has headers throughout. */
    private static final int KEPT_OF_ONE = 8 * 1024;

    private static final int KEPT_OF_CHAIN = 1024 * 1024;

    private static final int MAX_SENDS = 1024;

    private final Exchange exchange;
    private final Smb2Messages messages;
    private @Nullable Partial partial;

    private static final class Partial {
        final List<Fragment> sends = new ArrayList<>();
        final Reassembly bytes;
        long missing;

        Partial(int kept) {
            bytes = new Reassembly("Reassembled SMB Direct", kept);
        }
    }

    Fragments(Exchange exchange, Smb2Messages messages) {
        this.exchange = exchange;
        this.messages = messages;
    }

    /** Returns false if a command, a completion or a key may have gone unread. */
    boolean add(Fragment send, Payload part, long remaining) {
        Partial open = partial;
        if (open != null && open.missing != part.length() + remaining) {
            // Fragments are missing. What came before them is still the start of a message.
            close();
            open = null;
        }
        if (open == null && remaining == 0) {
            return messages.read(List.of(send), part);
        }
        if (open == null) {
            Smb.Smb2Header header = exchange.notes().probe(part).peek(Headers.SMB2_HEADER);
            open = new Partial(
                    header != null && header.magic() == Smb2Messages.PLAIN && header.ofsNext() != 0
                            ? KEPT_OF_CHAIN
                            : KEPT_OF_ONE);
            partial = open;
        }
        Budget budget = exchange.heldBytes();
        boolean room = !budget.isExceeded();
        if (!room) {
            budget.reachedAt(exchange.connection());
        }
        int before = open.bytes.cost();
        open.bytes.append(room ? part : Payload.missing(part.frame(), part.length()));
        budget.take(open.bytes.cost() - before);
        open.missing = remaining;
        if (open.sends.size() == MAX_SENDS) {
            open.sends.remove(MAX_SENDS - 1);
            // Its place in the message can no longer be counted.
            send = new Fragment(send.send(), send.at(), 0);
        }
        open.sends.add(send);
        return remaining > 0 || deliver(open);
    }

    private boolean deliver(Partial message) {
        partial = null;
        exchange.heldBytes().release(message.bytes.cost());
        message.bytes.append(Payload.missing(0, (int) Math.min(Integer.MAX_VALUE, message.missing)));
        return messages.read(message.sends, message.bytes.payload());
    }

    /** A request that broke off still counts as sent. */
    void close() {
        if (partial != null) {
            deliver(partial);
        }
    }
}
