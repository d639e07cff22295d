package org.rdmascope.diagnosis.conformance;

import static org.rdmascope.diagnosis.conformance.BreachScenario.roce;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

final class InfinibandBreaches {
    private static final int BTH = 42;
    private static final int REQ = BTH + 12 + 8 + 24;
    private static final int ACK = 0x1f;
    private static final int FETCH_ADD = 0x14;

    private InfinibandBreaches() {}

    /** One request packet with the next PSN, which it returns. */
    static int request(RoceDialogue roce, int opcode, byte[] header, int payload) {
        int psn = roce.take(ACTIVE, 0);
        roce.packet(ACTIVE, opcode, psn, new Bytes().add(header).zeros(payload).toArray());
        return psn;
    }

    private static void send(RoceDialogue roce, int... opcodesAndSizes) {
        int psn = 0;
        for (int i = 0; i < opcodesAndSizes.length; i += 2) {
            psn = request(roce, opcodesAndSizes[i], Dialogue.NOTHING, opcodesAndSizes[i + 1]);
        }
        roce.acknowledge(PASSIVE, ACK, psn);
    }

    private static void answer(RoceDialogue roce, int opcode, int psn, int syndrome, int msn, byte[] rest) {
        roce.packet(
                PASSIVE,
                opcode,
                psn,
                new Bytes().number(syndrome, 1).number(msn, 3).add(rest).toArray());
    }

    private static void sendWithMsn(RoceDialogue roce, int msn) {
        answer(roce, 0x11, request(roce, 4, Dialogue.NOTHING, 8), ACK, msn, Dialogue.NOTHING);
    }

    private static byte[] atomic(long address) {
        return new Bytes()
                .number(address, 8)
                .number(0x1100, 4)
                .number(1, 8)
                .zeros(8)
                .toArray();
    }

    private static void sendEdited(RoceDialogue roce, int size, Consumer<ByteBuffer> change) {
        roce.send(ACTIVE, new byte[size]);
        roce.trace.edit(change, roce.trace.last() - 1);
    }

    private static int read(RoceDialogue roce, int length) {
        int psn = roce.psn.get(ACTIVE);
        roce.requestRead(ACTIVE, 0x1100, 0x1000, length);
        return psn;
    }

    private static void notReady(RoceDialogue roce, int times, long wait) {
        int psn = request(roce, 4, Dialogue.NOTHING, 8);
        long frame = roce.trace.last();
        for (int i = 0; i < times; i++) {
            roce.acknowledge(PASSIVE, 0x20 | 20, psn);
            roce.trace.pause(wait);
            roce.trace.repeat(frame);
        }
        roce.acknowledge(PASSIVE, ACK, psn);
    }

