package org.rdmascope.source.file;

import org.rdmascope.source.Frame;
import org.rdmascope.wire.WireStream;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Link;

/** An ERF record carries its own, finer, time, wire length and port; they overrule the container's. */
public final class ErfRecords {
    public static final int ETHERNET = 2;
    public static final int INFINIBAND = 21;

    // Ethernet with a colour or a hash where the plain type has its loss counter.
    private static final int COLOURED_ETHERNET = 11;
    private static final int DSM_COLOURED_ETHERNET = 16;
    private static final int HASHED_ETHERNET = 20;

    private static final int ETHERNET_PAD = 2;

    private static final int PORT = 0x03;
    private static final long IBDUMP_MICROSECOND = 4295;

    private ErfRecords() {}

    public static boolean isEthernet(long type) {
        return type == ETHERNET
                || type == COLOURED_ETHERNET
                || type == DSM_COLOURED_ETHERNET
                || type == HASHED_ETHERNET;
    }

    /** Returns how many packets the card says it lost between the record before and this one. */
    static int applyHeader(Frame frame, WireStream parser) {
        int size = Headers.ERF_RECORD.size();
        if (frame.captured < size) {
            return 0;
        }
        Link.ErfRecord record = Headers.ERF_RECORD.parse(parser.at(frame.bytes, frame.offset));
        boolean more = record.hasExtension();
        while (more && size + Headers.ERF_EXTENSION.size() <= frame.captured) {
            more = Headers.ERF_EXTENSION
                    .parse(parser.at(frame.bytes, frame.offset + size))
                    .hasExtension();
            size += Headers.ERF_EXTENSION.size();
        }
        frame.pseudoHeader = Math.min(frame.captured, size + (isEthernet(record.recordType()) ? ETHERNET_PAD : 0));
        frame.interfaceId = record.flags() & PORT;
        frame.length = frame.pseudoHeader + record.lenWire();
        frame.captured = Math.min(frame.captured, frame.length);
        frame.time = nanos(record.timestamp());
        return record.recordType() == ETHERNET || record.recordType() == INFINIBAND ? record.lossCount() : 0;
    }

    /**
     * ibdump's fractions are too large by 8 parts in a million, so the last 7 microseconds of a second spill into the next,
     * ahead of its first packets. Those few values are kept at the end of their own second, in their order.
     */
    private static long nanos(long timestamp) {
        long second = (timestamp >>> 32) * 1_000_000_000L;
        long fraction = timestamp & 0xffff_ffffL;
        long spilled = fraction + (1L << 32);
        if (spilled < IBDUMP_MICROSECOND * 1_000_000 && spilled % IBDUMP_MICROSECOND == 0) {
            return second - (1_000_000 - spilled / IBDUMP_MICROSECOND);
        }
        return second + ((fraction * 1_000_000_000L + (1L << 31)) >>> 32);
    }
}
