package org.rdmascope.transport.budget;

import java.util.List;

/** Every table of open state that traffic can fill, with its ceiling for the whole capture. */
public final class Budgets {
    public final Budget connections = new Budget("open connections", 200_000);
    public final Budget operations = new Budget("unanswered operations", 262_144);
    public final Budget heldBytes =
            new Budget("bytes waiting for a retransmission or for the rest of their message", 64L << 20);
    public final Budget keys = new Budget("tracked memory keys", 131_072);
    public final Budget commands = new Budget("open commands", 131_072);

    public final Budget unpaired = new Budget("unpaired queue pairs", 65_536);

    public List<Budget> all() {
        return List.of(connections, unpaired, operations, heldBytes, keys, commands);
    }
}
