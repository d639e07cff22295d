package org.rdmascope.diagnosis.datagrams;

import java.util.List;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.model.Bus;

/** All checks of the services that acknowledge nothing. */
public final class DatagramChecks implements Check {
    private final List<Check> checks;

    public DatagramChecks(Ledger ledger, CaptureFacts capture) {
        checks = List.of(
                new GapCheck(ledger),
                new SilenceCheck(ledger),
                new MulticastCheck(ledger, capture),
                new LookupCheck(ledger));
    }

    @Override
    public void watch(Bus events) {
        checks.forEach(check -> check.watch(events));
    }
}
