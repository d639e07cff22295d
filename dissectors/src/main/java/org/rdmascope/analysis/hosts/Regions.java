package org.rdmascope.analysis.hosts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.rdmascope.analysis.Refused;
import org.rdmascope.analysis.hosts.Sightings.Fit;
import org.rdmascope.analysis.hosts.Sightings.Life;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Side;
import org.rdmascope.model.Step;
import org.rdmascope.source.host.HostSnapshot;
import org.rdmascope.source.host.HostSnapshot.Region;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.transport.event.Tick;

/** Finds the memory region that a host lists under a key. */
final class Regions {
    private static final int MAX_REFUSALS = 64;

    private final Owners owners;
    private final Bus events;
    private final Sightings<Region> regions =
            new Sightings<>(region -> Set.of(region.key().value()));

    /** They wait for the end, since the snapshot after a refusal tells as much as the one before it. */
    private final List<Refusal> refusals = new ArrayList<>();

    /** The capture has been analysed up to this time, at least. */
    private long now = Long.MIN_VALUE;

    Regions(Owners owners, Bus events) {
        this.owners = owners;
        this.events = events;
        events.on(Tick.class, tick -> now = Math.max(now, tick.now())).on(Refused.class, refused -> {
            if (refused.refusal().kind() == Refusal.Kind.ACCESS && refusals.size() < MAX_REFUSALS) {
                refusals.add(refused.refusal());
            }
        });
    }

    boolean accept(KnownHost host, HostSnapshot snapshot) {
        if (snapshot.capture() != null && snapshot.capture().running()) {
            now = Math.max(now, snapshot.timeNs());
        }
        List<Region> all = snapshot.regions();
        return all == null || regions.accept(host, snapshot.timeNs(), all, all.size() < HostSnapshot.MAX_REGIONS);
    }

    ChainResult withRegistration(Connection connection, ChainResult chain, Side owner) {
        long from = chain.steps().get(0).first().time();
        long to = chain.steps().stream()
                .mapToLong(step -> step.last().time())
                .max()
                .orElse(from);
        // The kernel registers a key anew for each I/O, and has the same one again 256 I/Os later. So it counts only
        // if it was listed within this lifetime, which unless it was seen to end has lasted until now.
        long until = chain.invalidation() == ChainResult.Invalidation.REMOTE ? to : Math.max(to, now);
        Life<Region> life = regions.best(
                chain.key(),
                one -> {
                    if (!one.host.hasAddress(one.resource.device(), connection.end(owner).address)) {
                        return Fit.NONE;
                    }
                    if (one.resource.process().isKernel()) {
                        return one.fit(from, until) == Fit.LISTED_MEANWHILE ? Fit.LISTED_MEANWHILE : Fit.NONE;
                    }
                    return one.fit(from, to);
                },
                region -> region);
        if (life == null) {
            return chain;
        }
        String source =
                life.host.name + " lists it for " + life.resource.process().describe();
        List<Step> steps = new ArrayList<>(chain.steps());
        steps.removeIf(step -> step.kind() == Step.Kind.REGISTER);
        steps.add(
                0,
                Step.reported(Step.Kind.REGISTER, source, chain.steps().get(0).first(), life.resource.length()));
        return chain.withSteps(steps);
    }

    void finish() {
        for (Refusal refusal : refusals) {
            Operation request = refusal.request();
            Address owner = refusal.connection().end(refusal.by()).address;
            if (request != null) {
                regions.under(request.key).stream()
                        .filter(life -> life.host.hasAddress(life.resource.device(), owner)
                                && !life.resource.process().isKernel())
                        .filter(life -> life.absentBefore < request.firstTime)
                        .min(Comparator.comparingLong(life -> Math.abs(nearest(life, request.firstTime))))
                        .ifPresent(life -> events.publish(judge(refusal, request, life)));
            }
        }
    }

    /** From the time to the nearest snapshot that lists the region; 0 if there is one on either side. */
    private static long nearest(Life<Region> life, long time) {
        return life.last < time ? life.last - time : Math.max(0, life.first - time);
    }

    private RefusedKey judge(Refusal refusal, Operation request, Life<Region> life) {
        Region region = life.resource;
        Life<Owners.Listed> queuePair = owners.find(refusal.connection(), refusal.by());
        Integer pd = queuePair == null ? null : queuePair.resource.pd();
        long nanos = nearest(life, request.firstTime);
        RefusedKey.State state;
        if (life.absentAfter < request.firstTime) {
            state = RefusedKey.State.GONE;
            nanos = life.absentAfter - request.firstTime;
        } else if (leaves(region, request)) {
            state = RefusedKey.State.TOO_SHORT;
        } else if (pd != null && region.pd() != null && !pd.equals(region.pd())) {
            state = RefusedKey.State.OTHER_DOMAIN;
        } else {
            state = nanos == 0 ? RefusedKey.State.REGISTERED : RefusedKey.State.LISTED_ONCE;
        }
        return new RefusedKey(refusal.connection(), request, life.host.name, state, region, nanos);
    }

    /** Most kernels do not tell a region's address. */
    private static boolean leaves(Region region, Operation request) {
        long offset = region.address() == null
                ? 0
                : request.address - region.address().value();
        return offset < 0 || offset > region.length() - Math.max(0, request.length);
    }
}
