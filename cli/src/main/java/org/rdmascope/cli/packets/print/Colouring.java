package org.rdmascope.cli.packets.print;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;

/** The colours of the packet list on a terminal: red for failures, yellow for stalls, cyan for set-up. */
final class Colouring {
    static final String RESET = "\033[0m";

    private record Rule(Filter filter, String colour) {}

    private final List<Rule> rules = List.of(
            rule(ColourRule.FAILURE.filter() + " || " + ColourRule.BAD_CRC.filter(), "\033[31m"),
            rule(ColourRule.STALL.filter(), "\033[33m"),
            rule(ColourRule.SETUP.filter(), "\033[36m"));

    private static Rule rule(String filter, String colour) {
        try {
            return new Rule(Filter.compile(filter), colour);
        } catch (FilterException e) {
            throw new IllegalStateException(e);
        }
    }

    @Nullable
    String of(DissectedFrame packet) {
        for (Rule rule : rules) {
            if (rule.filter.test(packet)) {
                return rule.colour;
            }
        }
        return null;
    }
}
