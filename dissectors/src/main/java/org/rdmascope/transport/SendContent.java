package org.rdmascope.transport;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Reassembly;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Operation;

/** Collects the payloads of one Send for the upper protocol, with no copy if there is only one. */
public final class SendContent {

    private final TrackedConnection tracked;
    private @Nullable Reassembly parts;

    public SendContent(TrackedConnection tracked) {
        this.tracked = tracked;
    }

    public void add(Payload part) {
        if (!tracked.connection.wantsPayloads) {
            return;
        }
        Reassembly message =
                parts != null ? parts : new Reassembly("Reassembled Send", (int) tracked.budgets.sendBytes.limit());
        parts = message;
        Budget budget = tracked.budgets.heldBytes;
        int before = message.cost();
        if (budget.isExceeded()) {
            budget.reachedAt(tracked.connection);
            message.append(Payload.missing(part.frame(), part.length()));
        } else {
            message.append(part);
        }
        budget.take(message.cost() - before);
    }

    /** Reports the Send and its content. */
    public void deliver(Operation send, Payload lastPart) {
        tracked.listener().requested(send);
        Reassembly message = parts;
        if (tracked.connection.wantsPayloads) {
            if (message != null) {
                add(lastPart);
            }
            tracked.listener().message(send, message == null ? lastPart : message.payload());
            if (message != null && message.isOverrun()) {
                tracked.budgets.sendBytes.reachedAt(tracked.connection);
            }
        }
        discard();
    }

    public void discard() {
        if (parts != null) {
            tracked.budgets.heldBytes.release(parts.cost());
            parts = null;
        }
    }
}
