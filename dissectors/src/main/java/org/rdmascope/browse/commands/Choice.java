package org.rdmascope.browse.commands;

import java.util.BitSet;
import java.util.function.Predicate;

/** Some commands that a person pointed at. */
public final class Choice {
    final Predicate<CommandIndex.Entry> holds;

    Choice(Predicate<CommandIndex.Entry> holds) {
        this.holds = holds;
    }

    /** Those that failed or hung, of the ones that the search keeps. */
    public static Choice troubled() {
        return new Choice(entry -> entry.matches() && entry.isTroubled());
    }

    /** By their places in the log. */
    public static Choice rows(BitSet places) {
        return new Choice(entry -> places.get((int) entry.place()));
    }
}
