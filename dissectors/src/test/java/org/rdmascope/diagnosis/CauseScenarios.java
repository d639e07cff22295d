package org.rdmascope.diagnosis;

import static org.rdmascope.diagnosis.PathScenarios.answer;
import static org.rdmascope.diagnosis.PathScenarios.resendLater;
import static org.rdmascope.diagnosis.PathScenarios.unansweredSend;
import static org.rdmascope.model.Severity.ERROR;
import static org.rdmascope.model.Severity.INFO;
import static org.rdmascope.model.Severity.WARNING;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rdmascope.diagnosis.delivery.BlockageCause;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Causes of a sender that does not get through. Most look alike, so each is also the nearest other cause of the rest. */
final class CauseScenarios {
    private static final byte[] SMALL = new byte[8];
    private static final int PARTITION_KEY = Trace.IP + 30;
    private static final int PARTITION_KEY_OF_REQ = Trace.IP + 120;

    private CauseScenarios() {}

    static Stream<Scenario> all() {
        return Stream.concat(blockages(), oddities());
    }

    private static void keepTrying(Dialogue dialogue, long frame, Runnable meanwhile) {
        for (int i = 0; i < 4; i++) {
            resendLater(dialogue, frame);
            meanwhile.run();
        }
    }

    /** In the fault the last frame is sent again and again in vain; in the twin it is answered. */
    private static void end(Dialogue dialogue, boolean fault, Runnable meanwhile) {
        if (fault) {
            keepTrying(dialogue, dialogue.trace.last(), meanwhile);
        } else {
            answer(dialogue);
        }
    }

    private static Dialogue withLargestMtu(Dialogue dialogue) {
        if (dialogue instanceof RoceDialogue roce) {
            roce.mtu = 4096;
        }
        return dialogue.connect(4);
    }

    private static void sendOfSize(Dialogue dialogue, int size) {
        dialogue.acknowledging = false;
        if (dialogue instanceof RoceDialogue roce) {
            roce.packet(ACTIVE, RoceDialogue.SEND_ONLY, roce.take(ACTIVE, 1), new byte[size]);
        } else {
            ((IwarpDialogue) dialogue).segmentSize = 9000;
            ((IwarpDialogue) dialogue).untagged(ACTIVE, 3, 0, new Bytes().zeros(size));
        }
    }

    private static void icmp(Trace trace, int typeAndCode, long quoted) {
        byte[] original = trace.frames().get((int) quoted - 1).bytes;
        trace.add(
                LinkType.ETHERNET,
                new Bytes()
                        .zeros(12)
                        .add(Bytes.ofHex("0800 4500 0038 0000 0000 4001 0000 c00002fe c0000201"))
                        .number(typeAndCode, 2)
                        .zeros(4)
                        .number(1500, 2)
                        .add(Arrays.copyOfRange(original, Trace.IP, Trace.IP + 28))
                        .toArray());
    }

    private static void arp(Trace trace, boolean isAnswer) {
        trace.add(
                LinkType.ETHERNET,
                Bytes.ofHex("ffffffffffff 020000000001 0806 0001 0800 0604"
                        + (isAnswer
                                ? "0002 020000000002 c0000202 020000000001 c0000201"
                                : "0001 020000000001 c0000201 000000000000 c0000202")));
    }

