package org.rdmascope.model.path;

import java.util.List;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Value;

/** The sentences about one hop, for its findings and for the report of the path. */
public final class HopWords {
    private static final List<String> FRAMES_NAMED =
            List.of("{frame}", ", {frame_2}", ", {frame_3}", ", {frame_4}", ", {frame_5}");

    private HopWords() {}

    private static Sentence packets(PathHop hop, long count) {
        return Sentence.of("{packets} from {sender} to {receiver}" + (count == 1 ? " was" : " were"))
                .count(count, "packet")
                .host(hop.from())
                .host(hop.to());
    }

    private static Sentence between(PathHop hop) {
        return Sentence.of(" between {upstream} and {downstream}")
                .text(hop.shortName(hop.upstream()))
                .text(hop.shortName(hop.downstream()));
    }

    private static Sentence frames(PathHop hop, PathHop.Packets packets, Numbering numbering) {
        List<Long> frames = numbering == Numbering.TAP
                ? packets.frames()
                : packets.framesInCapture().stream().sorted().toList();
        if (frames.isEmpty()) {
            return Sentence.EMPTY;
        }
        Sentence words = (numbering == Numbering.TAP
                        ? Sentence.of(" (in {tap}: ").text(hop.shortName(hop.upstream()))
                        : Sentence.of(" ("))
                .and(frames.size() == 1 ? "frame " : "frames ");
        for (int i = 0; i < Math.min(frames.size(), FRAMES_NAMED.size()); i++) {
            words = words.and(FRAMES_NAMED.get(i)).with(numbered(frames.get(i), numbering));
        }
        return words.and(packets.count() > FRAMES_NAMED.size() ? " and more)" : ")");
    }

    /** A number of a tap's own file is no frame of the capture. */
    private static Value numbered(long frame, Numbering numbering) {
        return new Value.Quantity(frame, numbering == Numbering.TAP ? Value.Unit.PLAIN : Value.Unit.FRAME);
    }

    private static Sentence pattern(PathHop.Missing missing, LossPattern pattern, Numbering numbering) {
        if (numbering == Numbering.TAP || pattern.kind() != LossPattern.Kind.EVERYTHING_FROM_FRAME) {
            return pattern.sentence();
        }
        PathHop.Packets all = missing.all();
        int place = all.frames().size() == all.framesInCapture().size()
                ? all.frames().indexOf(pattern.value())
                : -1;
        return place < 0
                ? Sentence.of("nothing got through from the first of them on")
                : Sentence.of("nothing got through from frame {first_lost} on")
                        .frame(all.framesInCapture().get(place));
    }

    public static Sentence lost(PathHop hop, Numbering numbering) {
        PathHop.Missing missing = hop.missing();
        Sentence words = packets(hop, missing.lost().count())
                .and(" lost")
                .and(between(hop))
                .and(", of {passing}")
                .number(hop.packets())
                .and(frames(hop, missing.lost(), numbering));
        for (LossPattern pattern : missing.patterns()) {
            words = words.and("; ").and(pattern(missing, pattern, numbering));
        }
        return words;
    }

    public static Sentence lostBefore(PathHop hop) {
        return packets(hop, hop.outside().before())
                .and(" lost before {upstream}, in the sender or on its way there")
                .text(hop.shortName(hop.upstream()));
    }

    public static Sentence lostAfter(PathHop hop, Numbering numbering) {
        return packets(hop, hop.outside().after().count())
                .and(" lost after {downstream}, in the receiver or on the way to it")
                .text(hop.shortName(hop.downstream()))
                .and(frames(hop, hop.outside().after(), numbering))
                .and(hop.outside().cut() ? ", or corrupted earlier in bytes that the snap length hides" : "");
    }

    public static Sentence corrupted(PathHop hop, Numbering numbering) {
        PathHop.Changes changes = hop.changes();
        Sentence words = packets(hop, changes.corrupted().count())
                .and(" corrupted")
                .and(between(hop))
                .and(frames(hop, changes.corrupted(), numbering));
        return changes.isCorrupting()
                ? words
                : words.and("; their receiver took most of them, so a capture may have changed them");
    }

    public static Sentence remarked(PathHop hop, PathHop.Remarking dscp) {
        return packets(hop, hop.changes().dscpChanged())
                .and(" remarked from DSCP {dscp_before} to {dscp_after}")
                .number(dscp.from())
                .number(dscp.to())
                .and(between(hop));
    }

    public static Sentence reordered(PathHop hop, Numbering numbering) {
        return packets(hop, hop.changes().reordered().count())
                .and(" overtaken")
                .and(between(hop))
                .and(frames(hop, hop.changes().reordered(), numbering))
                .and(hop.changes().takenForLost() > 0 ? "; the endpoints took the reordering for loss" : "");
    }
}
