package org.rdmascope.output.table;

import java.util.function.Function;

/**
 * A column of a table.
 *
 * @param key its name in CSV; in JSON each dot is a level of nesting. Users' scripts depend on it
 * @param heading its title where people read the table, or empty to leave it out there
 */
public record Column<R>(String key, String heading, Function<R, Cell> value) {
    public boolean isShown() {
        return !heading.isEmpty();
    }
}
