package org.rdmascope.output.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.analysis.keys.Step;
import org.rdmascope.text.Words;

/** One row per lifetime of a memory key. */
public final class ChainTable {
    public static final Table<Chain> TABLE = new Table.Builder<Chain>()
            .shown("connection", "Conn", row -> Cell.of(row.connection.id))
            .shown(
                    "owner",
                    "Owner",
                    row -> Cell.of(row.connection.end(row.owner).address.toString()))
            .shown("key", "Key", row -> Cell.key(row.key))
            .shown("role", "Role", row -> Cell.word(row.role))
            .shown("command", "Command", row -> Cell.of(row.command))
            .extra("commands", row -> Cell.of(row.commands))
            .extra("previous_key", row -> Cell.key(row.previousKey))
            .extra("source_key", row -> Cell.key(row.sourceKey))
            .shown("invalidation", "Invalidation", row -> Cell.word(row.invalidation))
            .extra("first_frame", row -> Cell.frame(row.steps.get(0).first.frame()))
            .shown("steps", "Steps (inferred ones in brackets)", row -> Cell.list(row.steps, ChainTable::step))
            .named("chains");

    public static final Comparator<Chain> ORDER =
            Comparator.comparingLong(row -> row.steps.get(0).first.frame());

    private ChainTable() {}

    private static Cell step(Step step) {
        List<Cell.Member> members = new ArrayList<>();
        members.add(new Cell.Member("step", Cell.word(step.kind)));
        members.add(new Cell.Member("evidence", Cell.of(step.isSeen() ? "seen" : "inferred")));
        members.add(new Cell.Member("frame", step.isSeen() ? Cell.frame(step.first.frame()) : Cell.NULL));
        if (!step.isSeen()) {
            members.add(new Cell.Member("reason", Cell.of(step.reason)));
            members.add(new Cell.Member("inferred_from", Cell.frame(step.first.frame())));
        } else if (step.kind != Step.Kind.INVALIDATE) {
            members.add(new Cell.Member("last_frame", Cell.frame(step.last.frame())));
            members.add(new Cell.Member("count", Cell.of(step.count)));
            members.add(new Cell.Member("bytes", Cell.of(step.bytes)));
            members.add(new Cell.Member("refused", Cell.of(step.refused)));
        }
        return new Cell.Group(members, inWords(step));
    }

    public static String inWords(Step step) {
        if (!step.isSeen()) {
            return "[" + Words.of(step.kind) + "]";
        }
        String size = step.bytes == 0 ? "" : " " + Words.size(step.bytes);
        return Words.of(step.kind) + (step.count > 1 ? " x" + step.count : "") + size + " #" + step.first.frame()
                + (step.refused ? " refused" : "");
    }
}
