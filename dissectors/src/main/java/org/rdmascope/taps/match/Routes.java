package org.rdmascope.taps.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.TcpSegment;

/** Finds each packet's flow and route. */
final class Routes {
    private static final int MOST_ROUTES = 16_384;

    /** More than the window can hold sightings, so that there is always one to give up. */
    private static final int MOST_FLOWS = Window.MOST_FRAMES + Window.MOST_FRAMES / 4;

    private static final int RECENT = 4096;

    private final Window window;
    private final Links links = new Links();
    private final Map<HostPair, Route> routes = new LinkedHashMap<>();

    /** By identity. Two flows that share all 64 bits of it would only be matched as one. */
    private final Map<Long, Flow> flows = new LinkedHashMap<>();

    private final @Nullable Flow[] recent = new Flow[RECENT];

    Routes(Window window) {
        this.window = window;
    }

    /** Null if there are too many routes. */
    @Nullable
    Flow flowOf(Packet packet) {
        long channel = Identity.channel(packet);
        long identity = Identity.ofFlow(packet.source, packet.destination, channel);
        Flow flow = find(identity);
        return flow != null ? flow : add(packet, channel, identity);
    }

    @Nullable
    Flow find(long identity) {
        Flow flow = recent[(int) identity & RECENT - 1];
        if (flow == null || flow.identity != identity) {
            flow = flows.get(identity);
            recent[(int) identity & RECENT - 1] = flow;
        }
        return flow;
    }

    private @Nullable Flow add(Packet packet, long channel, long identity) {
        HostPair hosts = HostPair.of(packet.source, packet.destination);
        Route route = routes.get(hosts);
        if (route == null) {
            if (routes.size() == MOST_ROUTES) {
                return null;
            }
            route = new Route(packet.source, packet.destination, links);
            routes.put(hosts, route);
        }
        if (flows.size() == MOST_FLOWS) {
            forgetIdle();
        }
        Flow flow = new Flow(route.there.from.equals(packet.source) ? route.there : route.back, channel, identity);
        flows.put(identity, flow);
        if (packet instanceof TcpSegment segment) {
            Flow back = flows.get(Identity.ofFlow(
                    packet.destination,
                    packet.source,
                    Identity.ports(/* source= */ segment.destinationPort, /* destination= */ segment.sourcePort)));
            if (back != null) {
                flow.back = back;
                back.back = flow;
                flow.isRdma = back.isRdma;
            }
        }
        return flow;
    }

    private void forgetIdle() {
        Iterator<Flow> oldest = flows.values().iterator();
        while (flows.size() > Window.MOST_FRAMES && oldest.hasNext()) {
            Flow flow = oldest.next();
            if (flow.newest < window.head()) {
                flow.close();
                oldest.remove();
            }
        }
        Arrays.fill(recent, null);
    }

    List<PathHop> troubledHops() {
        List<PathHop> hops = new ArrayList<>();
        for (Route route : routes.values()) {
            route.there.addTroubledHops(hops);
            route.back.addTroubledHops(hops);
        }
        return hops;
    }

    List<PathHop> finish() {
        flows.values().forEach(Flow::close);
        links.finish();
        List<Way> ways = routes.values().stream()
                .flatMap(route -> Stream.of(route.there, route.back))
                .toList();
        for (Way way : ways) {
            if (way.queuePairs != null) {
                way.queuePairs.close();
            }
        }
        List<PathHop> hops = new ArrayList<>();
        ways.forEach(way -> way.addHops(hops));
        return hops;
    }
}
