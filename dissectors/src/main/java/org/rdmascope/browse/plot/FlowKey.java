package org.rdmascope.browse.plot;

import java.util.Objects;
import org.rdmascope.model.Side;
import org.rdmascope.model.flow.FlowId;

/** Names a flow, whatever else has become known of it. */
public record FlowKey(int connection, Side sender) {
    public static FlowKey of(FlowId id) {
        return new FlowKey(
                Objects.requireNonNullElse(id.connection(), 0), Objects.requireNonNullElse(id.side(), Side.ACTIVE));
    }
}
