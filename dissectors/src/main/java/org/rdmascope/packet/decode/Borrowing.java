package org.rdmascope.packet.decode;

import org.rdmascope.source.TapNote;

/** Makes a packet of one tap look as the tap would have seen it whose gap it fills. */
final class Borrowing {
    private Borrowing() {}

    static void apply(TapNote note, Packet packet) {
        if (note.trafficClass() >= 0) {
            packet.trafficClass = note.trafficClass();
        }
        if (note.borrowed()) {
            packet.sourceMac = 0;
            packet.destinationMac = 0;
            packet.vlan = Packet.ABSENT;
            packet.vlanPriority = Packet.ABSENT;
            packet.hopLimit = Packet.ABSENT;
        }
        if (note.bytes() >= 0 && packet instanceof TcpSegment segment) {
            segment.fin &= note.skip() + note.bytes() == segment.payload.length();
            segment.wireLength -= segment.payload.length() - note.bytes();
            segment.sequence += note.skip();
            segment.payload = segment.payload.slice(note.skip(), note.bytes());
        }
    }
}
