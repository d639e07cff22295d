package org.rdmascope.packet.decode;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Tunnels;

/** GRE, the mirrors that use it (three types of ERSPAN, and NVIDIA's), and VXLAN. */
final class TunnelDecoder {
    private static final int BRIDGED_ETHERNET = 0x6558;
    private static final int ERSPAN_1_OR_2 = 0x88be;
    private static final int ERSPAN_3 = 0x22eb;
    private static final int NVIDIA_MIRROR = 0x8949;
    private static final int MIRRORED_ETHERNET = 0;
    private static final int MIRRORED_IP = 2;

    private final Cursor cursor;
    private Address exporter = Address.NONE;
    private @Nullable Mirror mirror;

    TunnelDecoder(Cursor cursor) {
        this.cursor = cursor;
    }

    void clear() {
        mirror = null;
    }

    /** The innermost mirror session since {@link #clear}. */
    @Nullable
    Mirror mirror() {
        return mirror;
    }

    Layer gre(Address source) {
        exporter = source;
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
            case NVIDIA_MIRROR -> nvidiaMirror();
            default -> Layer.ofEtherType(gre.protocol());
        };
    }

    private Layer erspan1() {
        cursor.dissection().addLabel(Fields.ERSPAN_TYPE1);
        mirrored(Packet.ABSENT, false);
        return Layer.ETHERNET;
    }

    private Layer erspan2() {
        Tunnels.Erspan2 header = cursor.read(Headers.ERSPAN2);
        if (header == null) {
            return Layer.END;
        }
        mirrored((int) header.session(), false);
        return Layer.ETHERNET;
    }

    private Layer erspan3() {
        Tunnels.Erspan3 header = cursor.read(Headers.ERSPAN3);
        if (header == null || (header.hasPlatformHeader() && !cursor.enter(Headers.ERSPAN3_PLATFORM))) {
            return Layer.END;
        }
        mirrored((int) header.session(), header.egress());
        return switch ((int) header.frameType()) {
            case MIRRORED_ETHERNET -> Layer.ETHERNET;
            case MIRRORED_IP -> Layer.IP;
            default -> Layer.DATA;
        };
    }

    private Layer nvidiaMirror() {
        mirrored(Packet.ABSENT, false);
        return cursor.enter(Headers.NVIDIA_MIRROR) ? Layer.ETHERNET : Layer.END;
    }

    private void mirrored(int session, boolean egress) {
        mirror = new Mirror(exporter, session, egress);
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
