package org.rdmascope.diagnosis;

import org.rdmascope.model.Bus;

/** Watches for one kind of abnormal thing, and has the ledger settle each that it sees. */
public interface Check {
    /** Called for the run's events, and again for the facts that reviews tell. */
    void watch(Bus events);
}
