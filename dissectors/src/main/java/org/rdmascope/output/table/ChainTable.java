package org.rdmascope.output.table;

import static org.rdmascope.output.table.ColumnType.FLAG;
import static org.rdmascope.output.table.ColumnType.FRAME;
import static org.rdmascope.output.table.ColumnType.HOST;
import static org.rdmascope.output.table.ColumnType.INTEGER;
import static org.rdmascope.output.table.ColumnType.KEY;
import static org.rdmascope.output.table.ColumnType.TEXT;
import static org.rdmascope.output.table.ColumnType.listOf;
import static org.rdmascope.output.table.ColumnType.wordOf;

import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Step;

/** One row per lifetime of a memory key. */
public final class ChainTable {
    private static final ColumnType<Step> STEP = new Table.Builder<Step>()
            .extra("step", wordOf(Step.Kind.class), Step::kind)
            .extra("evidence", wordOf(Step.Evidence.class), Step::evidence)
            .extra("frame", FRAME, row -> row.isSeen() ? row.first().frame() : null)
            .optional()
            .extra("reason", TEXT, Step::reason)
            .extra(
                    "inferred_from",
                    FRAME,
                    row -> row.evidence() == Step.Evidence.INFERRED
                            ? row.first().frame()
                            : null)
            .extra("last_frame", FRAME, row -> isRun(row) ? row.last().frame() : null)
            .extra("count", INTEGER, row -> isRun(row) ? row.count() : null)
            .extra("bytes", INTEGER, row -> isRun(row) ? row.bytes() : null)
            .extra("refused", FLAG, row -> isRun(row) ? row.refused() : null)
            .extra("length", INTEGER, row -> row.evidence() == Step.Evidence.REPORTED ? row.bytes() : null)
            .struct(Step::inWords);

    public static final Table<ChainResult> TABLE = new Table.Builder<ChainResult>()
            .shown("connection", "Conn", INTEGER, ChainResult::connection)
            .shown("owner", "Owner", HOST, ChainResult::owner)
            .shown("key", "Key", KEY, ChainResult::key)
            .shown("role", "Role", wordOf(ChainResult.Role.class), ChainResult::role)
            .shown("command", "Command", TEXT, ChainResult::command)
            .extra("commands", INTEGER, ChainResult::commands)
            .extra("previous_key", KEY, ChainResult::previousKey)
            .extra("source_key", KEY, ChainResult::sourceKey)
            .shown("invalidation", "Invalidation", wordOf(ChainResult.Invalidation.class), ChainResult::invalidation)
            .extra("first_frame", FRAME, ChainResult::firstFrame)
            .shown("steps", "Steps (inferred ones in brackets)", listOf(STEP), ChainResult::steps)
            .extra(
                    "origin_connection",
                    INTEGER,
                    row -> row.origin() == null ? null : row.origin().connection())
            .extra(
                    "origin_frame",
                    FRAME,
                    row -> row.origin() == null ? null : row.origin().frame())
            .ranked("chains", ChainResult.class, ChainResult::firstFrame);

    private ChainTable() {}

    private static boolean isRun(Step step) {
        return step.isSeen() && step.kind() != Step.Kind.INVALIDATE;
    }
}
