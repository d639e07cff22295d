package org.rdmascope.diagnosis.conformance;

import static org.rdmascope.diagnosis.conformance.BreachScenario.iwarp;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.stream.Stream;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.Trace;

final class IwarpBreaches {
    private static final int SEND = 0x4143;
    private static final int SEND_MORE = 0x0143;

    private IwarpBreaches() {}

    /** {@code control} is DDP's byte and RDMAP's. */
    private static void untagged(IwarpDialogue iwarp, int control, int queue, int msn, int offset) {
        iwarp.fpdu(
                ACTIVE,
                new Bytes()
                        .number(control, 2)
                        .zeros(4)
                        .number(queue, 4)
                        .number(msn, 4)
                        .number(offset, 4)
                        .zeros(8)
                        .toArray());
        iwarp.control(PASSIVE, 0);
    }

    private static void tagged(IwarpDialogue iwarp, Side from, int control, long key, long address, int length) {
        iwarp.fpdu(
                from,
                new Bytes()
                        .number(control, 2)
                        .number(key, 4)
                        .number(address, 8)
                        .zeros(length)
                        .toArray());
        iwarp.control(from.peer(), 0);
    }

    static Stream<BreachScenario> all() {
        return Stream.of(
                iwarp(
                        Breach.IWARP_VERSION,
                        ACTIVE,
                        "2",
                        "1",
                        (iwarp, fault) -> untagged(iwarp, fault ? 0x4183 : SEND, 0, 2, 0)),
                iwarp(
                        Breach.RDMAP_OPCODE,
                        ACTIVE,
                        "untagged",
                        "tagged",
                        (iwarp, fault) -> untagged(iwarp, fault ? 0x4140 : SEND, 0, 2, 0)),
                iwarp(
                        Breach.DDP_RESERVED,
                        ACTIVE,
                        "1",
                        "0",
                        (iwarp, fault) -> untagged(iwarp, fault ? 0x4153 : SEND, 0, 2, 0)),
                iwarp(Breach.DDP_QUEUE, ACTIVE, "1", "0", (iwarp, fault) -> untagged(iwarp, SEND, fault ? 1 : 0, 2, 0)),
                iwarp(Breach.DDP_MSN, ACTIVE, "3", "2", (iwarp, fault) -> {
                    untagged(iwarp, SEND, 0, fault ? 3 : 2, 0);
                    untagged(iwarp, SEND, 0, fault ? 4 : 3, 0);
                }),
                iwarp(Breach.DDP_OFFSET, ACTIVE, "12", "8", (iwarp, fault) -> {
                    untagged(iwarp, SEND_MORE, 0, 2, 0);
                    untagged(iwarp, SEND, 0, 2, fault ? 12 : 8);
                }),
                iwarp(Breach.DDP_LAST, ACTIVE, "3", "2", (iwarp, fault) -> {
                    untagged(iwarp, fault ? SEND_MORE : SEND, 0, 2, 0);
                    untagged(iwarp, SEND, 0, 3, 0);
                }),
                iwarp(Breach.DDP_TAGGED_RUN, ACTIVE, "0x00001200", "0x00001100", (iwarp, fault) -> {
                    tagged(iwarp, ACTIVE, 0x8140, 0x1100, 0, 64);
                    untagged(iwarp, SEND, 0, 2, 0);
                    tagged(iwarp, ACTIVE, 0xc140, fault ? 0x1200 : 0x1100, 64, 64);
                }),
                iwarp(Breach.RDMAP_LENGTH, ACTIVE, "32 bytes", "28", (iwarp, fault) -> {
                    iwarp.untagged(
                            ACTIVE,
                            1,
                            1,
                            new Bytes()
                                    .number(0x5100, 4)
                                    .zeros(8)
                                    .number(8, 4)
                                    .number(0x1100, 4)
                                    .zeros(fault ? 12 : 8));
                    tagged(iwarp, PASSIVE, 0xc142, 0x5100, 0, 8);
                }),
                iwarp(Breach.ATOMIC_ALIGNMENT, ACTIVE, "0x0000000000001004", "8 bytes", (iwarp, fault) -> {
                    iwarp.untagged(
                            ACTIVE,
                            10,
                            1,
                            new Bytes()
                                    .zeros(8)
                                    .number(0x1100, 4)
                                    .number(fault ? 0x1004 : 0x1008, 8)
                                    .zeros(32));
                    iwarp.untagged(PASSIVE, 11, 3, new Bytes().zeros(12));
                }),
                iwarp(Breach.READ_SINK, PASSIVE, "0x0000000000000000", "0x0000000000009000", (iwarp, fault) -> {
                    iwarp.requestRead(ACTIVE, 0x1100, 0, 64);
                    tagged(iwarp, PASSIVE, 0xc142, 0x5100, fault ? 0 : 0x9000, 64);
                }),
                iwarp(Breach.READ_SIZE, PASSIVE, "3004 bytes", "3000", (iwarp, fault) -> {
                    iwarp.requestRead(ACTIVE, 0x1100, 0, 3000);
                    iwarp.answerRead(PASSIVE, new byte[fault ? 3004 : 3000]);
                }),
                iwarp(Breach.READ_UNASKED, PASSIVE, "0 requests", "1", (iwarp, fault) -> {
                    if (!fault) {
                        iwarp.requestRead(ACTIVE, 0x1100, 0, 64);
                    }
                    tagged(iwarp, PASSIVE, 0xc142, 0x5100, 0x9000, 64);
                }),
                iwarp(Breach.AFTER_TERMINATE, ACTIVE, "Send", "nothing more", (iwarp, fault) -> {
                    if (fault) {
                        iwarp.terminate(ACTIVE, 0);
                    }
                    iwarp.send(ACTIVE, new byte[8]);
                }),
                new BreachScenario(Breach.MPA_START_UP, PASSIVE, "8", "4", fault -> {
                    IwarpDialogue iwarp = new IwarpDialogue(new Trace()).openTcp(7471);
                    iwarp.startFrame(ACTIVE, IwarpDialogue.ENHANCED, 2, IwarpDialogue.depths(4, 4));
                    iwarp.startFrame(PASSIVE, IwarpDialogue.ENHANCED, 2, IwarpDialogue.depths(4, fault ? 8 : 4));
                    iwarp.send(ACTIVE, new byte[8]);
                    return iwarp.trace;
                }));
    }
}
