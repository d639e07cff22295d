package org.rdmascope.diagnosis;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Moment;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.packet.decode.EchoReply;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.TcpSegment;

/** What hosts answered beside RDMA. An answer shows that its sender is up, and that the path to it works. */
public final class OtherTraffic {
    private static final int MOST_ROUTES = 4096;

    /** The last answer of one host to another. {@code what} is its protocol. */
    public record Answer(String what, Moment at, Address from, long fromMac, long toMac) {}

    private static final class Route {
        int flow = -1;
        int acknowledgment;

        @Nullable
        Answer answer;
    }

    private final Map<HostRoute, Route> routes = new LinkedHashMap<>(16, 0.75f, true);

    void watch(Bus events) {
        events.on(TcpSegment.class, this::segment)
                .on(EchoReply.class, reply -> answered(routeOf(reply.source, reply.destination), "ping", reply));
    }

    /** A host that hears nothing sends its segments again, but never acknowledges more. */
    private void segment(TcpSegment segment) {
        if (!segment.ack) {
            return;
        }
        Route route = routeOf(segment.source, segment.destination);
        int flow = segment.sourcePort << 16 | segment.destinationPort;
        if (flow == route.flow ? segment.acknowledgment - route.acknowledgment > 0 : segment.syn) {
            answered(route, "TCP", segment);
        }
        route.flow = flow;
        route.acknowledgment = segment.acknowledgment;
    }

    private Route routeOf(Address from, Address to) {
        Route route = routes.computeIfAbsent(new HostRoute(from, to), unused -> new Route());
        if (routes.size() > MOST_ROUTES) {
            routes.remove(routes.keySet().iterator().next());
        }
        return route;
    }

    private static void answered(Route route, String what, Packet packet) {
        route.answer = new Answer(what, packet.moment(), packet.source, packet.sourceMac, packet.destinationMac);
    }

    /** Null unless the one answered the other at that time or later. */
    public @Nullable Answer since(long time, Address from, Address to) {
        Route route = routes.get(new HostRoute(from, to));
        return route != null && route.answer != null && route.answer.at.time() >= time ? route.answer : null;
    }

    /** The answers since that time to the host with this MAC address, under any of its addresses. */
    public Stream<Answer> toStation(long time, long mac) {
        return routes.values().stream()
                .map(route -> route.answer)
                .filter(answer -> answer != null && answer.toMac == mac && answer.at.time() >= time);
    }
}
