package org.rdmascope.testing;

import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import org.rdmascope.model.Transport;

/** The storage protocols in the terms that they share, so that one synthetic test serves all. */
public enum Storage {
    NVME("nvme", 4420),
    RPC("rpc", 20049),
    SMB("smb-direct", 445),
    SRP("srp", 5555);

    /** How many commands may be outstanding. */
    public static final int CREDITS = 3;

    public static final long ADDRESS = 0x1000;
    public static final int LENGTH = 512;

    public final String protocol;
    public final int port;

    Storage(String protocol, int port) {
        this.protocol = protocol;
        this.port = port;
    }

    public static long key(long tag) {
        return 0x100 * (tag + 1);
    }

    /** Connected and logged in. */
    public Dialogue open(Transport transport) {
        Dialogue link = Dialogue.over(transport);
        switch (this) {
            case NVME -> {
                link.connect(port, 4, NvmeMessages.request(1, CREDITS + 1), NvmeMessages.reply(CREDITS + 1));
                link.send(ACTIVE, NvmeMessages.connect(1, CREDITS, "nqn.2001-04.com.example:disk"));
                link.send(PASSIVE, NvmeMessages.completion(0, 0));
            }
            case RPC -> {
                link.connect(port, 4, RpcCalls.privateData(true), RpcCalls.privateData(true));
                link.send(ACTIVE, RpcCalls.join(RpcCalls.inline(0, 128), RpcCalls.call(0, RpcCalls.NFS, 3, 0)));
                link.send(PASSIVE, RpcCalls.join(RpcCalls.inline(0, CREDITS), RpcCalls.accepted(0)));
            }
            case SMB -> {
                link.connect(port, 4, Dialogue.NOTHING, Dialogue.NOTHING);
                link.send(ACTIVE, SmbMessages.negotiateRequest());
                link.send(PASSIVE, SmbMessages.negotiateResponse(CREDITS, 0));
            }
            case SRP -> link.connect(port, 4, SrpMessages.login(), SrpMessages.loginResponse(CREDITS + 1));
        }
        return link;
    }

    /** Sends a command that reads {@link #LENGTH} bytes at 2048 into the tag's key. Returns its frame. */
    public long ask(Dialogue link, long tag) {
        long frame = link.trace.last() + 1;
        link.send(
                ACTIVE,
                switch (this) {
                    case NVME -> NvmeMessages.keyed(NvmeMessages.READ, tag, key(tag), ADDRESS, LENGTH);
                    case RPC -> RpcCalls.read(tag, key(tag), ADDRESS, LENGTH);
                    case SMB -> SmbMessages.data(8, 0, SmbMessages.read(tag, key(tag), ADDRESS, LENGTH));
                    case SRP -> SrpMessages.read(tag, key(tag), ADDRESS, LENGTH);
                });
        return frame;
    }

    public static void deliver(Dialogue link, long tag) {
        link.write(PASSIVE, key(tag), ADDRESS, new byte[LENGTH]);
    }

    /** Returns the completion's frame. */
    public long complete(Dialogue link, long tag, boolean succeeds) {
        long frame = link.trace.last() + 1;
        link.send(
                PASSIVE,
                switch (this) {
                    case NVME -> NvmeMessages.completion(tag, succeeds ? 0 : 0x4281);
                    case RPC -> RpcCalls.reply(tag, CREDITS, succeeds ? 0 : 5);
                    case SMB ->
                        SmbMessages.data(
                                1, 0, SmbMessages.response(SmbMessages.READ, tag, succeeds ? 0 : 0xc000_0022L));
                    case SRP -> SrpMessages.response(tag, succeeds ? 0 : 0x18);
                });
        return frame;
    }

    /** One whole, healthy command. Returns the frame of its completion. */
    public long read(Dialogue link, long tag) {
        ask(link, tag);
        deliver(link, tag);
        return complete(link, tag, true);
    }
}
