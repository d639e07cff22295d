package org.rdmascope.diagnosis.contrast;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Review;

/** Failures that share hosts and a time, with what worked for those hosts around then. */
public final class Incident {
    private static final int MOST_HOSTS = 256;
    private static final int MOST_TRIALS = 1024;

    /** After a failure, successes are taken for this long. Reviews keep that going while a failure lasts. */
    private static final long WATCHED_NANOS = Review.QUIET_NANOS;

    private record Failure(String group, Trial trial) {}

    private final Set<Address> hosts = new HashSet<>();
    /** The hosts that those have connections with. */
    private final Set<Address> peers = new HashSet<>();

    private final Set<Connection> connections = new LinkedHashSet<>();
    private final Sample<Failure> failures = new Sample<>(MOST_TRIALS);
    private final Sample<Operation> operations = new Sample<>(MOST_TRIALS);
    private final Sample<Command> commands = new Sample<>(MOST_TRIALS);
    private long lastFailure;

    /** Successes before this count have been offered to it. */
    long takenUntil;

    boolean concerns(Connection connection) {
        return hosts.contains(connection.active.address) || hosts.contains(connection.passive.address);
    }

    boolean adjoins(Connection connection) {
        return concerns(connection)
                || peers.contains(connection.active.address)
                || peers.contains(connection.passive.address);
    }

    boolean has(Address host) {
        return hosts.contains(host);
    }

    /** Returns whether the host is new to it. */
    boolean widen(Address host) {
        return hosts.size() < MOST_HOSTS && hosts.add(host);
    }

    void touch(long now) {
        lastFailure = now;
    }

    boolean isWatching(long now) {
        return now - lastFailure <= WATCHED_NANOS;
    }

    long quietFor(long now) {
        return now - lastFailure;
    }

    void add(Connection connection) {
        if (connections.size() < MOST_TRIALS) {
            connections.add(connection);
            peers.add(connection.active.address);
            peers.add(connection.passive.address);
        }
    }

    void worked(Operation operation) {
        operations.offer(operation);
    }

    void worked(Command command) {
        commands.offer(command);
    }

    /** The failures of one group are counted together. */
    public void failed(String group, Trial trial) {
        failures.offer(new Failure(group, trial));
    }

    /** Null if nothing sets these failures apart. They are of one group and kind, and have been added. */
    public @Nullable Description describe(String group, List<Trial> subject, long captureStart) {
        Trial.Kind kind = subject.get(0).kind();
        List<Trial> all = failures.items().stream()
                .filter(failure -> failure.group.equals(group) && failure.trial.kind() == kind)
                .map(Failure::trial)
                .toList();
        Description found = contrast(subject, all, captureStart);
        if (kind != Trial.Kind.CONNECTION || (found != null && !found.advice().isEmpty())) {
            return found;
        }
        // Nothing sets the connections apart, but something may the requests that they died on.
        Description byRequest = contrast(firstUnanswered(subject), firstUnanswered(all), captureStart);
        return byRequest == null
                ? found
                : new Description(
                        byRequest.words(),
                        trial -> firstUnanswered(List.of(trial)).stream().anyMatch(byRequest.covers()),
                        byRequest.advice(),
                        byRequest.isBeyondChance(),
                        false,
                        null);
    }

    private static List<Trial> firstUnanswered(List<Trial> connections) {
        return connections.stream()
                .map(trial -> trial.sender().firstUnanswered)
                .filter(Objects::nonNull)
                .distinct()
                .map(Trial::of)
                .toList();
    }

    private @Nullable Description contrast(List<Trial> subject, List<Trial> all, long captureStart) {
        if (subject.isEmpty() || all.isEmpty()) {
            return null;
        }
        Trial first = subject.get(0);
        boolean movesData = first.command() != null && first.command().purpose.movesData();
        Predicate<Trial> isLike =
                trial -> trial.command() == null || trial.command().purpose.movesData() == movesData;
        Stream<Trial> successes = switch (first.kind()) {
            case SET_UP ->
                connections.stream()
                        .filter(connection -> connection.setup != Setup.INFERRED
                                && connection.established
                                && connection.rejection == null)
                        .map(Trial::setUp);
            case CONNECTION ->
                connections.stream()
                        .filter(connection -> connection.failure == null)
                        .flatMap(connection -> workingDirection(connection, first));
            case REQUEST -> operations.items().stream().map(Trial::of);
            case PACKET -> operations.items().stream().map(Trial::packetsOf);
            case COMMAND -> commands.items().stream().map(Trial::of);
        };
        boolean isSample = switch (first.kind()) {
            case SET_UP, CONNECTION -> connections.size() == MOST_TRIALS;
            case REQUEST, PACKET -> !operations.isWhole();
            case COMMAND -> !commands.isWhole();
        };
        List<Trial> likeFailures = all.stream().filter(isLike).toList();
        return likeFailures.isEmpty()
                ? null
                : new Contrast(subject, likeFailures, successes.filter(isLike).toList(), isSample, captureStart)
                        .describe();
    }

    /** If both directions worked, the one that is more like the failure's. */
    private static Stream<Trial> workingDirection(Connection connection, Trial failure) {
        return Stream.of(Side.values())
                .filter(side -> connection.end(side).lastAnsweredTime != Long.MIN_VALUE)
                .map(side -> Trial.connection(
                        connection,
                        side,
                        TimeSpan.between(connection.start.time(), connection.end(side).lastAnsweredTime)))
                .max(Comparator.comparing(trial -> trial.sender().address.equals(failure.sender().address)
                        || trial.receiver().address.equals(failure.receiver().address)))
                .stream();
    }
}
