package org.rdmascope.cli;

import java.io.IOException;
import java.util.List;
import org.rdmascope.fields.DissectedFrame;
import org.rdmascope.fields.Effort;
import org.rdmascope.fields.TextBuffer;
import org.rdmascope.filter.Filter;
import org.rdmascope.stats.Conversations;

/** One {@code -z}: it sees every packet that passes its own filter, whatever {@code -Y} says, and prints at the end. */
abstract class Statistic implements PacketPrinter {
    private static final String KNOWN =
            "io,phs[,FILTER], conv,eth|ip|ipv6|tcp|udp|infiniband[,FILTER] and expert[,error|warn|note][,FILTER]";

    final String filterText;
    private final Filter filter;
    private final Effort effort;

    Statistic(String filterText, Effort effort) throws IOException {
        this.filterText = filterText;
        this.filter = Filters.compile(filterText);
        this.effort = effort.and(Effort.of(filter.fields()));
    }

    static Statistic of(String request) throws IOException {
        String[] parts = request.split(",", 3);
        String second = parts.length > 1 ? parts[1] : "";
        String rest = parts.length > 2 ? parts[2] : "";
        if (parts[0].equals("io") && second.equals("phs")) {
            return new HierarchyStatistic(rest);
        }
        if (parts[0].equals("expert")) {
            int level = List.of("error", "warn", "note", "chat", "comment").indexOf(second);
            return new ExpertStatistic(
                    level < 0 ? Integer.MAX_VALUE : level,
                    level < 0 && parts.length > 1 ? request.substring("expert,".length()) : rest);
        }
        for (Conversations.Kind kind : Conversations.Kind.values()) {
            if (parts[0].equals("conv") && kind.name().equalsIgnoreCase(second)) {
                return new ConversationStatistic(kind, rest);
            }
        }
        throw new UsageException("-z " + request + " is not supported; there are " + KNOWN);
    }

    abstract void add(DissectedFrame packet);

    @Override
    public final Effort effort() {
        return effort;
    }

    @Override
    public final void print(DissectedFrame packet, TextBuffer out) {
        if (filter.test(packet)) {
            add(packet);
        }
    }
}
