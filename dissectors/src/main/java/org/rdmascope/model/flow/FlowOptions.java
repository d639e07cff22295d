package org.rdmascope.model.flow;

import java.io.Serializable;

/**
 * What the user chose about flows.
 *
 * @param linkSpeed in bits per second; 0 to take the capture's own
 * @param intervalNanos 0 for no time series
 */
public record FlowOptions(long linkSpeed, long intervalNanos) implements Serializable {
    public static final FlowOptions DEFAULT = new FlowOptions(0, 0);
}
