package org.rdmascope.diagnosis;

import static org.rdmascope.model.Severity.*;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/** Refusals, loss, stalls, congestion and defects of the capture. */
final class PathScenarios {
    private static final byte[] SMALL = new byte[8];
    private static final int ECN_CAPABLE = 26 << 2 | 2;
    private static final int MARKED = ECN_CAPABLE | 3;

    private PathScenarios() {}

    static Stream<Scenario> all() {
        return Stream.of(refusals(), losses(), congestion(), captures()).flatMap(stream -> stream);
    }

    /** Returns the frame of the Send. */
    static long unansweredSend(Dialogue dialogue) {
        dialogue.connect(4).send(ACTIVE, SMALL);
        dialogue.acknowledging = false;
        dialogue.send(ACTIVE, SMALL);
        return dialogue.trace.last();
    }

    static void answer(RoceDialogue roce, int syndrome) {
        roce.acknowledge(PASSIVE, syndrome, roce.psn.get(ACTIVE) - 1);
    }

    static void answer(Dialogue dialogue) {
        if (dialogue instanceof RoceDialogue roce) {
            answer(roce, 0x1f);
        } else {
            ((IwarpDialogue) dialogue).control(PASSIVE, 0);
        }
    }

    static void resendLater(Dialogue dialogue, long frame) {
        dialogue.trace.pause(300 * Trace.MILLISECOND);
        dialogue.trace.repeat(frame);
    }

    private static Stream<Scenario> refusals() {
        return Stream.of(
                Scenario.roce(DeliveryRule.REQUEST_REFUSED, ERROR, "1 READ in flight, agreed 4", (roce, fault) -> {
                    int first = roce.psn.get(ACTIVE);
                    roce.connect(4);
                    IntStream.range(0, 3).forEach(i -> roce.requestRead(ACTIVE, 0x1501, 0, 8));
                    if (fault) {
                        roce.acknowledge(PASSIVE, 0x61, first);
                    } else {
                        IntStream.range(0, 3).forEach(i -> roce.answerRead(PASSIVE, SMALL));
                    }
                }),
                Scenario.iwarp(DeliveryRule.REQUEST_REFUSED, ERROR, "Terminate 1/2/2", (iwarp, fault) -> {
                    unansweredSend(iwarp);
                    if (fault) {
                        iwarp.terminate(PASSIVE, 0x1202);
                    }
                    iwarp.control(PASSIVE, IwarpDialogue.FIN);
                }),
                Scenario.iwarp(
                        DeliveryRule.CONNECTION_RESET, WARNING, "192.0.2.2 reset the connection", (iwarp, fault) -> {
                            iwarp.connect(4).requestRead(ACTIVE, 0x1501, 0, 8);
                            if (!fault) {
                                iwarp.answerRead(PASSIVE, SMALL);
                            }
                            iwarp.control(PASSIVE, IwarpDialogue.RESET);
                        }),
                Scenario.roce(
                        DeliveryRule.PAGE_FAULT,
                        WARNING,
                        "the READ that it held back takes no receive",
                        (roce, fault) -> {
                            roce.connect(4).requestRead(ACTIVE, 0x1501, 0, SMALL.length);
                            long read = roce.trace.last();
                            if (fault) {
                                answer(roce, 0x20);
                                resendLater(roce, read);
                            }
                            roce.answerRead(PASSIVE, SMALL);
                        }),
                heldWrite(DeliveryRule.PAGE_FAULT, "the WRITE that it held back", RoceDialogue.WRITE_ONLY, 0),
                heldWrite(DeliveryRule.RECEIVER_NOT_READY, "had no receive posted", RoceDialogue.WRITE_ONLY + 1, 4),
                Scenario.roce(
                        DeliveryRule.RECEIVER_NOT_READY,
                        WARNING,
                        "192.0.2.2 had no receive posted, and made 192.0.2.1 wait 655",
                        (roce, fault) -> {
                            long send = unansweredSend(roce);
                            if (fault) {
                                answer(roce, 0x20);
                                resendLater(roce, send);
                            }
                            answer(roce);
                        }));
    }

