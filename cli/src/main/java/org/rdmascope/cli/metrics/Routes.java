package org.rdmascope.cli.metrics;

import io.prometheus.metrics.core.metrics.Gauge;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.flow.HostRoute;

/** Decides which pairs of hosts have series of their own. The rest are summed as "other". */
final class Routes {
    static final int MAX_PAIRS = 256;

    /** A pair gives up its place only after this much silence, so that a crowd cannot make new series without end. */
    static final long IDLE_NANOS = TimeUnit.MINUTES.toNanos(15);

    private static final String OTHER = "other";

    private final class Place {
        final HostPair hosts;
        final Map<HostRoute, RouteSeries> directions = new HashMap<>();
        long lastUsed;

        Place(HostPair hosts) {
            this.hosts = hosts;
            addDirection(hosts.lower(), hosts.higher());
            addDirection(hosts.higher(), hosts.lower());
        }

        private void addDirection(Address from, Address to) {
            directions.put(new HostRoute(from, to), new RouteSeries(families, from.toString(), to.toString()));
        }
    }

    private final RouteFamilies families;
    private final RouteSeries others;
    private final Gauge placesTaken;

    /** The longest silent first. */
    private final Map<HostPair, Place> places = new LinkedHashMap<>(16, 0.75f, true);

    /** Of pairs with no place too, so that their connections can follow them when they get or lose one. */
    private final Map<HostRoute, Integer> open = new HashMap<>();

    Routes(Families all) {
        families = new RouteFamilies(all);
        others = new RouteSeries(families, OTHER, OTHER);
        placesTaken =
                all.gauge("host_pairs", "Pairs of hosts that have series of their own, of at most " + MAX_PAIRS + ".");
    }

    /** The series for something that happened on this route at this time. */
    RouteSeries use(HostRoute route, long time) {
        HostPair hosts = HostPair.of(route.from(), route.to());
        Place place = places.get(hosts);
        if (place == null && hasRoom(time)) {
            place = admit(hosts);
        }
        if (place != null) {
            place.lastUsed = time;
        }
        return seriesIn(place, route);
    }

    void addOpen(HostRoute route, int connections, long time) {
        use(route, time).addOpen(connections);
        open.merge(route, connections, (had, more) -> had + more == 0 ? null : had + more);
    }

    /** For an engine that stopped without ending its connections. */
    void forgetOpen() {
        open.forEach((route, connections) -> seriesIn(places.get(HostPair.of(route.from(), route.to())), route)
                .addOpen(-connections));
        open.clear();
    }

    private RouteSeries seriesIn(@Nullable Place place, HostRoute route) {
        return place == null ? others : place.directions.getOrDefault(route, others);
    }

    private boolean hasRoom(long time) {
        if (places.size() < MAX_PAIRS) {
            return true;
        }
        Place stillest = places.values().iterator().next();
        // A clock that was set back must not keep a place taken for ever.
        if (Math.abs(time - stillest.lastUsed) < IDLE_NANOS) {
            return false;
        }
        places.remove(stillest.hosts);
        stillest.directions.forEach((route, series) -> {
            series.remove();
            others.addOpen(open.getOrDefault(route, 0));
        });
        return true;
    }

    private Place admit(HostPair hosts) {
        Place place = new Place(hosts);
        places.put(hosts, place);
        placesTaken.set(places.size());
        place.directions.forEach((route, series) -> {
            int connections = open.getOrDefault(route, 0);
            others.addOpen(-connections);
            series.addOpen(connections);
        });
        return place;
    }
}
