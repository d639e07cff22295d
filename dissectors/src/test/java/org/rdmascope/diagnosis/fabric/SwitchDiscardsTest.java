package org.rdmascope.diagnosis.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.SflowDatagrams;
import org.rdmascope.testing.Trace;

/** Synthetic reports of dropped packets, by sFlow. */
class SwitchDiscardsTest {
    private static final int NO_BUFFER_SPACE = 259;

    private static Frame unansweredSend(Dialogue link) {
        link.connect(4).send(ACTIVE, new byte[64]);
        link.acknowledging = false;
        link.send(ACTIVE, new byte[64]);
        return link.trace.frames().get((int) link.trace.last() - 1);
    }

    private static Outcome withReports(Trace trace, List<byte[]> samples) {
        trace.add(LinkType.ETHERNET, SflowDatagrams.datagram(false, samples));
        return trace.analyse();
    }

    @Test
    void notificationsAreCountedAndAreNoTraffic() {
        byte[] report = SflowDatagrams.discard(unansweredSend(Dialogue.over(Transport.ROCEV2)), NO_BUFFER_SPACE);
        Outcome outcome = withReports(new Trace(), Collections.nCopies(3, report));
        Finding finding = outcome.only(FabricRule.SWITCH_DISCARDS);
        assertThat(finding.summary())
                .contains(
                        "192.0.2.9 dropped 3 packets bound for its interface 4 (no buffer space)",
                        "from 192.0.2.1 to 192.0.2.2");
        assertThat(finding.count()).isEqualTo(3);
        assertThat(outcome.connections).isEmpty();
        assertThat(outcome.findings).containsExactly(finding);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOrdinarySampleMaySayThatItsPacketWasDropped(boolean expanded) {
        Frame send = unansweredSend(Dialogue.over(Transport.ROCEV2));
        byte[] passed = SflowDatagrams.sample(send, expanded, 4);
        byte[] dropped = SflowDatagrams.sample(send, expanded, SflowDatagrams.DISCARDED + 258);
        assertThat(withReports(new Trace(), List.of(passed)).alarms()).isEmpty();
        Finding finding =
                withReports(new Trace(), List.of(dropped, passed, dropped)).only(FabricRule.SWITCH_DISCARDS);
        assertThat(finding.summary()).contains("from its interface 3 (an access list)", "1 packet in 1");
        assertThat(finding.count()).isEqualTo(2);
    }

    @Test
    void aTcpSegmentCountsOnlyIfItIsKnownToBeIwarp() {
        Dialogue link = Dialogue.over(Transport.IWARP);
        List<byte[]> report = List.of(SflowDatagrams.discard(unansweredSend(link), NO_BUFFER_SPACE));
        assertThat(withReports(new Trace(), report).alarms()).isEmpty();
        assertThat(withReports(link.trace, report).rules()).contains(FabricRule.SWITCH_DISCARDS);
    }

    @Test
    void theSwitchIsTheCauseOfTheResend() {
        RoceDialogue link = new RoceDialogue(new Trace());
        Frame send = unansweredSend(link);
        link.trace.add(
                LinkType.ETHERNET,
                SflowDatagrams.datagram(false, List.of(SflowDatagrams.discard(send, NO_BUFFER_SPACE))));
        link.trace.pause(300 * Trace.MILLISECOND);
        link.trace.repeat(link.trace.last() - 1);
        link.acknowledge(PASSIVE, 0x1f, link.psn.get(ACTIVE) - 1);
        assertThat(link.trace.analyse().only(DeliveryRule.PACKET_LOSS).causedBy())
                .isEqualTo(FabricRule.SWITCH_DISCARDS);
    }
}
