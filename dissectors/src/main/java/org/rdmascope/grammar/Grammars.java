package org.rdmascope.grammar;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.transport.event.Connection;

/** The grammars of one run and the rules that apply them. Of several rules that fit, the last one wins. */
public record Grammars(GrammarFields fields, List<GrammarRule> rules) {
    public static final Grammars NONE = new Grammars(GrammarFields.NONE, List.of());
    public static final String HELP = "Decode your own protocol with this Kaitai Struct grammar. Apply it with "
            + "-d rdma.port==N,ID or -d rdma.qp==N,ID. ID:send+write+immediate+private, or ID:all, gives it more than the Sends.";

    /** Takes all the grammars that were loaded together, in order. */
    public static Grammars of(List<Grammar> grammars, List<GrammarRule> rules) {
        return grammars.isEmpty()
                ? NONE
                : new Grammars(
                        new GrammarFields(grammars.stream()
                                .flatMap(grammar -> grammar.fields().stream())
                                .toList()),
                        List.copyOf(rules));
    }

    public boolean isEmpty() {
        return rules.isEmpty();
    }

    public boolean uses(Grammar grammar) {
        return rules.stream().anyMatch(rule -> rule.grammar().equals(grammar));
    }

    public @Nullable Grammar choose(Connection connection, Part part) {
        for (int i = rules.size() - 1; i >= 0; i--) {
            if (rules.get(i).parts().contains(part) && rules.get(i).covers(connection)) {
                return rules.get(i).grammar();
            }
        }
        return null;
    }

    @Nullable
    Grammar chooseForMulticast(int sourceQp) {
        for (int i = rules.size() - 1; i >= 0; i--) {
            if (rules.get(i).parts().contains(Part.SEND) && rules.get(i).coversMulticastFrom(sourceQp)) {
                return rules.get(i).grammar();
            }
        }
        return null;
    }
}
