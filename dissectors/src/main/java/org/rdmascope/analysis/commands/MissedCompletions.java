package org.rdmascope.analysis.commands;

import java.util.List;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Holes;

/** Shares out the holes in what a server sent among its open commands. A hole holds only so many completions. */
final class MissedCompletions {
    private static final long LOSSY_NANOS = 10_000_000_000L;

    private MissedCompletions() {}

    /**
     * Sets each command's {@linkplain Command#absence absence}. A hole goes to the latest command before it.
     *
     * @param open one side's commands, in the order of their sending
     */
    static void judge(Connection connection, Side sender, List<Command> open) {
        List<Holes.Hole> holes = connection.end(sender.peer()).holes().all();
        long[] room = holes.stream().mapToLong(Holes.Hole::room).toArray();
        int first = holes.size();
        for (int i = open.size() - 1; i >= 0; i--) {
            Command command = open.get(i);
            while (first > 0 && holes.get(first - 1).until().frame() > command.sent.frame()) {
                first--;
            }
            boolean isBlind = !connection.bothDirectionsSeen()
                    || connection.partlyAnalysed
                    || connection.isCutShort
                    || connection.samplingRate > 1
                    || connection.lacksMuch()
                    || connection.isDisorderedSince(command.sent.frame());
            command.absence = isBlind ? Command.Absence.DOUBTFUL : Command.Absence.REAL;
            command.surelyOpenUntil = command.sent.time();
            if (!isBlind && command.isDue()) {
                give(command, holes, room, first);
            }
        }
    }

    private static void give(Command command, List<Holes.Hole> holes, long[] room, int first) {
        // Data with its key may be that of a later command, if the key is used again.
        Moment last = command.dataEnd == null
                        || command.sharesKey
                        || command.connection.end(command.from).holes().anySince(command.sent.frame())
                ? command.sent
                : command.dataEnd;
        int candidates = 0;
        for (int i = first; i < room.length; i++) {
            Holes.Hole hole = holes.get(i);
            if (hole.sends() == 0 || hole.until().frame() <= last.frame()) {
                continue;
            }
            if (candidates++ == 0) {
                command.surelyOpenUntil = Math.max(command.sent.time(), hole.since());
            }
            if (room[i] > 0) {
                // What it holds may be the command's data in place of its completion.
                int needed = command.lacksData() && !hole.isCounted() ? 2 : 1;
                boolean fits = room[i] >= needed && hole.fitsSendBy(command.sent.time() + Command.STALL_NANOS);
                room[i] -= needed;
                command.absence = fits ? Command.Absence.MISSED : Command.Absence.DOUBTFUL;
                return;
            }
        }
        // All are taken by other commands. That count is certain only if the capture lacks nothing else.
        Connection connection = command.connection;
        if (candidates > 0
                ? holes.size() > 1
                        || holes.get(0).sends() > 1
                        || connection.end(command.from).holes().any()
                : mayLackTail(command, last)) {
            command.absence = Command.Absence.DOUBTFUL;
        }
    }

    /** A last Send leaves no hole if its acknowledgment is missed too, which is likely only while the capture misses many. */
    private static boolean mayLackTail(Command command, Moment last) {
        Connection connection = command.connection;
        TimeSpan around = new TimeSpan(last.time() - LOSSY_NANOS, last.time() + LOSSY_NANOS);
        return !connection.transport.isByteStream()
                && connection.end(command.from.peer()).lastRequestFrame <= last.frame()
                && connection.missing > 1
                && !connection.isWholeDuring(around);
    }
}
