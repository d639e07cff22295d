package org.rdmascope.protocol.rpc;

import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.protocol.spi.SessionLog.Sign;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.Nfs4SequenceFlag;
import org.rdmascope.wire.gen.Names;

/** What an NFS 4.1 server says in SEQUENCE's flags. It repeats a flag in each reply until the client has dealt with it. */
final class Nfs4SessionFlags {
    private long standing;

    void seen(long flags, Operation reply, SessionLog log) {
        for (long raised = flags & ~standing; raised != 0; raised &= raised - 1) {
            long flag = Long.lowestOneBit(raised);
            String name = Names.NFS4_SEQUENCE_FLAG.find(flag);
            if (name == null) {
                continue;
            }
            String revoked = revoked((int) flag);
            log.note(
                    !revoked.isEmpty()
                            ? Sign.ALERT
                            : flag == Nfs4SequenceFlag.RESTART_RECLAIM_NEEDED ? Sign.RESTART : Sign.NOTICE,
                    reply.from,
                    reply.dataEnd(),
                    "set " + name + revoked);
        }
        standing = flags;
    }

    private static String revoked(int flag) {
        return switch (flag) {
            case Nfs4SequenceFlag.EXPIRED_ALL_STATE_REVOKED ->
                ": the client's lease expired, and all its opens and locks were revoked";
            case Nfs4SequenceFlag.EXPIRED_SOME_STATE_REVOKED ->
                ": the client's lease expired, and some of its opens or locks were revoked";
            case Nfs4SequenceFlag.ADMIN_STATE_REVOKED -> ": an administrator revoked opens or locks of the client";
            case Nfs4SequenceFlag.RECALLABLE_STATE_REVOKED ->
                ": it revoked a delegation or layout that the client had not returned";
            default -> "";
        };
    }
}
