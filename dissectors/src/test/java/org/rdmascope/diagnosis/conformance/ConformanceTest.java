package org.rdmascope.diagnosis.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.ConformanceRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.KeyRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.packet.fields.DetailTree;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.store.PacketStore;
import org.rdmascope.testing.DcDialogue;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

class ConformanceTest {
    static Stream<BreachScenario> scenarios() {
        return Stream.of(InfinibandBreaches.all(), IwarpBreaches.all(), StorageBreaches.all())
                .flatMap(all -> all);
    }

    private static List<Finding> breaches(Trace trace) {
        return trace.analyse().findings.stream()
                .filter(finding -> finding.breach() != null)
                .toList();
    }

    private static Finding only(Trace trace) {
        List<Finding> found = breaches(trace);
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void aBreachNamesItsRuleItsSenderAndBothValues(BreachScenario scenario) {
        Finding finding = only(scenario.traffic().apply(true));
        assertThat(finding.breach()).isEqualTo(scenario.rule());
        assertThat(finding.atFault()).hasToString(scenario.culprit() == ACTIVE ? "192.0.2.1" : "192.0.2.2");
        assertThat(finding.fact("seen")).contains(scenario.seen());
        assertThat(finding.fact("due")).contains(scenario.due());
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void theWrongFieldIsMarked(BreachScenario scenario) throws IOException {
        Trace trace = scenario.traffic().apply(true);
        List<Long> frames = only(trace).frames();
        try (PacketStore store = PacketStore.create(Options.DEFAULT, null)) {
            Engine engine = new Engine(Options.DEFAULT, new Bus(), store);
            trace.frames().forEach(engine::accept);
            engine.finish(OptionalLong.empty());
            DissectedFrame packet = store.reader().read(frames.get(frames.size() - 1));
            assertThat(Frames.field(packet, "rdma.breach"))
                    .isEqualTo(scenario.rule().id());
            boolean namesField = !Frames.field(packet, "rdma.breach.field").isEmpty();
            assertThat(namesField || scenario.rule().field.isEmpty()).isTrue();
            assertThat(DetailTree.of(packet).roots().stream().anyMatch(DetailNode::isWrong))
                    .isEqualTo(namesField);
        }
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void nothingThatACaptureDoesToTheTwinFakesOne(BreachScenario scenario) {
        Trace twin = scenario.traffic().apply(false);
        assertThat(breaches(twin)).isEmpty();
        assertThat(breaches(twin.duplicating(any -> true))).as("mirrored").isEmpty();
        for (int length = 50; length < 200; length += 3) {
            assertThat(breaches(twin.snapped(length)))
                    .as("snapped to %d", length)
                    .isEmpty();
        }
        for (long one = 1; one < twin.last(); one++) {
            long first = one;
            assertThat(breaches(twin.keeping(number -> number > first)))
                    .as("after frame %d", one)
                    .isEmpty();
            assertThat(breaches(twin.swapping(one))).as("frame %d late", one).isEmpty();
            for (long other = one; other <= twin.last(); other++) {
                assertThat(breaches(twin.without(one, other)))
                        .as("without frames %d and %d", one, other)
                        .isEmpty();
            }
        }
    }

    @Test
    void everyRuleHasAScenario() {
        // These are findings of their own, with their own tests, or are tested below.
        Stream<Breach> elsewhere = Stream.of(
                Breach.LENGTH_EXCEEDED,
                Breach.INVALIDATION_NOT_AGREED,
                Breach.WRONG_KEY_INVALIDATED,
                Breach.DC_ACCESS_KEY,
                Breach.DC_EARLY_DISCONNECT);
        assertThat(Stream.concat(scenarios().map(BreachScenario::rule), elsewhere))
                .contains(Breach.values());
    }

    private static RoceDialogue connected() {
        RoceDialogue roce = new RoceDialogue(new Trace());
        roce.connect(4);
        roce.send(ACTIVE, new byte[8]);
        return roce;
    }

    private static List<Rule> roots(Trace trace) {
        return CauseTree.of(trace.analyse().alarms()).stream()
                .map(tree -> tree.finding().rule())
                .toList();
    }

    @Test
    void aRefusedBreachIsAnErrorAndTheCauseOfTheNak() {
        RoceDialogue roce = connected();
        roce.acknowledge(PASSIVE, 0x61, InfinibandBreaches.request(roce, 4, Dialogue.NOTHING, 2000));
        assertThat(only(roce.trace).severity()).isEqualTo(Severity.ERROR);
        assertThat(roce.trace.analyse().only(DeliveryRule.REQUEST_REFUSED).causedBy())
                .isEqualTo(ConformanceRule.PROTOCOL_VIOLATION);
    }

    @Test
    void aBreachThatPassedIsNoCauseOfALaterRefusal() {
        RoceDialogue roce = connected();
        roce.acknowledge(PASSIVE, 0x1f, InfinibandBreaches.request(roce, 4, Dialogue.NOTHING, 2000));
        roce.requestRead(ACTIVE, 0x1100, 0, 8);
        roce.refuseAccess(PASSIVE);
        assertThat(only(roce.trace).severity()).isEqualTo(Severity.WARNING);
        assertThat(roots(roce.trace)).containsExactly(KeyRule.REMOTE_ACCESS_ERROR, ConformanceRule.PROTOCOL_VIOLATION);
    }

    @Test
    void aPacketThatIsDroppedForItsVersionExplainsTheSilence() {
        RoceDialogue roce = connected();
        InfinibandBreaches.request(roce, 4, Dialogue.NOTHING, 8);
        long frame = roce.trace.last();
        roce.trace.edit(bytes -> bytes.put(43, (byte) 1), frame);
        for (int i = 0; i < 7; i++) {
            roce.trace.pause(70 * Trace.MILLISECOND);
            roce.trace.repeat(frame);
        }
        assertThat(only(roce.trace).summary()).endsWith("192.0.2.2 did not take it");
        assertThat(roce.trace.analyse().alarms()).hasSize(2);
        assertThat(roots(roce.trace)).containsExactly(ConformanceRule.PROTOCOL_VIOLATION);
    }

    @Test
    void aDroppedPacketIsNotPutDownToTheNetwork() {
        RoceDialogue roce = connected();
        int psn = InfinibandBreaches.request(roce, 4, Dialogue.NOTHING, 8);
        roce.trace.edit(bytes -> bytes.putChar(44, (char) 0x8001), roce.trace.last());
        InfinibandBreaches.request(roce, 4, Dialogue.NOTHING, 8);
        roce.acknowledge(PASSIVE, 0x60, psn);
        roce.packet(ACTIVE, 4, psn, new byte[8]);
        roce.packet(ACTIVE, 4, psn + 1, new byte[8]);
        roce.acknowledge(PASSIVE, 0x1f, psn + 1);
        assertThat(roce.trace.analyse().only(DeliveryRule.PACKET_LOSS).causedBy())
                .isEqualTo(ConformanceRule.PROTOCOL_VIOLATION);
    }

    @Test
    void anAckOfWhatWasNeverSentIsNoDefectOfTheCapture() {
        BreachScenario scenario = scenarios()
                .filter(any -> any.rule() == Breach.ACK_UNSENT_PSN)
                .findFirst()
                .orElseThrow();
        assertThat(scenario.traffic().apply(true).analyse().rules())
                .containsExactly(ConformanceRule.PROTOCOL_VIOLATION);
    }

    @Test
    void aCaptureThatBeginsWithTheRetryOfAReadAccusesNobody() {
        RoceDialogue roce = new RoceDialogue(new Trace());
        int psn = roce.psn.get(ACTIVE);
        roce.requestRead(ACTIVE, 0x1100, 1024, 2048);
        roce.packet(PASSIVE, 0x0e, psn, new byte[1024]);
        roce.answerRead(PASSIVE, new byte[2048]);
        roce.send(ACTIVE, new byte[8]);
        assertThat(breaches(roce.trace)).isEmpty();
    }

    @Test
    void aPadThatIsNotCountedIsANote() {
        RoceDialogue roce = connected();
        roce.acknowledge(PASSIVE, 0x1f, InfinibandBreaches.request(roce, 0x0a, RoceDialogue.reth(0x1100, 0, 1), 4));
        assertThat(only(roce.trace).severity()).isEqualTo(Severity.INFO);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDcDisconnectMustWaitForTheAcknowledgment(boolean longForm) {
        Trace trace = new Trace();
        DcDialogue dc = new DcDialogue(trace, longForm, 0x31, 2, 0x41, 100);
        dc.connect(7);
        dc.accept();
        dc.write(0x1100, 0, 64);
        long ack = dc.acknowledge();
        dc.disconnect();
        assertThat(breaches(trace)).isEmpty();
        assertThat(only(trace.swapping(ack)))
                .extracting(Finding::breach, Finding::severity)
                .containsExactly(Breach.DC_EARLY_DISCONNECT, Severity.WARNING);
        assertThat(only(trace.without(ack)).severity()).isEqualTo(Severity.INFO);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSinkThatIsNotRegisteredAgainIsANote(boolean registers) {
        IwarpDialogue link = (IwarpDialogue) StorageBreaches.iser(Transport.IWARP);
        for (int tag = 1; tag <= 2; tag++) {
            link.sinkKey += registers ? 1 : 0;
            link.send(ACTIVE, IserMessages.write(tag, Storage.key(tag), 0, 512, 0));
            link.read(PASSIVE, Storage.key(tag), 0, new byte[512]);
            link.send(PASSIVE, IserMessages.response(tag, 0));
        }
        assertThat(link.trace.analyse().rules()).isEqualTo(registers ? List.of() : List.of(KeyRule.READ_SINK_REUSED));
    }

    /** The sheet of rules names these as true breaches. */
    @ParameterizedTest
    @CsvSource({
        "roce/rping-stall-psn-reuse.pcapng, READ_PSN_OVERLAP, 147",
        "iwarp/wiki-read.pcap, DDP_MSN, 12",
        "iwarp/wiki-long-run.pcap, DDP_MSN, 39"
    })
    void thePublicCapturesWithABreachShowIt(String name, Breach rule, long frame) {
        Finding finding = only(Trace.of(Samples.external("public/" + name)));
        assertThat(finding.breach()).isEqualTo(rule);
        assertThat(finding.frames()).contains(frame);
    }
}
