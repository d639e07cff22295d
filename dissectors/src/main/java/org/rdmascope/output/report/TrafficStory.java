package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.rdmascope.model.flow.FlowCounts;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.PeerGroup;
import org.rdmascope.model.flow.SlowFlow;
import org.rdmascope.output.stats.Talkers;
import org.rdmascope.output.stats.TrafficSummary;
import org.rdmascope.text.Words;

/** The traffic as a whole, in words. */
final class TrafficStory {
    /** With fewer, the connections' own sections say it all. */
    private static final int MANY_CONNECTIONS = 8;

    private static final int TALKERS_SHOWN = 3;
    private static final int OUTLIERS_SHOWN = 5;

    private TrafficStory() {}

    static void write(TrafficSummary traffic, TextPage page) {
        if (traffic.connections() >= MANY_CONNECTIONS) {
            page.blank();
            page.heading("Traffic");
            lines(traffic, OUTLIERS_SHOWN).forEach(page::line);
        }
    }

    static List<Line> lines(TrafficSummary traffic, int mostOutliers) {
        FlowResult total = traffic.total();
        Talkers senders = traffic.senders();
        Talkers receivers = traffic.receivers();
        List<Line> lines = new ArrayList<>();
        lines.add(new Line(
                "In all",
                Words.count(total.flows(), "flow") + " with data from " + Words.count(senders.count(), "host") + " to "
                        + Words.count(receivers.count(), "host") + ": " + volume(total)
                        + (total.counts().estimated()
                                ? ", estimated from samples"
                                : traffic.isSampled()
                                        ? " in the samples alone. The capture seems sampled, so every amount and rate here is far below the real one"
                                        : "")));
        lines.add(new Line("Congestion", congestion(total, traffic.isSampled())));
        lines.add(new Line("Top senders", talkers(senders, total)));
        lines.add(new Line("Top receivers", talkers(receivers, total)));
        traffic.largestGroups().forEach(group -> lines.add(new Line("Similar flows", spread(group))));
        List<SlowFlow> shown = traffic.slowFlows().stream().limit(mostOutliers).toList();
        shown.forEach(slow -> lines.add(new Line(
                "Outlier",
                name(slow.id()) + ", at " + Words.rate(slow.bitsPerSecond()) + " against "
                        + Words.rate(slow.usualBitsPerSecond()) + ": "
                        + slow.reason().words())));
        if (traffic.slowCount() > shown.size()) {
            lines.add(
                    new Line(
                            "Outliers",
                            traffic.slowCount() - shown.size()
                                    + " more; 'rdmascope flows --data-only --sort bits_per_second --reverse' lists the slowest first"));
        } else if (shown.isEmpty()) {
            lines.add(new Line(
                    "Outliers",
                    traffic.isSampled()
                            ? "not checked, since samples do not show whole messages"
                            : traffic.largestGroups().isEmpty()
                                    ? "not checked, since too few flows do the same work at the same time"
                                    : "no flow is far slower than others that do the same work"));
        }
        return lines;
    }

    static String name(FlowId flow) {
        return flow.from() + " to " + flow.to() + " (connection " + flow.connection() + ")";
    }

    static String volume(FlowResult flow) {
        Long rate = flow.bitsPerSecond();
        return Words.size(flow.counts().bytes()) + (rate == null ? "" : " at " + Words.rate(rate));
    }

    private static String congestion(FlowResult total, boolean sampled) {
        FlowCounts counts = total.counts();
        StringJoiner signs = new StringJoiner(", ")
                .setEmptyValue("no marks, CNPs or pauses seen"
                        + (sampled ? " in the samples, which do not show resends" : ", and no resends"));
        if (counts.marks() > 0) {
            signs.add(Words.percent((double) counts.marks() / (double) counts.packets()) + " of the packets marked");
        }
        if (counts.cnps() > 0) {
            signs.add(Words.count(counts.cnps(), "CNP"));
        }
        if (counts.trimmedPackets() > 0) {
            signs.add(Words.count(counts.trimmedPackets(), "packet") + " trimmed");
        }
        if (counts.resentPackets() > 0) {
            signs.add(Words.count(counts.resentPackets(), "packet") + " resent");
        }
        if (total.pausedNanos() != null && total.pausedNanos() > 0) {
            signs.add("flows paused for up to " + Words.duration(total.pausedNanos()));
        }
        return signs.toString();
    }

    private static String talkers(Talkers hosts, FlowResult total) {
        return hosts.busiest(TALKERS_SHOWN).stream()
                .map(talker -> Objects.toString(talker.host(), "others") + " ("
                        + Words.size(talker.bytes()) + ", "
                        + Words.percent((double) talker.bytes()
                                / (double) total.counts().bytes()) + ")")
                .collect(Collectors.joining(", "));
    }

    private static String spread(PeerGroup group) {
        return group.flows() + " with " + (group.byRead() ? "READs" : "messages") + " of about "
                + Words.size(group.messageSize()) + " run at " + range(group.rates(), Words::rate)
                + (group.latencies() == null ? "" : "; a message takes " + range(group.latencies(), Words::duration));
    }

    private static String range(PeerGroup.Spread spread, LongFunction<String> words) {
        String least = words.apply(spread.least());
        String most = words.apply(spread.most());
        return least.equals(most) ? least : least + " to " + most + " (median " + words.apply(spread.median()) + ")";
    }
}