    /** Each of these has one cause, and all else follows from it. */
    static Stream<Scenario> blockages() {
        return Stream.of(
                        Stream.of(Scenario.roce(BlockageCause.PSN_WRAP, ERROR, "where the PSN wraps", (roce, fault) -> {
                            roce.psn.put(ACTIVE, 0xff_ffff);
                            roce.connect(4).send(ACTIVE, SMALL);
                            sendOfSize(roce, 8);
                            end(roce, fault, () -> {});
                        })),
                        Stream.of(Scenario.of(
                                BlockageCause.NOT_ROUTABLE,
                                ERROR,
                                "sends RoCEv1, which no router passes",
                                fault -> Trace.of(Samples.incident("synthetic-gid-not-routable"))
                                        .keeping(frame -> fault || frame <= 20))),
                        Scenario.onBoth(DeliveryRule.NO_RESPONSE, ERROR, "never answered it", (dialogue, fault) -> {
                            withLargestMtu(dialogue);
                            sendOfSize(dialogue, 4096);
                            answer(dialogue);
                            sendOfSize(dialogue, 4096);
                            end(dialogue, fault, () -> {});
                        }),
                        Scenario.onBoth(
                                BlockageCause.PATH_MTU, ERROR, "an MTU on the path is too small", (dialogue, fault) -> {
                                    withLargestMtu(dialogue).send(ACTIVE, SMALL);
                                    sendOfSize(dialogue, 4096);
                                    end(dialogue, fault, () -> {});
                                }),
                        Scenario.onBoth(
                                BlockageCause.ANSWERS_IGNORED,
                                ERROR,
                                "192.0.2.1 acts as if none came",
                                (dialogue, fault) -> {
                                    long send = unansweredSend(dialogue);
                                    answer(dialogue);
                                    if (fault) {
                                        keepTrying(dialogue, send, () -> answer(dialogue));
                                    }
                                }),
                        Scenario.onBoth(
                                BlockageCause.WRONG_MAC_ADDRESS,
                                ERROR,
                                "02:00:00:00:00:63 in place of 02:00:00:00:00:02",
                                (dialogue, fault) -> {
                                    long send = unansweredSend(dialogue);
                                    dialogue.trace.edit(bytes -> bytes.put(5, (byte) 0x63), send);
                                    end(dialogue, fault, () -> {});
                                }),
                        Scenario.onBoth(
                                BlockageCause.ONE_WAY_PATH,
                                ERROR,
                                "nothing from 192.0.2.1 has any effect on 192.0.2.2",
                                (dialogue, fault) -> {
                                    dialogue.connect(4).send(PASSIVE, SMALL);
                                    dialogue.send(ACTIVE, SMALL);
                                    dialogue.acknowledging = !fault;
                                    dialogue.send(PASSIVE, SMALL);
                                    long theirs = dialogue.trace.last();
                                    if (fault) {
                                        if (dialogue instanceof RoceDialogue roce) {
                                            roce.acknowledge(ACTIVE, 0x1f, roce.psn.get(PASSIVE) - 1);
                                        }
                                        dialogue.send(ACTIVE, SMALL);
                                        keepTrying(
                                                dialogue, dialogue.trace.last(), () -> dialogue.trace.repeat(theirs));
                                    }
                                }),
                        Stream.of(
                                Scenario.roce(
                                        BlockageCause.PSN_MISMATCH,
                                        ERROR,
                                        "expects PSN 1780393, and 192.0.2.1 keeps beginning at PSN 1785393",
                                        (roce, fault) -> {
                                            int expected = roce.psn.get(ACTIVE);
                                            roce.connect(4);
                                            roce.psn.put(ACTIVE, expected + (fault ? 5000 : 0));
                                            sendOfSize(roce, 8);
                                            long send = roce.trace.last();
                                            if (fault) {
                                                roce.acknowledge(PASSIVE, 0x60, expected);
                                                keepTrying(roce, send, () -> {});
                                            } else {
                                                answer(roce);
                                            }
                                        }),
                                Scenario.roce(
                                        BlockageCause.PARTITION_MISMATCH,
                                        ERROR,
                                        "P_Key 0x8001 never get through, and 192.0.2.2 uses P_Key 0xffff",
                                        (roce, fault) -> {
                                            roce.connect(4);
                                            sendOfSize(roce, 8);
                                            char key = (char) (fault ? 0x8001 : 0xffff);
                                            roce.trace.edit(
                                                    bytes -> bytes.putChar(PARTITION_KEY, key), roce.trace.last());
                                            roce.trace.edit(bytes -> bytes.putChar(PARTITION_KEY_OF_REQ, key), 1);
                                            end(roce, fault, () -> {});
                                        }),
                                Scenario.roce(
                                        BlockageCause.ROCE_VERSION_MISMATCH,
                                        ERROR,
                                        "192.0.2.1 speaks RoCEv1 and 192.0.2.2 speaks RoCEv2",
                                        (roce, fault) -> {
                                            roce.connect(4);
                                            if (!fault) {
                                                roce.send(ACTIVE, SMALL);
                                                return;
                                            }
                                            byte[] version1 = new Bytes()
                                                    .add(Bytes.ofHex(
                                                            "020000000002 020000000001 8915 60000000 0010 1b40"))
                                                    .zeros(10)
                                                    .number(0xffff_c000_0201L, 6)
                                                    .zeros(10)
                                                    .number(0xffff_c000_0202L, 6)
                                                    .number(0x0400_ffff_0000_0022L, 8)
                                                    .number(roce.psn.get(ACTIVE), 4)
                                                    .toArray();
                                            for (int i = 0; i < 5; i++) {
                                                roce.trace.add(
                                                        LinkType.ETHERNET,
                                                        Arrays.copyOf(version1, version1.length + 4));
                                                roce.trace.frames().get((int) roce.trace.last() - 1).captured -= 4;
                                                roce.trace.pause(70 * Trace.MILLISECOND);
                                            }
                                        }),
                                Scenario.roce(
                                        DeliveryRule.ICMP_ERROR,
                                        ERROR,
                                        "the next link's MTU of 1500",
                                        (roce, fault) -> {
                                            withLargestMtu(roce).send(ACTIVE, SMALL);
                                            sendOfSize(roce, 4096);
                                            long send = roce.trace.last();
                                            end(roce, fault, () -> icmp(roce.trace, 0x0304, send));
                                        }),
                                Scenario.roce(DeliveryRule.ICMP_ERROR, ERROR, "TTL", (roce, fault) -> {
                                    long send = unansweredSend(roce);
                                    end(roce, fault, () -> icmp(roce.trace, 0x0b00, send));
                                }),
                                Scenario.roce(
                                        DeliveryRule.ADDRESS_UNRESOLVED,
                                        WARNING,
                                        "MAC address of 192.0.2.2 4 times",
                                        (roce, fault) -> {
                                            unansweredSend(roce);
                                            end(roce, fault, () -> {
                                                arp(roce.trace, false);
                                                roce.trace.pause(Trace.SECOND);
                                            });
                                            if (!fault) {
                                                arp(roce.trace, false);
                                                arp(roce.trace, true);
                                            }
                                        }),
                                Scenario.roce(DeliveryRule.NEVER_DELIVERED, ERROR, "never got it", (roce, fault) -> {
                                    unansweredSend(roce);
                                    end(roce, fault, () -> answer(roce, 0x60));
                                }),
                                Scenario.roce(DeliveryRule.PSN_REUSED, ERROR, "had taken 3 PSNs", (roce, fault) -> {
                                    roce.connect(4).read(ACTIVE, 0x1501, 0, new byte[2400]);
                                    roce.psn.merge(ACTIVE, fault ? -1 : 0, Integer::sum);
                                    roce.send(ACTIVE, SMALL);
                                })))
                .flatMap(stream -> stream);
    }