    static Stream<BreachScenario> all() {
        return Stream.of(
                roce(
                        Breach.BTH_VERSION,
                        ACTIVE,
                        "1",
                        "0",
                        (roce, fault) -> sendEdited(roce, 8, bytes -> bytes.put(BTH + 1, (byte) (fault ? 1 : 0)))),
                roce(
                        Breach.OPCODE_UNDEFINED,
                        ACTIVE,
                        "0x18",
                        "one that RC has",
                        (roce, fault) -> send(roce, fault ? 0x18 : 4, 8)),
                roce(
                        Breach.OPCODE_TRANSPORT,
                        ACTIVE,
                        "UC Send Only",
                        "RC",
                        (roce, fault) -> send(roce, fault ? 0x24 : 4, 8)),
                roce(Breach.OPCODE_TRANSPORT, ACTIVE, "UD Send Only", "RC", (roce, fault) -> {
                    roce.packet(
                            ACTIVE,
                            0x64,
                            false,
                            fault ? 0x22 : 0x23,
                            0,
                            new Bytes().number(7, 4).number(0x99, 4).zeros(8).toArray());
                    send(roce, 4, 8);
                }),
                roce(
                        Breach.PKEY_MISMATCH,
                        ACTIVE,
                        "0x8001",
                        "0xffff",
                        (roce, fault) ->
                                sendEdited(roce, 8, bytes -> bytes.putChar(BTH + 2, (char) (fault ? 0x8001 : 0x7fff)))),
                roce(Breach.GSI_QKEY, ACTIVE, "0x00000007", "0x80010000", (roce, fault) -> {
                    long frame = roce.disconnectRequest(ACTIVE);
                    roce.trace.edit(bytes -> bytes.putInt(BTH + 12, fault ? 7 : 0x8001_0000), frame);
                    roce.disconnectReply(PASSIVE);
                }),
                roce(
                        Breach.PAYLOAD_OVER_MTU,
                        ACTIVE,
                        "1028 bytes",
                        "1024",
                        (roce, fault) -> send(roce, 4, fault ? 1028 : 1024)),
                roce(
                        Breach.PAYLOAD_UNDER_MTU,
                        ACTIVE,
                        "512 bytes",
                        "1024",
                        (roce, fault) -> send(roce, 0, fault ? 512 : 1024, 2, 8)),
                roce(Breach.LAST_EMPTY, ACTIVE, "0 bytes", "1", (roce, fault) -> send(roce, 0, 1024, 2, fault ? 0 : 1)),
                roce(Breach.PADDING, ACTIVE, "0", "3", (roce, fault) -> {
                    roce.pads = !fault;
                    send(roce, 4, 5);
                }),
                roce(
                        Breach.UNEXPECTED_PAYLOAD,
                        PASSIVE,
                        "8 bytes",
                        "0",
                        (roce, fault) -> answer(
                                roce, 0x11, request(roce, 4, Dialogue.NOTHING, 8), ACK, 0, new byte[fault ? 8 : 0])),
                roce(Breach.MISSING_FIRST, ACTIVE, "RC Send Last", "a First or an Only", (roce, fault) -> {
                    roce.read(ACTIVE, 0x1100, 0x1000, new byte[3000]);
                    send(roce, fault ? 4 : 0, 1024, 2, 8);
                }),
                roce(
                        Breach.MISSING_LAST,
                        ACTIVE,
                        "RC Send Only",
                        "its Middle or Last",
                        (roce, fault) -> send(roce, 0, 1024, fault ? 4 : 2, 8)),
                roce(Breach.WRITE_LENGTH, ACTIVE, "2064 bytes", "2056", (roce, fault) -> {
                    request(roce, 6, RoceDialogue.reth(0x1100, 0, 2056), 1024);
                    send(roce, 7, 1024, 8, fault ? 16 : 8);
                }),
                roce(
                        Breach.LENGTH_LIMIT,
                        ACTIVE,
                        "2147483652 bytes",
                        "2147483648",
                        (roce, fault) -> request(
                                roce, 6, RoceDialogue.reth(0x1100, 0, fault ? 0x8000_0004 : 0x8000_0000), 1024)),
                roce(
                        Breach.ATOMIC_ALIGNMENT,
                        ACTIVE,
                        "0x0000000000001004",
                        "8 bytes",
                        (roce, fault) -> answer(
                                roce,
                                0x12,
                                request(roce, FETCH_ADD, atomic(fault ? 0x1004 : 0x1008), 0),
                                ACK,
                                0,
                                new byte[8])),
                roce(Breach.READ_PSN_OVERLAP, ACTIVE, "1780395", "1780397", (roce, fault) -> {
                    int psn = read(roce, 3000);
                    roce.answerRead(PASSIVE, new byte[3000]);
                    roce.packet(ACTIVE, 4, psn + (fault ? 1 : 3), new byte[8]);
                    roce.acknowledge(PASSIVE, ACK, psn + (fault ? 2 : 3));
                }),
                roce(Breach.RESEND_DIFFERS, ACTIVE, "0x00001200", "0x00001100", (roce, fault) -> {
                    int psn = request(roce, 0x0a, RoceDialogue.reth(0x1100, 0, 8), 8);
                    roce.trace.pause(70 * Trace.MILLISECOND);
                    roce.packet(
                            ACTIVE,
                            0x0a,
                            psn,
                            new Bytes()
                                    .add(RoceDialogue.reth(fault ? 0x1200 : 0x1100, 0, 8))
                                    .zeros(8)
                                    .toArray());
                    roce.acknowledge(PASSIVE, ACK, psn);
                }),
                roce(Breach.READ_RETRY_RANGE, ACTIVE, "0x0000000000001800", "0x0000000000001000", (roce, fault) -> {
                    int psn = read(roce, 2048);
                    answer(roce, 0x0d, psn, ACK, 0, new byte[1024]);
                    roce.trace.pause(70 * Trace.MILLISECOND);
                    roce.packet(ACTIVE, 0x0c, psn + 1, RoceDialogue.reth(0x1100, fault ? 0x1800 : 0x1400, 1024));
                    roce.respond(PASSIVE, psn + 1, new byte[1024]);
                }),
                new BreachScenario(Breach.RETRY_COUNT, ACTIVE, "3 times", "2", fault -> {
                    RoceDialogue roce = new RoceDialogue(new Trace());
                    roce.connect(4);
                    roce.trace.edit(bytes -> bytes.put(REQ + 47, (byte) 0xa2), 1);
                    int psn = request(roce, 4, Dialogue.NOTHING, 8);
                    for (int i = 0; i < (fault ? 3 : 2); i++) {
                        roce.trace.pause(70 * Trace.MILLISECOND);
                        roce.trace.repeat(4);
                    }
                    roce.acknowledge(PASSIVE, ACK, psn);
                    return roce.trace;
                }),
                new BreachScenario(Breach.RNR_RETRY_COUNT, ACTIVE, "3 RNR NAKs", "2", fault -> {
                    RoceDialogue roce = new RoceDialogue(new Trace());
                    roce.connect(4);
                    roce.trace.edit(bytes -> bytes.put(REQ + 27, (byte) 0x40), 2);
                    notReady(roce, fault ? 3 : 2, 11 * Trace.MILLISECOND);
                    return roce.trace;
                }),
                roce(
                        Breach.RNR_WAIT,
                        ACTIVE,
                        "2.01 ms",
                        "10.2 ms",
                        (roce, fault) -> notReady(roce, 1, (fault ? 2 : 11) * Trace.MILLISECOND)),
                roce(
                        Breach.AETH_SYNDROME,
                        PASSIVE,
                        "0x20",
                        "an ACK",
                        (roce, fault) -> answer(roce, 0x10, read(roce, 8), fault ? 0x20 : ACK, 0, new byte[8])),
                roce(
                        Breach.RESPONSE_KIND,
                        PASSIVE,
                        "RC Atomic Acknowledge",
                        "a READ response",
                        (roce, fault) -> answer(roce, fault ? 0x12 : 0x10, read(roce, 8), ACK, 0, new byte[8])),
                roce(
                        Breach.READ_RESPONSE_ORDER,
                        PASSIVE,
                        "RC RDMA Read Response Middle",
                        "a Last or an Only",
                        (roce, fault) -> {
                            int psn = read(roce, 2048);
                            answer(roce, 0x0d, psn, ACK, 0, new byte[1024]);
                            roce.packet(PASSIVE, fault ? 0x0e : 0x0f, psn + 1, new byte[fault ? 1024 : 1028]);
                        }),
                roce(
                        Breach.READ_RESPONSE_LENGTH,
                        PASSIVE,
                        "2900 bytes",
                        "3000",
                        (roce, fault) -> roce.respond(PASSIVE, read(roce, 3000), new byte[fault ? 2900 : 3000])),
                roce(Breach.ACK_UNSENT_PSN, PASSIVE, "1780694", "1780394", (roce, fault) -> {
                    answer(
                            roce,
                            0x11,
                            request(roce, 4, Dialogue.NOTHING, 8) + (fault ? 300 : 0),
                            ACK,
                            2,
                            Dialogue.NOTHING);
                    sendWithMsn(roce, 3);
                    sendWithMsn(roce, 4);
                }),
                roce(Breach.NAK_ACKED_PSN, PASSIVE, "1780393", "1780393", (roce, fault) -> {
                    int psn = roce.psn.get(ACTIVE);
                    roce.trace.pause(20 * Trace.MILLISECOND);
                    roce.acknowledge(PASSIVE, 0x60, fault ? psn - 1 : psn);
                    send(roce, 4, 8);
                }),
                roce(Breach.MSN_BACKWARDS, PASSIVE, "1", "2", (roce, fault) -> {
                    sendWithMsn(roce, 2);
                    sendWithMsn(roce, fault ? 1 : 3);
                }),
                roce(Breach.MSN_AHEAD, PASSIVE, "3", "2 messages", (roce, fault) -> sendWithMsn(roce, fault ? 3 : 2)),
                roce(Breach.ATOMIC_REPLAY, PASSIVE, "0x0000000000000006", "0x0000000000000005", (roce, fault) -> {
                    int psn = request(roce, FETCH_ADD, atomic(0x1000), 0);
                    long frame = roce.trace.last();
                    answer(roce, 0x12, psn, ACK, 0, new Bytes().number(5, 8).toArray());
                    roce.trace.pause(70 * Trace.MILLISECOND);
                    roce.trace.repeat(frame);
                    answer(
                            roce,
                            0x12,
                            psn,
                            ACK,
                            0,
                            new Bytes().number(fault ? 6 : 5, 8).toArray());
                }));
    }
}
