package org.rdmascope.testing;

import java.util.EnumMap;
import java.util.Map;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.model.Transport;
import org.rdmascope.source.LinkType;

/**
 * A synthetic connection, in terms that RoCE and iWARP share, so that one test serves both. Each call adds its packets to
 * the trace at once; Sends and WRITEs are acknowledged unless {@link #acknowledging} is off.
 */
public abstract class Dialogue {
    public static final byte[] NOTHING = new byte[0];

    public final Trace trace;
    public boolean acknowledging = true;

    /** The type-of-service byte of each side's next packets. */
    public final Map<Side, Integer> trafficClass = new EnumMap<>(Map.of(Side.ACTIVE, 0, Side.PASSIVE, 0));

    /** The TTL of each side's next packets. */
    public final Map<Side, Integer> hopLimit = new EnumMap<>(Map.of(Side.ACTIVE, 64, Side.PASSIVE, 64));

    private final Sides<Integer> hosts;
    private int packetId;

    /** The hosts are the last byte of an address in 192.0.2.0/24. */
    Dialogue(Trace trace, int activeHost, int passiveHost) {
        this.trace = trace;
        hosts = new Sides<>(activeHost, passiveHost);
    }

    /** A connection between 192.0.2.1 and 192.0.2.2, not yet set up. */
    public static Dialogue over(Transport transport) {
        return transport == Transport.IWARP ? new IwarpDialogue(new Trace()) : new RoceDialogue(new Trace());
    }

    public final Dialogue connect(int depth) {
        return connect(7471, depth, NOTHING, NOTHING);
    }

    /** Both sides offer {@code depth} as their ORD and their IRD. */
    public abstract Dialogue connect(int port, int depth, byte[] requestData, byte[] replyData);

    public abstract void send(Side from, byte[] message);

    public abstract void sendWithInvalidate(Side from, long key, byte[] message);

    public abstract void write(Side from, long key, long address, byte[] data);

    public abstract void requestRead(Side from, long key, long address, int length);

    /** Answers the oldest READ of the other side. */
    public abstract void answerRead(Side from, byte[] data);

    /** Refuses the other side's last READ or WRITE for its key. */
    public abstract void refuseAccess(Side from);

    public abstract void disconnect();

    public final void read(Side from, long key, long address, byte[] data) {
        requestRead(from, key, address, data.length);
        answerRead(from.peer(), data);
    }

    public final void answerPing(Side from) {
        trace.add(
                LinkType.ETHERNET,
                envelope(from, 1, 8).number(0xffff, 4).zeros(4).toArray());
    }

    final long address(Side side) {
        return 0xc000_0200L + hosts.of(side);
    }

    /** The Ethernet and IPv4 headers of a packet with this many more bytes. */
    final Bytes envelope(Side from, int protocol, int length) {
        long first = 0x4500 | trafficClass.get(from);
        int id = ++packetId & 0xffff;
        long sum = first
                + 20
                + length
                + id
                + 0x4000
                + (hopLimit.get(from) << 8 | protocol)
                + address(from) % 0xffff
                + address(from.peer()) % 0xffff;
        return new Bytes()
                .number(0x0200_0000_0000L + hosts.of(from.peer()), 6)
                .number(0x0200_0000_0000L + hosts.of(from), 6)
                .number(0x0800, 2)
                .number(first, 2)
                .number(20L + length, 2)
                .number(id, 2)
                .number(0x4000, 2)
                .number(hopLimit.get(from), 1)
                .number(protocol, 1)
                .number(0xffff - sum % 0xffff, 2)
                .number(address(from), 4)
                .number(address(from.peer()), 4);
    }
}
