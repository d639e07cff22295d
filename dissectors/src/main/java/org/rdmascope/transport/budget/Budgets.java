package org.rdmascope.transport.budget;

import java.util.List;

/** Every table of open state that traffic can fill, with its ceiling for the whole capture and the rough size of an entry. */
public final class Budgets {
    private final HeapAllowance heap = new HeapAllowance();

    public final Budget connections = new Budget("open connections", 200_000, 8000, heap);
    public final Budget operations = new Budget("unanswered operations", 262_144, 300, heap);
    public final Budget heldBytes =
            new Budget("bytes waiting for a retransmission or for the rest of their message", 64L << 20, 1, heap);
    public final Budget keys = new Budget("tracked memory keys", 131_072, 400, heap);
    public final Budget commands = new Budget("open commands", 131_072, 400, heap);
    public final Budget unpaired = new Budget("unpaired queue pairs", 65_536, 250, heap);

    public final Budget listing =
            new Budget("bytes of frames that wait for their turn in the packet list", 64L << 20, 1, heap);

    // These bound a look-ahead or a memory of the past. They count as reached only when that may have changed a result.
    public final Budget closedConnections = bound("closed connections beyond the most that were open at once", 8192);
    public final Budget lookahead = bound("frames held back to pair queue pairs", 16_384);
    public final Budget pairingSuspects = bound("unpaired queue pairs between two hosts", 1024);
    public final Budget tcpCandidates = bound("TCP flows not yet known to be iWARP", 16_384);
    public final Budget sendBytes = bound("bytes of a Send that an upper protocol sees", 65_536);

    private Budget bound(String what, long limit) {
        return new Budget(what, limit, 0, heap);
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
                lookahead,
                pairingSuspects,
                tcpCandidates,
                sendBytes);
    }
}