    private static Stream<Scenario> oddities() {
        return Stream.of(
                Scenario.roce(DeliveryRule.UNEXPLAINED, INFO, "ended before anything showed why", (roce, fault) -> {
                    long send = unansweredSend(roce);
                    if (fault) {
                        resendLater(roce, send);
                    }
                }),
                Scenario.iwarp(DeliveryRule.UNEXPLAINED, WARNING, "unanswered for 8 s", (iwarp, fault) -> {
                    iwarp.connect(4).requestRead(ACTIVE, 0x1501, 0, 8);
                    iwarp.control(PASSIVE, 0);
                    if (!fault) {
                        iwarp.answerRead(PASSIVE, SMALL);
                    }
                    iwarp.trace.pause(fault ? 8 * Trace.SECOND : 0);
                    iwarp.control(ACTIVE, 0);
                }),
                Scenario.roce(
                        DeliveryRule.NEEDLESS_RETRANSMISSION,
                        WARNING,
                        "lost or held up on its last stretch",
                        (roce, fault) -> {
                            long send = unansweredSend(roce);
                            answer(roce);
                            if (fault) {
                                resendLater(roce, send);
                                answer(roce);
                            }
                            roce.send(ACTIVE, SMALL);
                        }),
                Scenario.roce(
                        DeliveryRule.PACKET_LOSS, WARNING, "was answered for 1.2 s, in 4 resends", (roce, fault) -> {
                            unansweredSend(roce);
                            end(roce, fault, () -> {});
                            answer(roce);
                        }),
                Scenario.roce(DeliveryRule.DISCONNECT_UNANSWERED, WARNING, "5 times", (roce, fault) -> {
                    roce.connect(4);
                    long request = roce.disconnectRequest(ACTIVE);
                    if (fault) {
                        keepTrying(roce, request, () -> {});
                    } else {
                        roce.disconnectReply(PASSIVE);
                    }
                }),
                Scenario.roce(DeliveryRule.UNKNOWN_OPCODE, INFO, "0xc5", (roce, fault) -> {
                    roce.connect(4).send(ACTIVE, SMALL);
                    if (fault) {
                        roce.packet(ACTIVE, 0xc5, 0, SMALL);
                    }
                }),
                Scenario.roce(DeliveryRule.SHORT_READ_RESPONSE, INFO, "with only 8 bytes", (roce, fault) -> {
                    roce.connect(4).requestRead(ACTIVE, 0x1501, 0, fault ? 64 : 8);
                    roce.answerRead(PASSIVE, SMALL);
                }),
                Scenario.roce(DeliveryRule.REQUEST_REFUSED, ERROR, "multiple of 8", (roce, fault) -> {
                    roce.connect(4);
                    roce.packet(
                            ACTIVE,
                            0x14,
                            roce.take(ACTIVE, 1),
                            new Bytes()
                                    .number(fault ? 4 : 8, 8)
                                    .number(0x1501, 4)
                                    .zeros(16)
                                    .toArray());
                    if (fault) {
                        answer(roce, 0x61);
                    }
                }),
                Scenario.roce(
                        DeliveryRule.REQUEST_REFUSED, ERROR, "the largest accepted before had 8", (roce, fault) -> {
                            roce.connect(4).send(ACTIVE, SMALL);
                            int first = roce.psn.get(ACTIVE);
                            roce.acknowledging = !fault;
                            roce.write(ACTIVE, 0x1501, 0, new byte[2048]);
                            if (fault) {
                                roce.acknowledge(PASSIVE, 0x61, first);
                            }
                        }),
                Scenario.iwarp(DeliveryRule.RECEIVE_WINDOW_CLOSED, WARNING, "for 2 s", (iwarp, fault) -> {
                    unansweredSend(iwarp);
                    iwarp.window = fault ? 0 : 1000;
                    answer(iwarp);
                    iwarp.trace.pause(2 * Trace.SECOND);
                    iwarp.window = 1000;
                    answer(iwarp);
                }),
                Scenario.iwarp(DeliveryRule.RECEIVE_WINDOW_LIMITED, WARNING, "never above 32 B", (iwarp, fault) -> {
                    iwarp.window = fault ? 32 : 64;
                    iwarp.connect(4);
                    IntStream.range(0, 17).forEach(i -> iwarp.send(ACTIVE, SMALL));
                }));
    }
}
