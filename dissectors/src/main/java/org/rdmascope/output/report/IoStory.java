package org.rdmascope.output.report;

import static org.rdmascope.output.report.Grid.Heading.number;
import static org.rdmascope.output.report.Grid.Heading.words;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.StringJoiner;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.output.stats.Blame;
import org.rdmascope.output.stats.CommandGroup;
import org.rdmascope.output.stats.ConnectionGroups;
import org.rdmascope.output.stats.IoStatistics;
import org.rdmascope.text.Words;

/** The commands of a capture in sentences and tables, whatever the report's format. */
public final class IoStory {
    private static final int DEPTH_SLICES = 24;
    private static final int MEMBERS_NAMED = 6;

    private IoStory() {}

    public static List<Line> summary(IoStatistics io) {
        CommandGroup all = io.all();
        List<Line> lines = new ArrayList<>();
        String rates = io.spanNanos() == 0 || !all.hasRate()
                ? ""
                : " in " + Words.duration(io.spanNanos()) + ": " + small(io.perSecond(all.completed())) + " IOPS, "
                        + throughput(io, all) + " on average";
        lines.add(new Line(
                "Completed",
                Words.count(all.completed(), "command")
                        + rates
                        + (all.incomplete() == 0
                                ? ""
                                : "; " + all.incomplete() + " more did not complete in the capture")));
        if (all.latency(100).isPresent()) {
            lines.add(new Line(
                    "Latency",
                    "median " + latency(all, 50) + ", 90% " + latency(all, 90) + ", 99% " + latency(all, 99)
                            + (all.completed() < 1000 ? "" : ", 99.9% " + latency(all, 99.9)) + ", longest "
                            + latency(all, 100) + " (at the capture point)"));
        }
        String blame = Blame.inWords(io);
        lines.add(new Line(
                "Whose time",
                blame == null
                        ? "unknown: the capture lacks the acknowledgments that tell the network from the target"
                        : blame + ". " + Blame.caveat(io)));
        lines.add(new Line(
                "Queue depth",
                "peak " + io.peakDepth()
                        + (io.peakDepthOfOneConnection() == io.peakDepth()
                                ? ""
                                : " (" + io.peakDepthOfOneConnection() + " on one connection)")
                        + ", mean " + small(io.meanDepth())));
        return lines;
    }

    /** On one line, without the figures that the verdict has given. */
    static String brief(IoStatistics io, Said said) {
        CommandGroup all = io.all();
        StringJoiner words = new StringJoiner(", ").add(Words.count(all.completed(), "command") + " completed");
        List<String> figures = new ArrayList<>();
        if (io.spanNanos() > 0 && all.hasRate()) {
            figures.add(small(io.perSecond(all.completed())) + " IOPS");
            figures.add(throughput(io, all));
        }
        if (all.latency(100).isPresent()) {
            figures.add("median latency " + latency(all, 50));
            figures.add("longest " + latency(all, 100));
        }
        figures.stream().filter(said::isNews).forEachOrdered(figure -> words.add(said.say(figure)));
        return words.toString();
    }

    /** For a terminal, which gets no plot. */
    public static Line depthOverTime(IoStatistics io) {
        double[] points = io.depth().points();
        int width = Math.max(1, (points.length + DEPTH_SLICES - 1) / DEPTH_SLICES);
        StringJoiner peaks = new StringJoiner(" ");
        for (int from = 0; from < points.length; from += width) {
            peaks.add(Words.rounded(Arrays.stream(points, from, Math.min(points.length, from + width))
                    .max()
                    .orElse(0)));
        }
        return new Line("", "peak in each " + Words.duration(width * io.depth().bucketNanos()) + ": " + peaks);
    }

    /** The groups that moved most data and then those that took most time. */
    public static Grid byCommand(IoStatistics io, int most) {
        return byCommand(
                io,
                most,
                Comparator.comparingLong((CommandGroup group) -> group.largest() == 0 ? 0 : group.bytes())
                        .thenComparingDouble(CommandGroup::totalNanos));
    }

