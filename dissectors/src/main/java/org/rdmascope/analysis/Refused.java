package org.rdmascope.analysis;

import org.rdmascope.model.ReadLimit;
import org.rdmascope.transport.event.Refusal;

/** A refusal, with the READs of the side that was refused. */
public record Refused(Refusal refusal, int readsInFlight, ReadLimit limit) {}
