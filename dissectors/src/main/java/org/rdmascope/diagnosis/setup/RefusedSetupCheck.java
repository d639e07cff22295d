package org.rdmascope.diagnosis.setup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Standing;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Explanation;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Offered;
import org.rdmascope.transport.event.Opened;
import org.rdmascope.transport.event.RefusedConnect;
import org.rdmascope.transport.event.RepeatedConnect;

/** Refused set-ups, each judged by what follows it, and TCP connects that failed before MPA began. */
public final class RefusedSetupCheck implements Check {
    /** NFS over RDMA and SMB Direct, whose ports serve nothing else. */
    static final Set<Integer> RDMA_PORTS = Set.of(20049, 5445);

    private static final int MAX_SERVICES = 4096;
    private static final int MAX_ACCEPTED = 16;

    /** Long enough for another try to be begun and accepted. */
    private static final long SEQUEL_NANOS = 2 * RefusedSetup.PROMPT_NANOS;

    private record Attempts(Address client, Listener listener, boolean refused) {}

    private final Ledger ledger;
    private final Surroundings around;

    /** The TCP listeners that are seen to be iWARP's, and the failed connects to those that a later connection may show to be. */
    private final Set<Listener> known = new HashSet<>();

    private final Map<Listener, Map<Attempts, FrameCount>> doubtful = new HashMap<>();
    private int doubtfulCount;

    /** For hosts with a refusal that is not settled yet. */
    private final Map<HostPair, List<RefusedSetup.Accepted>> accepted = new HashMap<>();

    private final Map<HostPair, Integer> unsettled = new HashMap<>();
    private final Set<Attempts> refusedBefore = new LinkedHashSet<>();

    public RefusedSetupCheck(Ledger ledger, Surroundings around) {
        this.ledger = ledger;
        this.around = around;
    }

    @Override
    public void watch(Bus events) {
        events.on(Opened.class, opened -> opened(opened.connection()))
                .on(Offered.class, this::offered)
                .on(Standing.class, this::connection)
                .on(
                        RefusedConnect.class,
                        event -> tcpFailed(
                                new Attempts(
                                        event.reset().destination,
                                        new Listener(event.reset().source, event.reset().sourcePort),
                                        true),
                                event.reset().moment()))
                .on(
                        RepeatedConnect.class,
                        event -> tcpFailed(
                                new Attempts(
                                        event.syn().source,
                                        new Listener(event.syn().destination, event.syn().destinationPort),
                                        false),
                                event.syn().moment()));
    }

    private void offered(Offered event) {
        Connection connection = event.connection();
        // A second try with an older revision shows what the first refusal meant, whatever becomes of it.
        boolean counts = event.side() == Side.PASSIVE ? !event.offer().isRejection() : connection.fallbackFrom != 0;
        List<RefusedSetup.Accepted> sequels = counts && !accepted.isEmpty()
                ? accepted.get(HostPair.of(connection.active.address, connection.passive.address))
                : null;
        if (sequels != null && sequels.size() < 2 * MAX_ACCEPTED) {
            sequels.add(new RefusedSetup.Accepted(connection, privateDataOf(connection)));
        }
    }

    private static @Nullable String privateDataOf(Connection connection) {
        Offer request = connection.active.offer;
        return request == null ? null : Hex.withoutPadding(request.privateData().toArray());
    }

    private void connection(Standing standing) {
        Connection connection = standing.connection();
        Rejection rejection = connection.rejection;
        if (rejection != null) {
            judge(
                    Observation.during(connection.start.time(), rejection.at().time())
                            .on(connection)
                            .frames(
                                    connection.requests().first(),
                                    rejection.at().frame()),
                    RejectionWords.claim(standing, rejection),
                    new Attempts(
                            connection.active.address,
                            new Listener(connection.passive.address, connection.passive.port),
                            true),
                    rejection.at(),
                    connection);
        }
    }

    private void judge(Observation observed, Claim claim, Attempts who, Moment at, @Nullable Connection attempt) {
        HostPair hosts = HostPair.of(who.client, who.listener.address());
        List<RefusedSetup.Accepted> sequels = accepted.computeIfAbsent(hosts, unused -> acceptedAround(who, at));
        unsettled.merge(hosts, 1, Integer::sum);
        boolean isFirst = ledger.isReviewing() ? !refusedBefore.contains(who) : refusedBefore.add(who);
        if (refusedBefore.size() > MAX_SERVICES) {
            refusedBefore.remove(refusedBefore.iterator().next());
        }
        RefusedSetup refused = new RefusedSetup(
                claim,
                who.client,
                who.listener,
                at,
                attempt,
                attempt == null ? null : privateDataOf(attempt),
                isFirst,
                sequels,
                around);
        ledger.settleAfter(SEQUEL_NANOS, observed, () -> {
            if (unsettled.merge(hosts, -1, (count, less) -> count == 1 ? null : count + less) == null) {
                accepted.remove(hosts);
            }
            return Explanation.best(SequelOfRefusal.ALL, refused, () -> claim);
        });
    }

    private List<RefusedSetup.Accepted> acceptedAround(Attempts who, Moment at) {
        return around.between(who.client, who.listener.address()).stream()
                .map(Surroundings.Ends::connection)
                .filter(other -> other.rejection == null
                        && other.passive.offer != null
                        && Math.abs(other.start.time() - at.time()) <= RefusedSetup.PROMPT_NANOS)
                .limit(MAX_ACCEPTED)
                .map(other -> new RefusedSetup.Accepted(other, privateDataOf(other)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void opened(Connection connection) {
        if (connection.transport.isByteStream() && known.size() < MAX_SERVICES) {
            recognise(new Listener(connection.passive.address, connection.passive.port));
            if (connection.setup == Setup.INFERRED) {
                recognise(new Listener(connection.active.address, connection.active.port));
            }
        }
    }

    private void recognise(Listener listener) {
        Map<Attempts, FrameCount> earlier = known.add(listener) ? doubtful.remove(listener) : null;
        if (earlier != null) {
            doubtfulCount -= earlier.size();
            earlier.forEach((attempts, frames) -> tcpFailed(attempts, frames, Severity.WARNING));
        }
    }

    private void tcpFailed(Attempts attempts, Moment at) {
        if (known.contains(attempts.listener())
                || RDMA_PORTS.contains(attempts.listener().port())) {
            tcpFailed(attempts, FrameCount.NONE.and(at), attempts.refused() ? Severity.ERROR : Severity.WARNING);
        } else if (doubtfulCount < MAX_SERVICES) {
            Map<Attempts, FrameCount> failed =
                    doubtful.computeIfAbsent(attempts.listener(), unused -> new LinkedHashMap<>());
            doubtfulCount += failed.put(
                                    attempts,
                                    failed.getOrDefault(attempts, FrameCount.NONE)
                                            .and(at))
                            == null
                    ? 1
                    : 0;
        }
    }

    private void tcpFailed(Attempts attempts, FrameCount frames, Severity severity) {
        Observation observed = Observation.of(frames).between(attempts.client, attempts.listener.address());
        Claim claim = RejectionWords.ofTcp(attempts.client, attempts.listener, attempts.refused, severity)
                .times(frames.count());
        if (attempts.refused) {
            judge(observed, claim, attempts, new Moment(frames.first(), frames.firstTime()), null);
        } else {
            ledger.settle(observed, claim);
        }
    }
}
