package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rdmascope.model.CommandOutcome;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.CommandStep;
import org.rdmascope.model.FrameSet;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.output.stats.Blame;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/** One command's whole chain in words, with a bar for the time of each step and each wait. */
public final class CommandStory {
    private static final int BAR_WIDTH = 24;

    private record Row(long from, long to, char mark, String who, String what, String frames) {}

    private CommandStory() {}

    public static String heading(CommandResult command) {
        return command.name() + (command.bytesAsked() > 0 ? " of " + Words.size(command.bytesAsked()) : "")
                + (command.offset() == null
                        ? ""
                        : (command.unit() == null ? " at offset " : " at LBA ") + command.offset())
                + (command.subject() == null ? "" : " in \"" + command.subject() + "\"") + " from " + command.from()
                + " on connection " + command.connection();
    }

    public static List<Line> lines(CommandResult command) {
        List<Line> lines = new ArrayList<>();
        CommandStatus answer = command.answer();
        lines.add(new Line(
                "Outcome",
                (answer == null || command.outcome() != CommandOutcome.COMPLETED
                                ? Words.of(command.outcome())
                                : answer.words())
                        + (command.waited().isPresent()
                                ? ", after " + Words.duration(command.waited().getAsLong())
                                : "")));
        LatencySplit split = command.split();
        if (split != null) {
            lines.add(new Line(
                    "Whose time",
                    Stream.of(LatencySplit.Party.values())
                            .map(party -> Words.duration(split.nanos(party)) + " " + Blame.place(party))
                            .collect(Collectors.joining(", "))));
        }
        lines.add(new Line("Frames", command.frames() + " (filter: rdma.io.id == " + command.id() + ")"));
        return lines;
    }

    /** Without its frames. Inferred steps stand in brackets. */
    public static String words(CommandStep step) {
        String words = Words.of(step.kind())
                + (step.count() > 1 ? " x" + step.count() : "")
                + (step.bytes() > 0 ? " " + Words.size(step.bytes()) : "")
                + (step.key() == null ? "" : " " + Hex.key(step.key()))
                + (step.sinkKey() == null ? "" : " into " + Hex.key(step.sinkKey()))
                + (step.refused() ? ", refused" : "");
        return step.isSeen() ? words : "[" + words + "]";
    }

    public static String actor(CommandResult command, CommandStep step) {
        return step.by() == command.side() ? "initiator" : "target";
    }

    static Grid steps(CommandResult command) {
        List<Row> rows = new ArrayList<>();
        for (CommandStep step : command.steps()) {
            String frames = step.isSeen()
                    ? "#" + new FrameSet.Run(step.first().frame(), step.last().frame()).words()
                    : "";
            rows.add(new Row(
                    step.first().time(),
                    step.last().time(),
                    step.isSeen() ? '#' : '.',
                    actor(command, step),
                    words(step),
                    frames));
        }
        List<LatencySplit.Wait> waits =
                command.split() == null ? List.of() : command.split().waits();
        for (LatencySplit.Wait wait : waits) {
            rows.add(new Row(
                    wait.from(),
                    wait.to(),
                    '-',
                    Words.of(wait.party()),
                    Words.duration(wait.nanos()) + ": " + wait.reason().words(),
                    ""));
        }
        rows.sort(Comparator.comparingLong(Row::from));
        long start = command.sent().time();
        long span = Math.max(1, command.ended().time() - start);
        return new Grid(
                List.of(
                        Grid.Heading.number("Time"),
                        Grid.Heading.words(""),
                        Grid.Heading.words("Who"),
                        Grid.Heading.words("Step or wait"),
                        Grid.Heading.words("Frames")),
                rows.stream()
                        .map(row -> List.of(
                                Words.duration(row.from - start),
                                bar(column(row.from - start, span), column(row.to - start, span), row.mark),
                                row.who,
                                row.what,
                                row.frames))
                        .toList());
    }

    private static int column(long nanos, long span) {
        return (int) Math.max(0, Math.min(BAR_WIDTH - 1, (double) nanos / (double) span * BAR_WIDTH));
    }

    private static String bar(int from, int to, char mark) {
        return "|" + " ".repeat(from) + String.valueOf(mark).repeat(Math.max(from, to) - from + 1)
                + " ".repeat(BAR_WIDTH - 1 - Math.max(from, to)) + "|";
    }
}
