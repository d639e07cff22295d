package org.rdmascope.testing;

import org.rdmascope.model.Side;

/** A synthetic UD queue pair on RoCEv2. Hosts are the last byte of an address in 192.0.2.0/24. */
public final class DatagramSender {
    public static final long GROUP = 0xe9fc_0001L;
    public static final long GROUP_MAC = 0x0100_5e7c_0001L;
    public static final int MULTICAST_QP = 0xff_ffff;

    private static final int PARTITION_KEY_AT = Trace.IP + 30;

    public long queueKey = 0x1111;
    public int partitionKey = 0xffff;
    public int psn = 0xff_fff0;

    /** What it adds to the PSN for each datagram. */
    public int step = 1;

    private final Trace trace;
    private final int host;
    private final int qp;
    private int identification;

    public DatagramSender(Trace trace, int host, int qp) {
        this.trace = trace;
        this.host = host;
        this.qp = qp;
    }

    public long send(DatagramSender to, long content) {
        return send(to.host, to.qp, content);
    }

    public long send(int toHost, int toQp, long content) {
        byte[] body =
                new Bytes().number(queueKey, 4).number(qp, 4).number(content, 8).toArray();
        long frame = new RoceDialogue(trace, host, toHost, qp, toQp).packet(Side.ACTIVE, 0x64, psn, body);
        psn += step;
        trace.edit(
                bytes -> bytes.putChar(PARTITION_KEY_AT, (char) partitionKey)
                        .putChar(Trace.IP + 4, (char) ++identification),
                frame);
        return frame;
    }

    public void multicast(long mac, int toQp, long content) {
        trace.edit(
                bytes -> bytes.put(0, new Bytes().number(mac, 6).toArray()).putInt(Trace.IP + 16, (int) GROUP),
                send(0, toQp, content));
    }
}
