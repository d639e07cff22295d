package org.rdmascope.transport.ib;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.IbPacket;

/** Keeps a corrupt packet from starting a connection, if its sender is known to send good CRCs. */
final class StrayPackets {
    private static final int MOST_HOSTS = 65_536;
    private static final int MOST_STRAYS = 256;

    private final Set<Address> soundHosts = new HashSet<>();

    /** A direction that comes a second time is no accident. */
    private final Set<DirectionKey> strays = new LinkedHashSet<>();

    private @Nullable Address latest;
    private @Nullable Address beforeLatest;

    void saw(IbPacket packet) {
        Address source = packet.source;
        if (packet.icrc == Checksum.GOOD && !source.equals(latest) && !source.equals(beforeLatest)) {
            beforeLatest = latest;
            latest = source;
            if (soundHosts.size() < MOST_HOSTS) {
                soundHosts.add(source);
            }
        }
    }

    /** For a packet with a bad CRC that belongs to no connection. */
    boolean isStray(IbPacket corrupt) {
        if (strays.size() == MOST_STRAYS) {
            strays.remove(strays.iterator().next());
        }

        return soundHosts.contains(corrupt.source) && strays.add(DirectionKey.of(corrupt));
    }
}
