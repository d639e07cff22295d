package org.rdmascope.testing;

import org.rdmascope.model.Side;

/** One synthetic DC episode over RoCEv2, in either header form. */
public final class DcDialogue {
    public static final int CONNECT_ANSWER = 0x64;

    private static final int CONTROL = 0x55;

    private final RoceDialogue wire;
    private final boolean longForm;
    private final int initiator;
    private final int target;
    private final int connectPsn;
    private int psn;

    /** The initiator is on host 1. */
    public DcDialogue(Trace trace, boolean longForm, int initiator, int targetHost, int target, int firstPsn) {
        wire = new RoceDialogue(trace, 1, targetHost, initiator, target);
        this.longForm = longForm;
        this.initiator = initiator;
        this.target = target;
        connectPsn = firstPsn;
        psn = firstPsn + 1;
    }

    private Bytes header(Side from) {
        int sender = from == Side.ACTIVE ? initiator : target;
        return longForm
                ? new Bytes()
                        .number(from == Side.ACTIVE ? 0x11 : 0x10, 1)
                        .number(sender, 3)
                        .zeros(16)
                : new Bytes().zeros(5).number(sender, 3);
    }

    /** Calling it again is a retry. */
    public long connect(long accessKey) {
        return wire.packet(
                Side.ACTIVE,
                CONTROL,
                false,
                longForm ? 0xff_ffff : target,
                connectPsn,
                header(Side.ACTIVE).zeros(8).number(accessKey, 8).toArray());
    }

    public long accept() {
        return longForm ? answer(CONNECT_ANSWER, connectPsn, 8) : answer(0x1f, connectPsn, 0);
    }

    /** A CNAK, which only the short form has. */
    public long refuse() {
        return answer(CONNECT_ANSWER, connectPsn, 0);
    }

    private long answer(int syndrome, int ofPsn, int trailing) {
        return wire.packet(
                Side.PASSIVE,
                0x51,
                ofPsn,
                header(Side.PASSIVE).number(syndrome, 1).zeros(3 + trailing).toArray());
    }

    public long write(long key, long address, int length) {
        return wire.packet(
                Side.ACTIVE,
                0x4a,
                psn++,
                header(Side.ACTIVE)
                        .add(RoceDialogue.reth(key, address, length))
                        .zeros(length)
                        .toArray());
    }

    public long send(int length) {
        return wire.packet(
                Side.ACTIVE, 0x44, psn++, header(Side.ACTIVE).zeros(length).toArray());
    }

    public long acknowledge() {
        return answer(0x1f, psn - 1, 0);
    }

    public void read(long key, long address, int length) {
        wire.packet(
                Side.ACTIVE,
                0x4c,
                psn,
                header(Side.ACTIVE).add(RoceDialogue.reth(key, address, length)).toArray());
        wire.packet(
                Side.PASSIVE,
                0x50,
                psn++,
                header(Side.PASSIVE).number(0x1f, 1).zeros(3 + length).toArray());
    }

    public long disconnect() {
        return wire.packet(
                Side.ACTIVE, CONTROL, true, target, psn++, header(Side.ACTIVE).toArray());
    }
}
