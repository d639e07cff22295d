package org.rdmascope.cli.packets.statistics;

import java.io.IOException;
import java.util.List;
import org.rdmascope.cli.packets.Filters;
import org.rdmascope.cli.packets.print.PacketPrinter;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.output.stats.Conversations;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.filter.Filter;

/** One {@code -z}: it sees every packet that passes its own filter, whatever {@code -Y} says, and prints at the end. */
public abstract class Statistic implements PacketPrinter {
    static final String WIDE_RULE = "=".repeat(80) + "\n";

    private static final String KNOWN = "io,phs[,FILTER], io,stat,SECONDS[,COLUMN...], "
            + "conv|endpoints,eth|ip|ipv6|tcp|udp|infiniband[,FILTER], expert[,error|warn|note][,FILTER], "
            + "rpc,programs, rpc,srt,PROGRAM,VERSION[,FILTER], scsi,srt,0[,FILTER] and smb2,srt[,FILTER]";

    final String filterText;
    private final Filter filter;
    private final AnalysisLevel effort;

    Statistic(String filterText, AnalysisLevel effort, GrammarFields own) throws IOException {
        this.filterText = filterText;
        this.filter = Filters.compile(filterText, own);
        this.effort = effort.and(AnalysisLevel.of(filter.fields()));
    }

    public static Statistic of(String request, GrammarFields own) throws IOException {
        String[] parts = request.split(",", 3);
        String second = parts.length > 1 ? parts[1] : "";
        String rest = parts.length > 2 ? parts[2] : "";
        if (parts[0].equals("io") && second.equals("phs")) {
            return new HierarchyStatistic(rest, own);
        }
        if (parts[0].equals("io") && second.equals("stat")) {
            return IntervalStatistic.parse(rest, own);
        }
        Statistic times = switch (parts[0] + "," + second) {
            case "rpc,programs" -> new ProgramStatistic();
            case "rpc,srt" -> ResponseTimeStatistic.rpc(rest, own);
            case "scsi,srt" -> ResponseTimeStatistic.scsi(rest, own);
            case "smb2,srt" -> ResponseTimeStatistic.smb2(rest, own);
            default -> null;
        };
        if (times != null) {
            return times;
        }
        if (parts[0].equals("follow")) {
            throw new UsageException("-z follow is not supported; use 'rdmascope data CAPTURE --connection N'");
        }
        if (parts[0].equals("expert")) {
            int level = List.of("error", "warn", "note", "chat", "comment").indexOf(second);
            return new ExpertStatistic(
                    level < 0 ? Integer.MAX_VALUE : level,
                    level < 0 && parts.length > 1 ? request.substring("expert,".length()) : rest,
                    own);
        }
        for (Conversations.Kind kind : Conversations.Kind.values()) {
            if (parts[0].equals("conv") && kind.name().equalsIgnoreCase(second)) {
                return new ConversationStatistic(kind, rest, own);
            }
            if (parts[0].equals("endpoints") && kind.name().equalsIgnoreCase(second)) {
                return new EndpointStatistic(kind, rest, own);
            }
        }
        throw new UsageException("-z " + request + " is not supported; there are " + KNOWN);
    }

    abstract void add(DissectedFrame packet);

    final String heading(String title) {
        return WIDE_RULE + title + "\nFilter:" + (filterText.isEmpty() ? "<No Filter>" : filterText) + "\n";
    }

    @Override
    public final AnalysisLevel effort() {
        return effort;
    }

    @Override
    public final void print(DissectedFrame packet, TextBuffer out) {
        if (filter.test(packet)) {
            add(packet);
        }
    }
}
