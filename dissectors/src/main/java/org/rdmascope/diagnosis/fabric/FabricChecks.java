package org.rdmascope.diagnosis.fabric;

import java.util.List;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;

/** Every check of the fabric. */
public final class FabricChecks implements Check {
    private final List<Check> checks;

    public FabricChecks(Findings findings, CaptureFacts capture, Bus results) {
        checks = List.of(
                new CongestionCheck(findings),
                new TrafficClassCheck(findings),
                new PauseCheck(findings, capture),
                new PeerCheck(findings, results),
                new StragglerCheck(findings),
                new ManagementCheck(findings),
                new UltraEthernetCheck(findings));
    }

    @Override
    public void watch(Bus events) {
        checks.forEach(check -> check.watch(events));
    }
}
