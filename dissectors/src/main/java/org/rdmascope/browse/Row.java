package org.rdmascope.browse;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rdmascope.output.table.Cell;
import org.rdmascope.text.Words;

/** A result and its place in a {@link RowLog}, which stays the same in any order. */
public record Row<R>(long index, R value) {}