    private static Scenario heldWrite(DeliveryRule rule, String words, int opcode, int immediateBytes) {
        return Scenario.roce(rule, WARNING, words, (roce, fault) -> {
            roce.connect(4);
            byte[] body = new Bytes()
                    .add(RoceDialogue.reth(0x1501, 0, 8))
                    .zeros(immediateBytes + 8)
                    .toArray();
            long write = roce.packet(ACTIVE, opcode, roce.take(ACTIVE, 8), body);
            if (fault) {
                answer(roce, 0x20);
                resendLater(roce, write);
            }
            answer(roce);
        });
    }

    private static Stream<Scenario> losses() {
        return Stream.of(
                        Scenario.onBoth(DeliveryRule.PACKET_LOSS, WARNING, "after a time-out", (dialogue, fault) -> {
                            long send = unansweredSend(dialogue);
                            if (fault) {
                                resendLater(dialogue, send);
                            }
                            answer(dialogue);
                        }),
                        Scenario.onBoth(DeliveryRule.NO_RESPONSE, ERROR, "again 3 times in 900", (dialogue, fault) -> {
                            long send = unansweredSend(dialogue);
                            if (fault) {
                                IntStream.range(0, 3).forEach(i -> resendLater(dialogue, send));
                            } else {
                                dialogue.trace.pause(900 * Trace.MILLISECOND);
                                answer(dialogue);
                            }
                        }),
                        Stream.of(
                                Scenario.iwarp(
                                        DeliveryRule.NEEDLESS_RETRANSMISSION,
                                        INFO,
                                        "the first copy had arrived",
                                        (iwarp, fault) -> {
                                            long send = unansweredSend(iwarp);
                                            iwarp.trace.pause(20 * Trace.MILLISECOND);
                                            if (fault) {
                                                iwarp.trace.repeat(send);
                                                iwarp.reportDuplicate(PASSIVE, 32);
                                            } else {
                                                answer(iwarp);
                                            }
                                        }),
                                Scenario.roce(
                                        DeliveryRule.SEQUENCE_GAP,
                                        INFO,
                                        "lost either by the network or by the capture",
                                        (roce, fault) -> {
                                            // Unreliable Sends, so that a frame taken from the twin's middle would be a
                                            // gap too.
                                            roce.packet(ACTIVE, 0x24, 1, SMALL);
                                            roce.packet(ACTIVE, 0x24, fault ? 3 : 2, SMALL);
                                        }),
                                Scenario.roce(DeliveryRule.BAD_CRC, WARNING, "did not accept it", (roce, fault) -> {
                                    long send = unansweredSend(roce);
                                    if (fault) {
                                        resendLater(roce, send);
                                        corrupt(roce.trace, send);
                                    }
                                    answer(roce);
                                }),
                                Scenario.iwarp(DeliveryRule.BAD_CRC, ERROR, "bad MPA CRC", (iwarp, fault) -> {
                                    long send = unansweredSend(iwarp);
                                    if (fault) {
                                        corrupt(iwarp.trace, send);
                                        iwarp.terminate(PASSIVE, 0x2002);
                                    } else {
                                        answer(iwarp);
                                    }
                                })))
                .flatMap(stream -> stream);
    }

    private static Frame frame(Trace trace, long number) {
        return trace.frames().get((int) number - 1);
    }

    private static Trace corrupt(Trace trace, long number) {
        Frame frame = frame(trace, number);
        frame.bytes = frame.bytes.clone();
        frame.bytes[frame.captured - 5] ^= 1;
        return trace;
    }

    private static void writes(RoceDialogue roce, int trafficClass, int cnps) {
        roce.connect(4);
        roce.trafficClass.put(PASSIVE, ECN_CAPABLE);
        roce.trafficClass.put(ACTIVE, trafficClass);
        for (int i = 0; i < 12; i++) {
            roce.write(ACTIVE, 0x1501, 0, SMALL);
            if (i < cnps) {
                roce.notifyCongestion(PASSIVE);
            }
        }
        roce.send(PASSIVE, SMALL);
    }

