package org.rdmascope.packet.decode;

import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Tunnels;

/** GRE, the three types of ERSPAN, and VXLAN. */
final class TunnelDecoder {
    private static final int BRIDGED_ETHERNET = 0x6558;
    private static final int ERSPAN_1_OR_2 = 0x88be;
    private static final int ERSPAN_3 = 0x22eb;
    private static final int MIRRORED_ETHERNET = 0;
    private static final int MIRRORED_IP = 2;

    private final Cursor cursor;

    TunnelDecoder(Cursor cursor) {
        this.cursor = cursor;
    }

    Layer gre() {
        Tunnels.Gre gre = cursor.read(Headers.GRE);
        if (gre == null) {
            return Layer.END;
        }
        if (gre.version() != 0 || gre.hasRouting()) {
            return Layer.DATA;
        }
        if ((gre.hasChecksum() && !cursor.enter(Headers.GRE_CHECKSUM))
                || (gre.hasKey() && !cursor.enter(Headers.GRE_KEY))
                || (gre.hasSequence() && !cursor.enter(Headers.GRE_SEQUENCE))) {
            return Layer.END;
        }
        return switch (gre.protocol()) {
            case BRIDGED_ETHERNET -> Layer.ETHERNET;
            case ERSPAN_1_OR_2 -> gre.hasSequence() ? erspan2() : erspan1();
            case ERSPAN_3 -> erspan3();
            default -> Layer.ofEtherType(gre.protocol());
        };
    }

    private Layer erspan1() {
        cursor.dissection().addLabel(Fields.ERSPAN_TYPE1);
        return Layer.ETHERNET;
    }

    private Layer erspan2() {
        return cursor.enter(Headers.ERSPAN2) ? Layer.ETHERNET : Layer.END;
    }

    private Layer erspan3() {
        Tunnels.Erspan3 header = cursor.read(Headers.ERSPAN3);
        if (header == null || (header.hasPlatformHeader() && !cursor.enter(Headers.ERSPAN3_PLATFORM))) {
            return Layer.END;
        }
        return switch ((int) header.frameType()) {
            case MIRRORED_ETHERNET -> Layer.ETHERNET;
            case MIRRORED_IP -> Layer.IP;
            default -> Layer.DATA;
        };
    }

    /** Other traffic uses these ports too; VXLAN always sets the flag. */
    Layer vxlan() {
        Tunnels.Vxlan header = cursor.peek(Headers.VXLAN);
        if (header == null || !header.hasNetwork()) {
            return Layer.DATA;
        }
        cursor.enter(Headers.VXLAN);
        return Layer.ETHERNET;
    }
}
