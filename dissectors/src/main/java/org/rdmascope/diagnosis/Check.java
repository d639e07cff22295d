package org.rdmascope.diagnosis;

import org.rdmascope.model.Bus;

/** Watches the events of a run, and raises claims. */
public interface Check {
    void watch(Bus events);
}
