package org.rdmascope.analysis.commands;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Conclusions;
import org.rdmascope.analysis.keys.KeyTracker;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Connection;

/** The open commands of one connection, matched to their completions by sender and tag. */
final class CommandTracker {
    private final Connection connection;
    private final Conclusions conclusions;
    private final KeyTracker keys;
    private final ContentCollector collector;
    private final Budget budget;
    private final Sides<Map<Long, Command>> open = new Sides<>(new LinkedHashMap<>(), new LinkedHashMap<>());

    private int awaitingEvents;

    CommandTracker(
            Connection connection,
            Conclusions conclusions,
            KeyTracker keys,
            ContentCollector collector,
            Budget budget) {
        this.collector = collector;
        this.connection = connection;
        this.conclusions = conclusions;
        this.keys = keys;
        this.budget = budget;
    }

    void begin(Command command) {
        Map<Long, Command> table = open.of(command.from);
        Command sameTag = table.get(command.tag);
        if (sameTag != null) {
            end(sameTag, null, command.sent.time());
        } else if (budget.isExceeded() && !table.isEmpty()) {
            budget.reachedAt(connection);
            end(table.values().iterator().next(), null, command.sent.time());
        }
        table.put(command.tag, command);
        budget.take(1);
        countChanged(command.sent.time());
    }

    @Nullable
    Command find(Side sender, long tag) {
        return open.of(sender).get(tag);
    }

    /** {@code completion} is null if none was seen. */
    void end(Command command, @Nullable Moment completion, long time) {
        if (open.of(command.from).remove(command.tag, command)) {
            budget.release(1);
            awaitingEvents -= command.mayStayOpen ? 1 : 0;
            command.completed = completion;
            // A completion that was recorded before its command says nothing of what came after the advertisement.
            keys.release(command, command.latency().isPresent() ? completion : null);
            collector.release(command);
            conclusions.command(command);
            countChanged(time);
        }
    }

    void awaitsEvent(Command command) {
        if (!command.mayStayOpen) {
            command.mayStayOpen = true;
            awaitingEvents++;
            countChanged(connection.lastTime);
        }
    }

    int outstanding(Side sender) {
        return open.of(sender).size();
    }

    private void countChanged(long time) {
        conclusions.commandsOutstanding(
                time, open.active().size() + open.passive().size() - awaitingEvents);
    }

    void close() {
        for (Side side : Side.values()) {
            new ArrayList<>(open.of(side).values()).forEach(command -> end(command, null, connection.lastTime));
        }
    }
}
