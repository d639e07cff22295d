package org.rdmascope.diagnosis;

import java.util.Locale;
import org.rdmascope.model.Side;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/** Parts of sentences that several rules need. */
public final class Phrases {
    private Phrases() {}

    public static String host(Connection connection, Side side) {
        return connection.end(side).address.toString();
    }

    public static String request(Operation operation) {
        String size = operation.length == Operation.NONE ? "" : " of " + Words.count(operation.length, "byte");
        String memory = operation.key == Operation.NONE
                ? ""
                : " at " + Hex.address(operation.address) + " with key " + Hex.key(operation.key);
        return "the " + operation.kind.word().toUpperCase(Locale.ROOT) + size + memory + " (frame "
                + operation.firstFrame + ")";
    }
}
