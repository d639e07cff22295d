package org.rdmascope.analysis.commands;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Contents;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Operation;

/** Gathers the data of the few READs and WRITEs whose bytes a protocol needs, within the budget for held bytes. */
final class ContentCollector {
    private final Budget budget;
    private int collecting;

    ContentCollector(Budget budget) {
        this.budget = budget;
    }

    boolean isIdle() {
        return collecting == 0;
    }

    void begin(Command command, List<Buffer> buffers, int limit) {
        release(command);
        command.contents = new Contents(buffers, limit);
        collecting++;
    }

    /** Returns the contents if this part completes them. */
    @Nullable
    Payload add(Command command, Operation access, long offset, Payload part) {
        Contents contents = command.contents;
        if (contents == null || contents.isFull()) {
            return null;
        }
        boolean room = !budget.isExceeded();
        if (!room) {
            budget.reachedAt(command.connection);
        }
        int before = contents.held();
        contents.add(access.key, access.address + offset, room ? part : Payload.missing(part.frame(), part.length()));
        budget.take(contents.held() - before);
        return contents.isFull() ? contents.at(part.frame()) : null;
    }

    void release(Command command) {
        if (command.contents != null) {
            budget.release(command.contents.held());
            command.contents = null;
            collecting--;
        }
    }
}
