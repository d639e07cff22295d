package org.rdmascope.model;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The capture as a whole. It is the last result of a run.
 *
 * @param rdmaFrames frames with a BTH, or of a TCP connection that carries iWARP
 * @param drops counted by the capturing program; null if it does not say
 */
public record CaptureResult(
        long frames,
        long bytes,
        long rdmaFrames,
        long firstTime,
        long lastTime,
        long connections,
        @Nullable Long drops,
        Defects defects,
        Coverage coverage)
        implements Serializable {
    public static final CaptureResult EMPTY =
            new CaptureResult(0, 0, 0, 0, 0, 0, null, new Defects(0, 0, 0, 0, 0, 0), Coverage.NONE);

    /** What the capture lacks. The first three count connections; the missed PSNs and TCP bytes were acknowledged and never seen. */
    public record Defects(
            long withoutSetup, long withGaps, long oneWay, long cutPackets, long missedPackets, long missedBytes)
            implements Serializable {
        Defects plus(Defects other) {
            return new Defects(
                    withoutSetup + other.withoutSetup,
                    withGaps + other.withGaps,
                    oneWay + other.oneWay,
                    cutPackets + other.cutPackets,
                    missedPackets + other.missedPackets,
                    missedBytes + other.missedBytes);
        }
    }

    public CaptureResult plus(CaptureResult other) {
        boolean neither = drops == null && other.drops == null;
        return new CaptureResult(
                frames + other.frames,
                bytes + other.bytes,
                rdmaFrames + other.rdmaFrames,
                frames == 0 ? other.firstTime : other.frames == 0 ? firstTime : Math.min(firstTime, other.firstTime),
                Math.max(lastTime, other.lastTime),
                connections + other.connections,
                neither ? null : Objects.requireNonNullElse(drops, 0L) + Objects.requireNonNullElse(other.drops, 0L),
                defects.plus(other.defects),
                coverage.plus(other.coverage));
    }
}
