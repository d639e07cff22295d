package org.rdmascope.cli.metrics;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.HostRoute;

/** Files an engine's flows, connections and commands under their hosts. */
final class HostMetrics {
    private final Routes routes;

    /** The open connections, from the active side. A command names only its sender and its connection. */
    private final Map<Integer, HostRoute> connections = new HashMap<>();

    /**
     * The packets' clock. It is not read from connections and commands, since those that are given up may be very old.
     */
    private long now;

    HostMetrics(Families families) {
        routes = new Routes(families);
    }

    void follow(Bus results) {
        connections.clear();
        routes.forgetOpen();
        results.on(FlowResult.InInterval.class, part -> flow(part.flow()))
                .on(ConnectionResult.Began.class, this::began)
                .on(ConnectionResult.class, this::ended)
                .on(CommandResult.Sketch.class, sketch -> command(sketch.figures()));
    }

    private void flow(FlowResult flow) {
        now = Objects.requireNonNull(flow.period()).start();
        Address from = Objects.requireNonNull(flow.id().from());
        Address to = Objects.requireNonNull(flow.id().to());
        routes.use(new HostRoute(from, to), now).add(flow);
    }

    private void began(ConnectionResult.Began connection) {
        now = connection.time();
        HostRoute route = new HostRoute(connection.active(), connection.passive());
        connections.put(connection.id(), route);
        routes.addOpen(route, 1, now);
    }

    private void ended(ConnectionResult connection) {
        HostRoute route = connections.remove(connection.id());
        if (route != null) {
            routes.addOpen(route, -1, now);
            routes.use(route, now).ended(connection.state());
        }
    }

    private void command(CommandResult command) {
        HostRoute route = connections.get(command.connection());
        if (route != null && !command.awaitsEvent()) {
            boolean isByActive = command.from().equals(route.from());
            routes.use(isByActive ? route : new HostRoute(route.to(), route.from()), now)
                    .add(command);
        }
    }
}
