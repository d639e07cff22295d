package org.rdmascope.diagnosis.fabric;

import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.packet.decode.UltraEthernetPacket;

/** Names the traffic of a transport that is not decoded. */
final class UltraEthernetCheck implements Check {
    private final Findings findings;
    private FrameCount packets = FrameCount.NONE;

    UltraEthernetCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(UltraEthernetPacket.class, packet -> packets = packets.and(packet.frame))
                .on(CaptureEnded.class, ended -> finish());
    }

    private void finish() {
        if (packets.any()) {
            Sentence words = Sentence.of(
                            "{packets} went to UDP port {port}, which is Ultra Ethernet's; rdmascope does not decode it")
                    .count(packets.count(), "packet")
                    .number(UltraEthernetPacket.PORT);
            findings.raise(new Claim(FabricRule.ULTRA_ETHERNET, Severity.INFO, words).tally(packets));
        }
    }
}
