package org.rdmascope.browse;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gives a result that is still open a row, which it keeps as it changes and when it is final. */
final class OpenRows<R> {
    private final RowLog<R> log;
    private final Function<R, Object> identity;
    private final Consumer<R> neverShown;
    private final Map<Object, Row<R>> shown = new HashMap<>();

    /** {@code neverShown} takes the final results that had no row yet. */
    OpenRows(RowLog<R> log, Function<R, Object> identity, Consumer<R> neverShown) {
        this.log = log;
        this.identity = identity;
        this.neverShown = neverShown;
    }

    void soFar(R result) {
        shown.compute(identity.apply(result), (unused, before) -> {
            Row<R> row = new Row<>(before == null ? log.size() : before.index(), result);
            if (!row.equals(before)) {
                log.put(row.index(), result);
            }
            return row;
        });
    }

    void finished(R result) {
        Row<R> row = shown.isEmpty() ? null : shown.remove(identity.apply(result));
        if (row == null) {
            neverShown.accept(result);
        } else {
            log.put(row.index(), result);
        }
    }
}
