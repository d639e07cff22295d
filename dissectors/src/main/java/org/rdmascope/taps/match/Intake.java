package org.rdmascope.taps.match;

import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.PacketDecoder;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.source.Frame;

/** Decodes each frame that enters the window, and joins it to the other taps' copies of its packet. */
final class Intake {
    private static final byte[] MPA_KEY = "MPA ID Re".getBytes(StandardCharsets.US_ASCII);

    private final PacketDecoder decoder;
    private final Dissection unrecorded = new Dissection(false);
    private final TapList taps;
    private final Routes routes;
    private final PacketMatcher packets;
    private long unfollowed;

    Intake(Set<Integer> rocePorts, TapList taps, Routes routes, PacketMatcher packets) {
        decoder = new PacketDecoder(rocePorts, false);
        this.taps = taps;
        this.routes = routes;
        this.packets = packets;
    }

    void take(Sighting sighting) {
        Frame frame = sighting.frame;
        Packet packet = frame.analysed ? decode(frame) : null;
        if (packet == null || !Identity.isFollowed(packet)) {
            Tap known = frame.analysed ? taps.find(frame, decoder.mirror()) : null;
            if (known != null) {
                known.saw(frame);
            }
            return;
        }
        Tap tap = taps.findOrAdd(frame, decoder.mirror());
        Flow flow = tap == null ? null : routes.flowOf(packet);
        int slot = tap == null || flow == null ? Route.NO_SLOT : flow.way.route.slotOf(tap);
        if (tap == null || flow == null || slot == Route.NO_SLOT) {
            unfollowed++;
            return;
        }
        sighting.fill(packet, frame.offset + frame.captured);
        place(sighting, tap, flow, slot);
        if (sighting.isTcp) {
            recognise(flow, sighting, packet.payload);
        }
        if (sighting.isTcp && sighting.length > 0) {
            if (flow.segments == null) {
                flow.segments = new SegmentMatcher();
            }
            flow.segments.add(sighting);
        } else {
            packets.add(sighting);
        }
        if (sighting.open.isEmpty()) {
            // A mirror's second copy. The engine wants it only if it gets the first.
            int vantage = flow.way.route.vantage;
            sighting.copyOf = vantage == slot ? 0 : Sighting.NONE;
        }
    }

    private @Nullable Packet decode(Frame frame) {
        try {
            return decoder.decode(frame, unrecorded);
        } catch (RuntimeException e) {
            return null; // The engine decodes it again, and reports that.
        }
    }

    private static void place(Sighting sighting, Tap tap, Flow flow, int slot) {
        Frame frame = sighting.frame;
        tap.saw(frame);
        tap.packets++;
        tap.cuts |= frame.captured < frame.length || sighting.captured < sighting.length;
        sighting.followed = true;
        sighting.tap = tap;
        sighting.flow = flow;
        sighting.slot = slot;
        sighting.recordedTime = tap.lastTime;
        sighting.frameAtTap = frame.lane == null ? frame.number : frame.numberInLane;
        Way way = flow.way;
        sighting.previous = way.newest[slot];
        sighting.opposite = way.opposite().newest[slot];
        way.newest[slot] = sighting.serial;
        flow.seenBy |= 1L << slot;
        flow.newest = sighting.serial;
    }

    private static void recognise(Flow flow, Sighting segment, Payload payload) {
        if (segment.syn && !segment.ack) {
            flow.opening = !flow.isRdma;
        } else if (segment.length > 0 || segment.reset || segment.fin) {
            flow.opening = false;
            if (flow.back != null) {
                flow.back.opening = false;
            }
            if (!flow.isRdma && payload.startsWith(MPA_KEY)) {
                flow.carriesRdma();
            }
        }
    }

    long unfollowed() {
        return unfollowed;
    }
}
