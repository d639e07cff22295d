package org.rdmascope.diagnosis.fabric;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.analysis.flows.FlowEnded;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;

/** Compares flows with each other. */
final class PeerCheck implements Check {
    /** More flows than this are compared in batches, in the order in which they end. */
    private static final int MAX_COMPARED = 65_536;

    private static final int MAX_TIMELINES = 4096;
    private static final int FEWEST_PACKETS = 4;

    private final Findings findings;
    private final Bus results;
    private final List<FlowProfile> flows = new ArrayList<>();

    PeerCheck(Findings findings, Bus results) {
        this.findings = findings;
        this.results = results;
    }

    @Override
    public void watch(Bus events) {
        events.on(FlowEnded.class, this::add).on(CaptureEnded.class, ended -> compare());
    }

    private void add(FlowEnded flow) {
        if (flow.result().carriesData()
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
            new SlowFlows(findings, results).compare(flows);
            SharedPaths.among(flows).forEach(findings::raise);
        }
        flows.clear();
    }
}
