package org.rdmascope.testing;

/** Synthetic management datagrams on InfiniBand. They end before their CRCs, as ibdump's may. */
public final class Mads {
    private static final int SIZE = 8 + 12 + 8 + 256;

    private Mads() {}

    /**
     * One management datagram.
     *
     * @param attribute the class, then the attribute's 16 bits
     * @param body what follows the common header
     */
    public static byte[] packet(
            int from, int to, int attribute, int method, int status, long transaction, byte[] body) {
        int managementClass = attribute >> 16;
        int qp = (managementClass & 0x7f) == 1 ? 0 : 1;
        return new Bytes()
                .number(qp == 0 ? 0xf002 : 0x0002, 2)
                .number(to, 2)
                .number(SIZE / 4 + 1, 2)
                .number(from, 2)
                .number(0x6400_ffffL, 4)
                .number(qp, 4)
                .zeros(4)
                .number(qp == 0 ? 0 : 0x8001_0000L, 4)
                .number(qp, 4)
                .number(1, 1)
                .number(managementClass, 1)
                .number(managementClass == 3 ? 2 : 1, 1)
                .number(method, 1)
                .number(status, 2)
                .zeros(2)
                .number(transaction, 8)
                .number(attribute, 2)
                .zeros(6)
                .add(body)
                .padTo(SIZE)
                .toArray();
    }
}
