package org.rdmascope.model.path;

import java.util.List;
import java.util.stream.Collectors;
import org.rdmascope.model.Sentence;

/** The sentences about one hop, for its findings and for the report of the path. */
public final class HopWords {
    private static final int FRAMES_NAMED = 5;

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

    private static Sentence frames(PathHop hop, PathHop.Packets packets) {
        List<Long> frames = packets.frames();
        return frames.isEmpty()
                ? Sentence.EMPTY
                : Sentence.of(" (in {tap}: {frames_at_tap})")
                        .text(hop.shortName(hop.upstream()))
                        .text(frames.stream()
                                .limit(FRAMES_NAMED)
                                .map(String::valueOf)
                                .collect(Collectors.joining(
                                        ", ",
                                        frames.size() == 1 ? "frame " : "frames ",
                                        packets.count() > FRAMES_NAMED ? " and more" : "")));
    }

    public static Sentence lost(PathHop hop) {
        PathHop.Missing missing = hop.missing();
        Sentence words = packets(hop, missing.lost().count())
                .and(" lost")
                .and(between(hop))
                .and(", of {passing}")
                .number(hop.packets())
                .and(frames(hop, missing.lost()));
        for (LossPattern pattern : missing.patterns()) {
            words = words.and("; ").and(pattern.sentence());
        }
        return words;
    }

    public static Sentence lostBefore(PathHop hop) {
        return packets(hop, hop.outside().before())
                .and(" lost before {upstream}, in the sender or on its way there")
                .text(hop.shortName(hop.upstream()));
    }

    public static Sentence lostAfter(PathHop hop) {
        return packets(hop, hop.outside().after().count())
                .and(" lost after {downstream}, in the receiver or on the way to it")
                .text(hop.shortName(hop.downstream()))
                .and(frames(hop, hop.outside().after()))
                .and(hop.outside().cut() ? ", or corrupted earlier in bytes that the snap length hides" : "");
    }

    public static Sentence corrupted(PathHop hop) {
        PathHop.Changes changes = hop.changes();
        Sentence words = packets(hop, changes.corrupted().count())
                .and(" corrupted")
                .and(between(hop))
                .and(frames(hop, changes.corrupted()));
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

    public static Sentence reordered(PathHop hop) {
        return packets(hop, hop.changes().reordered().count())
                .and(" overtaken")
                .and(between(hop))
                .and(frames(hop, hop.changes().reordered()))
                .and(hop.changes().takenForLost() > 0 ? "; the endpoints took the reordering for loss" : "");
    }
}
