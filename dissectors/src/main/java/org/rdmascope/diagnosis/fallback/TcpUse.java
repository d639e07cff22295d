package org.rdmascope.diagnosis.fallback;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.protocol.spi.Obstacle;
import org.rdmascope.protocol.spi.PlainFlow;
import org.rdmascope.protocol.spi.TcpProtocol;

/** All that one client and one server have exchanged in one protocol on TCP. */
final class TcpUse {
    /** Less than this may be a greeting, a probe or a keep-alive beside RDMA. */
    private static final long DATA_BYTES = 64 << 10;

    /** A smaller segment does not show that data still flows. */
    private static final int BULK_BYTES = 1024;

    final TcpProtocol protocol;
    final Address client;
    final Address server;
    final Moment start;
    int port;
    Moment last;
    long lastBulkTime;
    long bytes;
    boolean isKnownByContent;

    @Nullable
    Obstacle obstacle;

    /** When the obstacle was first seen. */
    long obstacleTime;

    final RdmaBeside rdma = new RdmaBeside(this);

    private boolean isForData;

    TcpUse(PlainFlow first) {
        protocol = first.protocol;
        client = first.client;
        server = first.server;
        port = first.port;
        start = first.start;
        last = start;
        lastBulkTime = start.time();
    }

    void add(PlainFlow flow) {
        last = flow.at;
        Obstacle told = flow.obstacle;
        if (told != null
                && (obstacle == null || (told.frame() > obstacle.frame() && told.kind() != Obstacle.Kind.ENCRYPTED))) {
            obstacleTime = obstacle != null && obstacle.kind() == told.kind() ? obstacleTime : last.time();
            obstacle = told;
        }
        if (!flow.isAuxiliary) {
            port = flow.port;
            bytes += flow.newBytes;
            lastBulkTime = flow.newBytes >= BULK_BYTES ? last.time() : lastBulkTime;
            isKnownByContent |= flow.isKnownByContent;
            isForData |= flow.isForData;
        }
    }

    boolean has(Obstacle.Kind kind) {
        return obstacle != null && obstacle.kind() == kind;
    }

    /** Whether the data goes by TCP, or is bound to. */
    boolean carriesData() {
        return isForData || bytes >= DATA_BYTES || (obstacle != null && Reasons.rulesRdmaOut(obstacle));
    }

    TimeSpan span() {
        return TimeSpan.between(start.time(), last.time());
    }
}
