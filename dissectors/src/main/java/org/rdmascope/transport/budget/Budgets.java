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

    public List<Budget> all() {
        return List.of(connections, unpaired, operations, heldBytes, keys, commands);
    }
}
