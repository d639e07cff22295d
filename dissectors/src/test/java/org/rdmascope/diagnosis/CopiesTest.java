package org.rdmascope.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.DuplicationRule;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/** Whose copies they are: the network's if the receiver reacts to them, and else a mirror's. */
class CopiesTest {
    private static final byte[] DATA = new byte[64];

    static Stream<Scenario> scenarios() {
        return Stream.of(
                Scenario.roce(
                        DuplicationRule.NETWORK_DUPLICATES,
                        Severity.WARNING,
                        "answered 3 requests a second time",
                        (roce, fault) -> {
                            for (int i = 0; i < 3; i++) {
                                doubledSend(roce);
                                acknowledge(roce, fault ? 2 : 1);
                            }
                        }),
                Scenario.roce(
                        DuplicationRule.NETWORK_DUPLICATES,
                        Severity.WARNING,
                        "answered 4 requests a second time",
                        (roce, fault) -> {
                            for (int i = 0; i < 4; i++) {
                                int psn = roce.psn.get(ACTIVE);
                                roce.requestRead(ACTIVE, 0x1501, 0, DATA.length);
                                copyLast(roce.trace);
                                roce.answerRead(PASSIVE, DATA);
                                if (fault) {
                                    roce.respond(PASSIVE, psn, DATA);
                                }
                            }
                        }),
                Scenario.iwarp(
                        DuplicationRule.NETWORK_DUPLICATES, Severity.WARNING, "sent 3 D-SACKs", (iwarp, fault) -> {
                            iwarp.connect(1).acknowledging = false;
                            for (int i = 0; i < 3; i++) {
                                iwarp.send(ACTIVE, DATA);
                                copyLast(iwarp.trace);
                                iwarp.control(PASSIVE, 0);
                                if (fault) {
                                    iwarp.reportDuplicate(PASSIVE, 88);
                                }
                            }
                        }));
    }

    private static void copyLast(Trace trace) {
        trace.add(trace.frames().get(trace.frames().size() - 1));
    }

    private static long doubledSend(RoceDialogue roce) {
        roce.acknowledging = false;
        roce.send(ACTIVE, DATA);
        copyLast(roce.trace);
        return roce.trace.last();
    }

    private static void acknowledge(RoceDialogue roce, int times) {
        for (int i = 0; i < times; i++) {
            roce.acknowledge(PASSIVE, 0x1f, roce.psn.get(ACTIVE) - 1);
        }
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void onlyCopiesThatDrawNoReactionAreTheCaptures(Scenario scenario) {
        assertThat(scenario.traffic().apply(true).analyse().rules())
                .containsExactly(DuplicationRule.NETWORK_DUPLICATES);
        assertThat(scenario.traffic().apply(false).analyse().rules()).containsExactly(CaptureRule.CAPTURE_DUPLICATES);
    }

    @Test
    void theAnswerToAResendSaysNothingOfAMirrorsCopies() {
        RoceDialogue roce = new RoceDialogue(new Trace());
        roce.acknowledging = false;
        for (int i = 0; i < 4; i++) {
            int psn = roce.psn.get(ACTIVE);
            roce.send(ACTIVE, DATA);
            acknowledge(roce, 1);
            roce.trace.pause(70 * Trace.MILLISECOND);
            roce.packet(ACTIVE, RoceDialogue.SEND_ONLY, psn, DATA);
            acknowledge(roce, 1);
        }

        assertThat(roce.trace.duplicating(frame -> true).analyse().rules())
                .contains(CaptureRule.CAPTURE_DUPLICATES)
                .doesNotContain(DuplicationRule.NETWORK_DUPLICATES);
    }

    @Test
    void withoutIpIdsTheReceiversOwnSingleRequestsShowThatItsAnswersAreReal() {
        RoceDialogue roce = new RoceDialogue(new Trace());
        for (int i = 0; i < 20; i++) {
            doubledSend(roce);
            acknowledge(roce, 2);
            for (int reply = 0; reply < 2; reply++) {
                roce.send(PASSIVE, DATA);
                roce.acknowledge(ACTIVE, 0x1f, roce.psn.get(PASSIVE) - 1);
                copyLast(roce.trace);
            }
        }
        roce.trace.edit(
                bytes -> bytes.putChar(Trace.IP + 4, (char) 0),
                LongStream.rangeClosed(1, roce.trace.last()).toArray());

        assertThat(roce.trace.analyse().only(DuplicationRule.NETWORK_DUPLICATES).summary())
                .contains("from 192.0.2.1 to 192.0.2.2");
    }
}
