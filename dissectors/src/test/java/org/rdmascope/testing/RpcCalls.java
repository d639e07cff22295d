package org.rdmascope.testing;

/** Synthetic RPC-over-RDMA messages. */
public final class RpcCalls {
    public static final int NFS = 100_003;

    private RpcCalls() {}

    public static byte[] words(long... values) {
        Bytes bytes = new Bytes();
        for (long value : values) {
            bytes.number(value, 4);
        }
        return bytes.toArray();
    }

    public static byte[] join(byte[]... parts) {
        Bytes bytes = new Bytes();
        for (byte[] part : parts) {
            bytes.add(part);
        }
        return bytes.toArray();
    }

    public static byte[] privateData(boolean invalidation) {
        return words(0xf6ab_0e18L, invalidation ? 0x0101_0303 : 0x0100_0303);
    }

    /** A transport header with no chunks. */
    public static byte[] inline(long xid, int credits) {
        return words(xid, 1, credits, 0, 0, 0, 0);
    }

    public static byte[] call(long xid, long program, int version, int procedure) {
        return words(xid, 0, 2, program, version, procedure, 0, 0, 0, 0);
    }

    /** An NFS 4 COMPOUND's header with an RPCSEC_GSS credential. */
    public static byte[] gssCall(long xid, long program, int gssProcedure, int service) {
        return words(xid, 0, 2, program, 4, 1, 6, 24, 1, gssProcedure, xid, service, 4, 0, 6, 4, 0);
    }

    public static byte[] withIntegrity(byte[] body, byte[] checksum) {
        return join(words(body.length + 4L, 1), body, words(checksum.length), checksum);
    }

    public static byte[] accepted(long xid) {
        return words(xid, 1, 0, 0, 0, 0);
    }

    /** An NFS 3 READ with one write chunk. */
    public static byte[] read(long xid, long key, long address, int length) {
        return join(
                words(xid, 1, 128, 0, 0, 1, 1, key, length, 0, address, 0, 0),
                call(xid, NFS, 3, 6),
                words(4, 0xf11e, 0, 2048, length));
    }

    public static byte[] reply(long xid, int credits, int status) {
        return join(inline(xid, credits), accepted(xid), words(status, 0, 0, 1, 0));
    }
}