    private static Stream<Scenario> congestion() {
        return Stream.of(
                Scenario.roce(
                        FabricRule.CONGESTION,
                        INFO,
                        "and 192.0.2.2 sent 2 CNPs",
                        (roce, fault) -> writes(roce, fault ? MARKED : ECN_CAPABLE, fault ? 2 : 0)),
                Scenario.roce(
                        FabricRule.CE_WITHOUT_CNP,
                        WARNING,
                        "sent no CNP",
                        (roce, fault) -> writes(roce, MARKED, fault ? 0 : 2)),
                Scenario.roce(
                        FabricRule.CNP_WITHOUT_CE,
                        INFO,
                        "no packet in the capture is marked",
                        (roce, fault) -> writes(roce, fault ? ECN_CAPABLE : MARKED, 2)),
                Scenario.roce(
                        FabricRule.QOS_MISMATCH,
                        INFO,
                        "DSCP 0, not ECN-capable, and 192.0.2.2 sends with DSCP 26",
                        (roce, fault) -> writes(roce, fault ? 0 : ECN_CAPABLE, 0)));
    }

    /** Six Sends of two packets each, every one acknowledged, end the trace. The edit is given the first one's frame. */
    private static Stream<Scenario> edited(
            Rule rule, String words, java.util.function.BiFunction<Trace, Long, Trace> edit) {
        return Stream.of(Transport.ROCEV2, Transport.IWARP)
                .map(transport -> new Scenario(
                        rule,
                        INFO,
                        transport.name(),
                        fault -> {
                            Dialogue dialogue = Dialogue.over(transport).connect(4);
                            long first = dialogue.trace.last() + 1;
                            IntStream.range(0, 6).forEach(i -> dialogue.send(ACTIVE, new byte[1500]));
                            return fault ? edit.apply(dialogue.trace, first) : dialogue.trace;
                        },
                        words));
    }

    private static Stream<Scenario> captures() {
        return Stream.of(
                        edited(
                                CaptureRule.CAPTURE_LOSS,
                                "that their receiver got",
                                (trace, first) -> trace.without(first + 3)),
                        edited(
                                CaptureRule.CAPTURE_TRUNCATED,
                                "at most 400 bytes",
                                (trace, first) -> trace.snapped(400)),
                        edited(
                                CaptureRule.CAPTURE_ONE_DIRECTION,
                                "from 192.0.2.1",
                                (trace, first) ->
                                        trace.keeping(number -> number >= first && (number - first) % 3 != 2)),
                        edited(
                                CaptureRule.CAPTURE_DUPLICATES,
                                "appear twice",
                                (trace, first) -> trace.duplicating(number -> true)),
                        edited(
                                CaptureRule.CAPTURE_REORDERED,
                                "after the acknowledgment",
                                (trace, first) -> trace.swapping(first + 4)),
                        edited(
                                DeliveryRule.PACKET_REORDERING,
                                "after later ones",
                                (trace, first) -> trace.swapping(first + 3)),
                        edited(CaptureRule.CAPTURE_REWRITTEN, "yet were accepted", PathScenarios::corrupt),
                        edited(CaptureRule.CAPTURE_TIME_BACKWARDS, "stamped earlier", (trace, first) -> {
                            frame(trace, first + 1).time -= 50_000;
                            return trace;
                        }),
                        edited(CaptureRule.MALFORMED_PACKET, "contradict", (trace, first) -> {
                            // An IP length too small for the headers that follow.
                            frame(trace, first).bytes[16] = 0;
                            frame(trace, first).bytes[17] = 24;
                            return trace;
                        }),
                        Stream.of(Scenario.roce(
                                CaptureRule.NO_RDMA,
                                INFO,
                                "no InfiniBand, RoCE or iWARP in 3 frames",
                                (roce, fault) -> {
                                    new IwarpDialogue(roce.trace).openTcp(22);
                                    if (!fault) {
                                        roce.connect(4);
                                    }
                                })))
                .flatMap(stream -> stream);
    }
}
