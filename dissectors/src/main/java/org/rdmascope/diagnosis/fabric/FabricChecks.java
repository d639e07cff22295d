package org.rdmascope.diagnosis.fabric;

import java.util.List;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.model.Bus;

/** Every check of the fabric. */
public final class FabricChecks implements Check {
    private final List<Check> checks;

    public FabricChecks(Ledger ledger, Bus results) {
        checks = List.of(
                new CongestionCheck(ledger),
                new TrafficClassCheck(ledger),
                new PauseCheck(ledger),
                new PeerCheck(ledger, results),
                new StragglerCheck(ledger),
                new ManagementCheck(ledger),
                new UltraEthernetCheck(ledger));
    }

    @Override
    public void watch(Bus events) {
        checks.forEach(check -> check.watch(events));
    }
}
