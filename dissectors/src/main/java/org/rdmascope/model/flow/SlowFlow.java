package org.rdmascope.model.flow;

import java.io.Serializable;
import org.rdmascope.model.Sentence;

/**
 * A flow that fell far behind its like. Those of one comparison are published with the worst first.
 *
 * @param reason what sets it apart
 * @param timeline empty if it was not kept
 */
public record SlowFlow(FlowId id, long bitsPerSecond, long usualBitsPerSecond, Sentence reason, Timeline timeline)
        implements Serializable {}
