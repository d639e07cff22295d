package org.rdmascope.analysis.commands;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Operation;

/**
 * Completions that matched no command. Adapters record the two directions through separate queues, so the command may
 * still be to come.
 */
final class EarlyCompletions {
    private static final int MOST_KEPT = 128;
    private static final long MOST_NANOS_EARLY = 100_000_000;

    record Completion(long tag, Operation response, CommandStatus status) {}

    private final Deque<Completion> waiting = new ArrayDeque<>(0);

    void add(Completion completion) {
        if (waiting.size() == MOST_KEPT) {
            waiting.remove();
        }
        waiting.add(completion);
    }

    /** The completion of this command, if the command was read late, or the capture provably holds it too late: after its acknowledgment. */
    @Nullable
    Completion takeFor(Command command) {
        while (!waiting.isEmpty()
                && command.sent.time() - waiting.element().response().dataEndTime > MOST_NANOS_EARLY) {
            waiting.remove();
        }
        if (waiting.isEmpty()) {
            return null;
        }
        FrameCount late = command.connection.end(command.from).afterTheirAck;
        boolean isLate = late.any() && late.last() >= command.sent.frame();
        for (Iterator<Completion> oldestFirst = waiting.iterator(); oldestFirst.hasNext(); ) {
            Completion completion = oldestFirst.next();
            if (completion.tag() == command.tag && completion.response().from != command.from) {
                oldestFirst.remove();
                // A command behind a hole is read only when the hole is settled, which may be after its completion.
                if (isLate || completion.response().firstFrame > command.sent.frame()) {
                    return completion;
                }
            }
        }
        return null;
    }
}
