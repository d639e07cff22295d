package org.rdmascope.taps.judge;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.model.path.LossPattern;
import org.rdmascope.packet.decode.Packet;

/** What a set of packets has in common. */
final class Traits {
    long count;
    long firstFrame = Long.MAX_VALUE;
    long lastFrame;

    private int smallest = Integer.MAX_VALUE;
    private int largest;
    private boolean isTcp;
    private int lowestFlow = Integer.MAX_VALUE;
    private int highestFlow = -1;
    private long dscps;
    private long firstTime = Long.MAX_VALUE;
    private long lastTime = Long.MIN_VALUE;
    private long firstPlace = Long.MAX_VALUE;
    private long lastPlace;

    /** @param place counts the packets of the hop */
    void add(Observed packet, int flow, long place) {
        count++;
        isTcp = packet.isTcp;
        firstFrame = Math.min(firstFrame, packet.frameAtTap);
        lastFrame = Math.max(lastFrame, packet.frameAtTap);
        smallest = Math.min(smallest, packet.length);
        largest = Math.max(largest, packet.length);
        // Nearly every pair of hosts also exchanges set-up messages; they are no second flow.
        if (packet.managementClass == Packet.ABSENT) {
            lowestFlow = Math.min(lowestFlow, flow);
            highestFlow = Math.max(highestFlow, flow);
            dscps |= packet.trafficClass < 0 ? 0 : 1L << (packet.trafficClass >> 2);
        }
        firstTime = Math.min(firstTime, packet.time);
        lastTime = Math.max(lastTime, packet.time);
        firstPlace = Math.min(firstPlace, place);
        lastPlace = Math.max(lastPlace, place);
    }

    void addAll(Traits other) {
        count += other.count;
        isTcp |= other.isTcp;
        firstFrame = Math.min(firstFrame, other.firstFrame);
        lastFrame = Math.max(lastFrame, other.lastFrame);
        smallest = Math.min(smallest, other.smallest);
        largest = Math.max(largest, other.largest);
        lowestFlow = Math.min(lowestFlow, other.lowestFlow);
        highestFlow = Math.max(highestFlow, other.highestFlow);
        dscps |= other.dscps;
        firstTime = Math.min(firstTime, other.firstTime);
        lastTime = Math.max(lastTime, other.lastTime);
        firstPlace = Math.min(firstPlace, other.firstPlace);
        lastPlace = Math.max(lastPlace, other.lastPlace);
    }

    /** What sets these, the lost packets, apart. A few have something in common by chance, and show no pattern. */
    List<LossPattern> against(Traits passed) {
        int fewest = 3;
        if (count < fewest) {
            return List.of();
        }
        if (passed.count == 0) {
            return List.of(new LossPattern(LossPattern.Kind.EVERYTHING, 0));
        }
        List<LossPattern> patterns = new ArrayList<>();
        if (smallest > passed.largest) {
            patterns.add(new LossPattern(LossPattern.Kind.LARGE_PAYLOAD, smallest));
        } else if (firstPlace > passed.lastPlace) {
            patterns.add(new LossPattern(LossPattern.Kind.EVERYTHING_FROM_FRAME, firstFrame));
        } else if (lastPlace - firstPlace + 1 == count) {
            patterns.add(new LossPattern(LossPattern.Kind.ONE_BURST, lastTime - firstTime));
        }
        if (lowestFlow == highestFlow && (passed.lowestFlow < lowestFlow || passed.highestFlow > lowestFlow)) {
            patterns.add(new LossPattern(isTcp ? LossPattern.Kind.ONE_PORT : LossPattern.Kind.ONE_QP, lowestFlow));
        }
        if (Long.bitCount(dscps) == 1 && (passed.dscps & ~dscps) != 0) {
            patterns.add(new LossPattern(LossPattern.Kind.ONE_DSCP, Long.numberOfTrailingZeros(dscps)));
        }
        return patterns;
    }
}
