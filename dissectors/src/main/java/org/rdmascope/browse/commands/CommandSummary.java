package org.rdmascope.browse.commands;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.RowLog;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.Levels;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.stats.IoStatistics;

/**
 * The figures that the report gives of all commands, for those of a query.
 *
 * @param slowest the rows of {@link IoStatistics#slowest}
 */
public record CommandSummary(IoStatistics figures, List<Row<CommandResult>> slowest) {
    private record End(long time, int connection) {}

    /** Interrupting the thread stops it. */
    public static CommandSummary of(IndexedCapture capture, RowQuery<CommandResult> query, DoubleConsumer progress)
            throws IOException {
        Report report = capture.report();
        IoStatistics figures = report != null && query.sortedBy("", false).equals(RowQuery.all())
                ? report.io()
                : count(capture.io(), query, progress);
        RowLog<CommandResult>.Reader reader = capture.io().reader();
        List<Row<CommandResult>> slowest = new ArrayList<>();
        for (CommandResult command : figures.slowest()) {
            long frame = command.sent().frame();
            slowest.addAll(
                    reader.find(new Extent(command.connection(), frame, frame), row -> row.id() == command.id(), 1));
        }
        return new CommandSummary(figures, slowest);
    }

    /** Tells the statistics of the rows, and of the depths that they make, as the engine would. */
    private static IoStatistics count(RowLog<CommandResult> log, RowQuery<CommandResult> query, DoubleConsumer progress)
            throws IOException {
        IoStatistics figures = new IoStatistics();
        Bus results = new Bus();
        figures.watch(results);
        Predicate<CommandResult> matches = query.test(log.kind());
        PriorityQueue<End> ends = new PriorityQueue<>(Comparator.comparingLong(End::time));
        Map<Integer, Integer> depths = new HashMap<>();
        double size = (double) log.size();
        log.reader().scan(query.within(), row -> {
            progress.accept((double) row.index() / size);
            CommandResult command = row.value();
            if (matches.test(command) && !command.awaitsEvent()) {
                long now = command.sent().time();
                while (!ends.isEmpty() && ends.element().time() <= now) {
                    End end = ends.remove();
                    results.publish(new Levels.Commands(
                            end.connection(), end.time(), depths.merge(end.connection(), -1, Integer::sum)));
                }
                ends.add(new End(now + command.waited().orElse(0), command.connection()));
                results.publish(new Levels.Commands(
                        command.connection(), now, depths.merge(command.connection(), 1, Integer::sum)));
                results.publish(new CommandResult.Sketch(command, () -> command));
            }
            return true;
        });
        return figures;
    }
}
