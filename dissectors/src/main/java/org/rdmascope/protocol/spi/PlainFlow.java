package org.rdmascope.protocol.spi;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;

/** A TCP connection of a {@link TcpProtocol}. It is working state, and is published after each segment with new bytes. */
public final class PlainFlow {
    public final TcpProtocol protocol;

    /** If not, only its port suggests the protocol. */
    public final boolean isKnownByContent;

    public final Address client;
    public final Address server;
    public final int port;
    public final Moment start;

    /** Whether its messages show that it is there for the data, however little has passed yet. */
    public boolean isForData;

    /** Whether it is of a kind that runs on TCP beside RDMA too, such as a discovery session. */
    public boolean isAuxiliary;

    public @Nullable Obstacle obstacle;

    /** The segment in hand, and how many of its bytes are new. */
    public Moment at;

    public int newBytes;

    public PlainFlow(
            TcpProtocol protocol, boolean isKnownByContent, Address client, Address server, int port, Moment start) {
        this.protocol = protocol;
        this.isKnownByContent = isKnownByContent;
        this.client = client;
        this.server = server;
        this.port = port;
        this.start = start;
        at = start;
    }
}
