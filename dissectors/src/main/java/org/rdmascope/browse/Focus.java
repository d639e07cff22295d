package org.rdmascope.browse;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.OperationResult;

/**
 * A place in a capture, with the results that it belongs to. Each is null, or 0, where there is none.
 *
 * @param time that of the frame
 */
public record Focus(
        long frame,
        long time,
        int connection,
        @Nullable Row<OperationResult> operation,
        @Nullable Row<CommandResult> command,
        @Nullable Row<ChainResult> key) {
    public static final Focus NOTHING = of(0, 0);

    /** The factories give only what the user chose. {@link Relations} finds the rest. */
    public static Focus of(int connection, long frame) {
        return new Focus(frame, 0, connection, null, null, null);
    }

    public static Focus ofOperation(Row<OperationResult> row) {
        return new Focus(row.value().first().frame(), 0, row.value().connection(), row, null, null);
    }

    public static Focus ofCommand(Row<CommandResult> row) {
        return new Focus(row.value().sent().frame(), 0, row.value().connection(), null, row, null);
    }

    public static Focus ofKey(Row<ChainResult> row) {
        return new Focus(row.value().firstFrame(), 0, row.value().connection(), null, null, row);
    }

    /** Another frame of the same command or key. */
    public Focus movedTo(long other) {
        return new Focus(other, 0, connection, null, command, key);
    }
}
