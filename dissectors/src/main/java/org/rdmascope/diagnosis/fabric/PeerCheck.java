package org.rdmascope.diagnosis.fabric;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.analysis.flows.FlowWindow;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.model.Bus;

/** Compares the flows of each window with each other. */
final class PeerCheck implements Check {
    /** More flows than this are compared in batches, in the order in which they end. */
    private static final int MAX_COMPARED = 65_536;

    private static final int MAX_TIMELINES = 4096;
    private static final int FEWEST_PACKETS = 4;

    private final Ledger ledger;
    private final Bus results;
    private final List<FlowProfile> flows = new ArrayList<>();

    PeerCheck(Ledger ledger, Bus results) {
        this.ledger = ledger;
        this.results = results;
    }

    @Override
    public void watch(Bus events) {
        events.on(FlowWindow.class, this::add).on(FlowWindow.Ended.class, ended -> compare());
    }

    private void add(FlowWindow flow) {
        // A connection that failed has its own finding, and its resends say nothing of congestion.
        if (flow.connection().failure == null
                && flow.result().carriesData()
                && flow.result().counts().dataPackets() >= FEWEST_PACKETS
                && flow.dataNanos() > 0) {
            flows.add(FlowProfile.of(flow, flows.size() < MAX_TIMELINES));
        }
        if (flows.size() == MAX_COMPARED) {
            compare();
        }
    }

    private void compare() {
        if (!flows.isEmpty()
                && flows.get(0).connection() != flows.get(flows.size() - 1).connection()) {
            new SlowFlows(ledger, results).compare(flows);
            new SharedPaths(ledger).compare(flows);
        }
        flows.clear();
    }
}
