package org.rdmascope.output.stats;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.rdmascope.model.Bus;
import org.rdmascope.model.path.Trail;
import org.rdmascope.text.Words;
import org.rdmascope.wire.gen.Names;

/** The packets around the first one that did not get from its first tap to its last, or else the capture's first. */
public final class Ladder {
    private static final int BEFORE = 10;
    private static final int RUNGS = 30;
    private final List<Trail> first = new ArrayList<>();
    private final Deque<Trail> recent = new ArrayDeque<>();
    private final List<Trail> aroundFault = new ArrayList<>();

    public void watch(Bus results) {
        results.on(Trail.class, this::add);
    }

    private void add(Trail trail) {
        if (first.size() < RUNGS && (first.isEmpty() || sameHosts(first.get(0), trail))) {
            first.add(trail);
        }
        if (!aroundFault.isEmpty()) {
            if (aroundFault.size() < RUNGS && sameHosts(aroundFault.get(0), trail)) {
                aroundFault.add(trail);
            }
        } else if (!trail.arrived() && recent.stream().anyMatch(other -> sameHosts(other, trail) && other.arrived())) {
            // Before any has arrived, the later tap may not have been capturing.
            recent.stream().filter(other -> sameHosts(other, trail)).forEach(aroundFault::add);
            aroundFault.add(trail);
        } else {
            recent.add(trail);
            if (recent.size() > BEFORE) {
                recent.remove();
            }
        }
    }

    private static boolean sameHosts(Trail one, Trail other) {
        return one.from().equals(other.from())
                ? one.to().equals(other.to())
                : one.from().equals(other.to()) && one.to().equals(other.from());
    }

    /** All are between the same two hosts. */
    public List<Trail> rungs() {
        return aroundFault.isEmpty() ? first : aroundFault;
    }

    /** From the sender of the first rung to its receiver. */
    public List<String> taps() {
        List<String> taps = new ArrayList<>();
        for (Trail trail : rungs()) {
            boolean forward = trail.from().equals(rungs().get(0).from());
            int count = trail.stops().size();
            for (int i = 0; i < count; i++) {
                String tap = trail.stops().get(forward ? i : count - 1 - i).tap();
                if (!taps.contains(tap)) {
                    taps.add(Math.min(i, taps.size()), tap);
                }
            }
        }
        return taps;
    }

    public static String label(Trail trail) {
        return (trail.opcode() < 0
                        ? "TCP seq "
                        : Objects.requireNonNullElse(Names.BTH_OPCODE.find(trail.opcode()), "opcode " + trail.opcode())
                                + ", PSN ")
                + trail.sequence()
                + (trail.bytes() == 0 ? "" : ", " + Words.size(trail.bytes()));
    }

    public static String label(Trail.Stop stop) {
        return stop.isSeen() ? "#" + stop.frameAtTap() + (stop.damaged() ? " damaged" : "") : "not seen";
    }

    /** A stretch of a rung, in places of {@link #taps}. One that {@code ends} stops halfway to the tap that lacks the packet. */
    public record Span(double from, double to, boolean ends) {}

    public static List<Span> spans(Trail trail, List<String> taps) {
        List<Span> spans = new ArrayList<>();
        List<Trail.Stop> stops = trail.stops();
        for (int i = 0; i + 1 < stops.size(); i++) {
            double from = taps.indexOf(stops.get(i).tap());
            double to = taps.indexOf(stops.get(i + 1).tap());
            if (stops.subList(i + 1, stops.size()).stream().noneMatch(Trail.Stop::isSeen)) {
                spans.add(new Span(from, (from + to) / 2, true));
                break;
            }
            spans.add(new Span(from, to, false));
        }
        return spans;
    }
}
