package org.rdmascope.output.stats;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.path.Mishap;
import org.rdmascope.model.path.Trail;
import org.rdmascope.text.Words;
import org.rdmascope.wire.gen.Names;

/** Some packets between two hosts, in their order, on their way through the taps. {@code left} is the host to draw on the left, if it matters. */
public record Ladder(List<Rung> rungs, @Nullable Address left) {
    public static final Ladder EMPTY = new Ladder(List.of(), null);

    /** It is {@code afterGap} if packets before it are left out. */
    public record Rung(
            Trail trail, boolean afterGap, @Nullable Mishap mishap) {
        public boolean isLoss() {
            return mishap != null && mishap.isLoss();
        }

        public String label() {
            return Ladder.label(trail) + (mishap == null ? "" : ": " + mishap.words());
        }
    }

    /** Its sender is drawn on the left. */
    public Trail first() {
        return rungs.stream()
                .map(Rung::trail)
                .filter(trail -> trail.from().equals(left))
                .findFirst()
                .orElse(rungs.get(0).trail());
    }

    /** From left to right. */
    public List<String> taps() {
        List<String> taps = new ArrayList<>();
        Address start = rungs.isEmpty() ? null : first().from();
        for (Rung rung : rungs) {
            Trail trail = rung.trail();
            boolean forward = trail.from().equals(start);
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

    private static String label(Trail trail) {
        return (trail.opcode() < 0
                        ? "TCP seq "
                        : Objects.requireNonNullElse(Names.BTH_OPCODE.find(trail.opcode()), "opcode " + trail.opcode())
                                + ", PSN ")
                + trail.sequence()
                + (trail.bytes() == 0 ? "" : ", " + Words.size(trail.bytes()));
    }

    public static String label(Trail.Stop stop) {
        return stop.isSeen() ? "#" + stop.frame() + (stop.damaged() ? " damaged" : "") : "not seen";
    }

    /** A stretch of a rung, in places of {@link #taps}. One that {@code ends} stops halfway to the tap that lacks the packet. */
    public record Span(double from, double to, boolean ends) {}

    public static List<Span> spans(Rung rung, List<String> taps) {
        List<Span> spans = new ArrayList<>();
        List<Trail.Stop> stops = rung.trail().stops();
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
