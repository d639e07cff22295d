package org.rdmascope.diagnosis.datagrams;

import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.dissection.Payload;

/** Fingerprints of what a datagram says. */
final class Prints {
    private Prints() {}

    /** Of its destination, its length, its immediate data and at most so many bytes. */
    static long of(IbPacket packet, int mostBytes) {
        Payload payload = packet.payload;
        long print = (packet.destination.scrambled() + packet.destinationQp) * 31 + payload.length();
        print = print * 0x9e3779b97f4a7c15L + packet.immediate;
        for (int i = 0, count = Math.min(mostBytes, payload.captured()); i < count; i++) {
            print = (print ^ payload.byteAt(i)) * 0x100000001b3L;
        }
        return print;
    }
}
