package org.rdmascope.diagnosis.fabric;

import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.packet.decode.UltraEthernetPacket;

/** Names the traffic of a transport that is not decoded. */
final class UltraEthernetCheck implements Check {
    private final Ledger ledger;
    private FrameCount packets = FrameCount.NONE;

    UltraEthernetCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(UltraEthernetPacket.class, packet -> packets = packets.and(packet.moment()))
                .on(CaptureEnded.class, ended -> finish());
    }

    private void finish() {
        if (packets.any()) {
            Sentence words = Sentence.of(
                            "{packets} went to UDP port {port}, which is Ultra Ethernet's; rdmascope does not decode it")
                    .count(packets.count(), "packet")
                    .number(UltraEthernetPacket.PORT);
            ledger.settle(
                    Observation.of(packets),
                    new Claim(FabricRule.ULTRA_ETHERNET, Severity.INFO, words).times(packets.count()));
        }
    }
}
