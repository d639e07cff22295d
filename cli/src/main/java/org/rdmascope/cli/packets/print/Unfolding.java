package org.rdmascope.cli.packets.print;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.wire.Field;

/**
 * Which nodes of a tree show what is inside them.
 *
 * @param named those of {@code -j}, which show their children
 * @param whole those of {@code -J}, which show everything below them
 */
public record Unfolding(Set<String> named, Set<String> whole) {
    private static final Unfolding ALL = new Unfolding(Set.of(), Set.of());

    /** Each word is a list of names with spaces between them. As in tshark, a name that nothing has is no error. */
    public static Unfolding of(List<String> named, List<String> whole, String format) {
        if (!List.of("json", "ek", "pdml").contains(format) && !(named.isEmpty() && whole.isEmpty())) {
            throw new UsageException("-j and -J need -T json, ek or pdml; for text there is -O");
        }
        return new Unfolding(names(named), names(whole));
    }

    private static Set<String> names(List<String> lists) {
        Set<String> names = new HashSet<>();
        lists.forEach(list -> names.addAll(List.of(list.split("[ ,]+", -1))));
        return names;
    }

    boolean opens(DetailNode node) {
        Field field = node.field();
        return field == null
                || (named.isEmpty() && whole.isEmpty())
                || named.contains(field.name())
                || whole.contains(field.name());
    }

    Unfolding below(DetailNode node) {
        Field field = node.field();
        return field != null && whole.contains(field.name()) ? ALL : this;
    }
}
