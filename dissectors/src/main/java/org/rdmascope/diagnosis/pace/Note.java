package org.rdmascope.diagnosis.pace;

import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Observation;

/** A note on where the time of one route went. It accounts for {@code nanos}. */
record Note(Observation observed, Claim claim, long nanos) {}
