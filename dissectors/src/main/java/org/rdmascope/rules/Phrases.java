package org.rdmascope.rules;

import java.util.Locale;
import org.rdmascope.event.Connection;
import org.rdmascope.event.Operation;
import org.rdmascope.event.Side;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/** Parts of sentences that several rules need. */
final class Phrases {
    private Phrases() {}

    static String host(Connection connection, Side side) {
        return connection.end(side).address.toString();
    }

    static String request(Operation operation) {
        String size = operation.length == Operation.NONE ? "" : " of " + Words.count(operation.length, "byte");
        String memory = operation.key == Operation.NONE
                ? ""
                : " at " + Hex.address(operation.address) + " with key " + Hex.key(operation.key);
        return "the " + operation.kind.word().toUpperCase(Locale.ROOT) + size + memory + " (frame "
                + operation.firstFrame + ")";
    }
}