    /** The groups that took most time. */
    public static Grid byTimeTaken(IoStatistics io, int most) {
        return byCommand(io, most, Comparator.comparingDouble(CommandGroup::totalNanos));
    }

    private static Grid byCommand(IoStatistics io, int most, Comparator<CommandGroup> weight) {
        List<List<String>> rows = io.groups().values().stream()
                .sorted(weight.reversed())
                .limit(most)
                .map(group -> List.of(
                        group.name,
                        size(group),
                        Long.toString(group.count()),
                        Long.toString(group.failed()),
                        group.hasRate() ? small(io.perSecond(group.completed())) : "-",
                        group.bytes() == 0 || !group.hasRate() ? "-" : throughput(io, group),
                        latency(group, 50),
                        latency(group, 90),
                        latency(group, 99),
                        latency(group, 100)))
                .toList();
        return new Grid(
                List.of(
                        words("Command"),
                        number("Size"),
                        number("Count"),
                        number("Failed"),
                        number("IOPS"),
                        number("Throughput"),
                        number("Median"),
                        number("90%"),
                        number("99%"),
                        number("Longest")),
                rows);
    }

    public static Grid slowest(IoStatistics io, int most) {
        List<List<String>> rows = io.slowest().stream()
                .limit(most)
                .map(command -> List.of(
                        command.name(),
                        command.bytesAsked() <= 0 ? "-" : Words.size(command.bytesAsked()),
                        Integer.toString(command.connection()),
                        command.sent().frame() + "-" + command.ended().frame(),
                        Words.duration(command.countedLatency().orElse(0)),
                        phase(command)))
                .toList();
        return new Grid(
                List.of(
                        words("Slowest"),
                        number("Size"),
                        number("Conn"),
                        number("Frames"),
                        number("Latency"),
                        words("Where the time went")),
                rows);
    }

    private static String phase(CommandResult command) {
        LatencySplit split = command.split();
        LatencySplit.Wait wait = split == null ? null : split.mainWait();
        String where = split == null || wait == null
                ? "unknown"
                : Words.duration(split.nanos(wait.party())) + " " + Blame.place(wait.party()) + ": "
                        + wait.reason().words();
        return command.completed() == null ? where + " (never completed)" : where;
    }

    public static List<Line> groups(ConnectionGroups groups, int most) {
        List<Line> sentences = new ArrayList<>();
        groups.groups().entrySet().stream()
                .sorted(Comparator.comparingInt(
                        entry -> entry.getValue().members.get(0).connection()))
                .limit(most)
                .forEach(entry -> {
                    ConnectionGroups.Key key = entry.getKey();
                    ConnectionGroups.Group group = entry.getValue();
                    StringJoiner members = new StringJoiner(", ");
                    group.members.stream()
                            .limit(MEMBERS_NAMED)
                            .forEach(
                                    member -> members.add(member.role() + " (connection " + member.connection() + ")"));
                    sentences.add(new Line(
                            sentences.isEmpty() ? "Queues" : "",
                            key.initiator() + " -> " + key.target() + ", " + key.name() + ": "
                                    + Words.count(group.commands, "command") + " on " + members
                                    + (group.count > MEMBERS_NAMED
                                            ? " and " + (group.count - MEMBERS_NAMED) + " more"
                                            : "")));
                });
        return sentences;
    }

    private static String small(double value) {
        return value > 0 && value < 0.01 ? "<0.01" : Words.rounded(value);
    }

    private static String size(CommandGroup group) {
        if (group.largest() == 0) {
            return "-";
        }
        return (group.smallest() == group.largest() ? "" : Words.size(group.smallest()) + " to ")
                + Words.size(group.largest());
    }

    private static String throughput(IoStatistics io, CommandGroup group) {
        double rate = Byte.SIZE * io.perSecond(group.bytes());
        return rate > 0 && rate < 1 ? "<1 b/s" : Words.rate(Math.round(rate));
    }

    private static String latency(CommandGroup group, double percentile) {
        OptionalLong nanos = group.latency(percentile);
        return nanos.isPresent() ? Words.duration(nanos.getAsLong()) : "-";
    }
}
