package org.rdmascope.engine;

import org.rdmascope.analysis.Observer;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Coverage;
import org.rdmascope.diagnosis.FindingListener;

/** Receives the rows of the tables as each is completed, on the engine's thread. */
public interface Results extends Observer, FindingListener {
    Results NONE = new Results() {};

    /** The last call. */
    default void finished(CaptureFacts capture, Coverage coverage) {}
}
