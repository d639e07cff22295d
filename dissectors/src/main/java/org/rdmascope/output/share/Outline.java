package org.rdmascope.output.share;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.OperationResult;
import org.rdmascope.source.Frame;

/** The diagnosis of some frames without their addresses, names and frame numbers: what a copy must have in common with its original. */
final class Outline {
    private final Engine engine;
    private final Map<String, Long> findings = new TreeMap<>();

    /** Sums over the rows, in whatever order they come. */
    private long operations;

    private long commands;

    Outline(Options options) {
        Bus results = new Bus()
                .on(
                        Finding.class,
                        finding -> findings.merge(
                                finding.rule().id(),
                                mixed(finding.severity(), finding.connection(), finding.count()),
                                Long::sum))
                .on(
                        OperationResult.class,
                        row -> operations += mixed(
                                row.connection(), row.kind(), row.length(), row.key(), row.address(), row.status()))
                .on(
                        CommandResult.class,
                        row -> commands += mixed(row.connection(), row.name(), row.length(), row.status()));
        engine = new Engine(options, results, null);
    }

    private static long mixed(@Nullable Object... values) {
        return new SplittableRandom(Arrays.hashCode(values)).nextLong();
    }

    void add(Frame frame) {
        engine.accept(frame);
    }

    void finish(OptionalLong drops) {
        engine.finish(drops);
    }

    /** The ids of the findings and the names of the tables that are not the same. */
    List<String> differencesFrom(Outline other) {
        Set<String> ids = new TreeSet<>(findings.keySet());
        ids.addAll(other.findings.keySet());
        ids.removeIf(id -> Objects.equals(findings.get(id), other.findings.get(id)));
        List<String> different = new ArrayList<>(ids);
        if (operations != other.operations) {
            different.add("operations");
        }
        if (commands != other.commands) {
            different.add("io");
        }
        return different;
    }
}
