package org.rdmascope.transport.budget;

import java.util.List;

/** Every table of open state that traffic can fill, with its ceiling for the whole capture and the rough size of an entry. */
public final class Budgets {
    private final HeapAllowance heap = new HeapAllowance();
    private long now;

    public final Budget connections = budget("connections", "open connections", 200_000, 8000);
    public final Budget operations = budget("operations", "unanswered operations", 262_144, 300);
    public final Budget heldBytes =
            budget("held-bytes", "bytes waiting for a retransmission or for the rest of their message", 64L << 20, 1);
    public final Budget keys = budget("keys", "tracked memory keys", 131_072, 400);
    public final Budget commands = budget("commands", "open commands", 131_072, 400);
    public final Budget unpaired = budget("unpaired-queue-pairs", "unpaired queue pairs", 65_536, 250);

    public final Budget listing =
            budget("listing-bytes", "bytes of frames that wait for their turn in the packet list", 64L << 20, 1);

    // These bound a look-ahead or a memory of the past. They count as reached only when that may have changed a result.
    public final Budget closedConnections =
            bound("closed-connections", "closed connections beyond the most that were open at once", 8192);
    public final Budget answered =
            bound("answered-requests", "answered requests kept for two hosts in case they are sent again", 1024);
    public final Budget lookahead = bound("lookahead-frames", "frames held back to pair queue pairs", 16_384);
    public final Budget pairingSuspects = bound("pairing-suspects", "unpaired queue pairs between two hosts", 1024);
    public final Budget tcpCandidates = bound("tcp-candidates", "TCP flows not yet known to be iWARP", 16_384);
    public final Budget sendBytes = bound("send-bytes", "bytes of a Send that an upper protocol sees", 65_536);

    private Budget bound(String id, String what, long limit) {
        return budget(id, what, limit, 0);
    }

    private Budget budget(String id, String what, long limit, int bytesEach) {
        return new Budget(id, what, limit, bytesEach, heap, () -> now);
    }

    public void advanceTo(long time) {
        now = time;
    }

    public List<Budget> all() {
        return List.of(
                connections,
                unpaired,
                operations,
                heldBytes,
                keys,
                commands,
                listing,
                closedConnections,
                answered,
                lookahead,
                pairingSuspects,
                tcpCandidates,
                sendBytes);
    }
}
