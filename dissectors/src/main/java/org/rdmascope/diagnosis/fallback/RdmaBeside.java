package org.rdmascope.diagnosis.fallback;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;
import org.rdmascope.protocol.spi.TcpProtocol;
import org.rdmascope.transport.event.Connection;

/** The RDMA that the two hosts of a {@link TcpUse} tried or had. It outlives the memory of closed connections. */
final class RdmaBeside {
    /** A client falls back at once after a refusal, and within this time after its last unanswered try. */
    private static final long FALLBACK_NANOS = 30_000_000_000L;

    /** A move from one transport to the other, or the answer to a connect request, takes less. */
    static final long SETTLING_NANOS = 2_000_000_000L;

    /** An RDMA connect that failed. {@code isSure} is false if its port does not show that it was of this protocol. */
    record Failure(Address client, Address server, int port, Moment at, boolean wasRefused, boolean isSure) {}

    private final TcpUse use;

    @Nullable
    Failure failure;

    /** Of the connections that may be of the same protocol. */
    long bytes;

    long lastFrame;
    private long lastTime = Long.MIN_VALUE;
    private long lastStartFrame;

    /** Whether RDMA of another protocol works between the two. */
    boolean worksForOthers;

    boolean hasIwarp;

    RdmaBeside(TcpUse use) {
        this.use = use;
    }

    void update(Surroundings around, Collection<Failure> failedOnTcp, long now) {
        Set<Address> servers = new LinkedHashSet<>(List.of(use.server));
        servers.addAll(use.obstacle == null ? List.of() : use.obstacle.offered());
        long sum = 0;
        for (Address server : servers) {
            for (Surroundings.Ends ends : around.between(use.client, server)) {
                sum += consider(ends.connection(), now);
            }
        }
        bytes = Math.max(bytes, sum);
        for (Failure failed : failedOnTcp) {
            if (failed.client.equals(use.client)
                    && servers.contains(failed.server)
                    && TcpProtocol.onRdmaPort(failed.port) == use.protocol) {
                consider(failed);
            }
        }
    }

    /** Returns the bytes that the connection may have moved for this protocol. */
    private long consider(Connection connection, long now) {
        int port = connection.passive.port;
        TcpProtocol usual = TcpProtocol.onRdmaPort(port);
        boolean isOurs = usual == use.protocol || port == use.port;
        boolean isForeign = !isOurs && usual != null;
        long moved = connection.active.wireBytes + connection.passive.wireBytes;
        hasIwarp |= connection.transport.isByteStream();
        boolean isUnanswered = connection.isUnanswered()
                && (connection.requests().count() > 1 || now - connection.start.time() >= SETTLING_NANOS);
        if (connection.rejection != null || isUnanswered) {
            if (!isForeign && connection.active.address.equals(use.client)) {
                consider(new Failure(
                        use.client,
                        connection.passive.address,
                        port,
                        new Moment(connection.start.frame(), connection.lastTime),
                        connection.rejection != null,
                        isOurs));
            }
            return 0;
        }
        if (!connection.established || connection.lastTime < use.start.time() - FALLBACK_NANOS) {
            return 0;
        }
        if (isForeign) {
            worksForOthers |= connection.bothDirectionsSeen() && connection.failure == null;
            return 0;
        }
        lastTime = Math.max(lastTime, connection.lastTime);
        lastFrame = Math.max(lastFrame, connection.lastFrame);
        lastStartFrame = Math.max(lastStartFrame, isOurs ? connection.start.frame() : 0);
        return moved;
    }

    private void consider(Failure failed) {
        // Only SMB begins on TCP and tries RDMA later.
        boolean isInTime = failed.at.time() >= use.start.time() - FALLBACK_NANOS
                && (failed.at.frame() < use.start.frame() || (use.protocol == TcpProtocol.SMB && failed.isSure));
        if (isInTime
                && (failure == null
                        || (failed.isSure == failure.isSure
                                ? failed.at.frame() > failure.at.frame()
                                : failed.isSure))) {
            failure = failed;
        }
    }

    /** Null if there was none, or a later try was accepted. */
    @Nullable
    Failure lastingFailure() {
        return failure != null && lastStartFrame < failure.at.frame() ? failure : null;
    }

    /** Whether RDMA carries more than TCP does and as long, or has taken over from it. */
    boolean carriesTheData() {
        boolean tookOver = lastStartFrame > use.start.frame() && lastTime > use.lastBulkTime;
        return tookOver || (bytes >= use.bytes && lastTime >= use.lastBulkTime - SETTLING_NANOS);
    }
}
