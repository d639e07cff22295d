package org.rdmascope.protocol.rpc;

import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.CommandStatus.Kind;
import org.rdmascope.wire.ValueNames;
import org.rdmascope.wire.gen.Codes.Nfs4Status;

/** What an NFS status means. Versions 3 and 4 give the same numbers to those that they share. */
final class NfsStatuses {
    private NfsStatuses() {}

    static CommandStatus of(long status, ValueNames names) {
        String name = names.of(status);
        return switch ((int) status) {
            case Nfs4Status.NFS4_OK -> new CommandStatus(Kind.OK, name);
            case Nfs4Status.NFS4ERR_NOENT -> new CommandStatus(Kind.REFUSED, name, "no such file");
            case Nfs4Status.NFS4ERR_ACCESS, Nfs4Status.NFS4ERR_PERM ->
                new CommandStatus(Kind.REFUSED, name, "permission denied");
            case Nfs4Status.NFS4ERR_NOTSUPP -> new CommandStatus(Kind.ROUTINE, name, "not supported");
            case Nfs4Status.NFS4ERR_OLD_STATEID,
                    Nfs4Status.NFS4ERR_WRONGSEC,
                    Nfs4Status.NFS4ERR_RETRY_UNCACHED_REP,
                    Nfs4Status.NFS4ERR_OPENMODE,
                    Nfs4Status.NFS4ERR_MOVED -> new CommandStatus(Kind.ATTENTION, name);
            case Nfs4Status.NFS4ERR_IO, Nfs4Status.NFS4ERR_NXIO, Nfs4Status.NFS4ERR_SERVERFAULT ->
                new CommandStatus(Kind.FAULT, name, "an error in the server or its disk");
            case Nfs4Status.NFS4ERR_NOSPC -> new CommandStatus(Kind.FAULT, name, "no space left");
            case Nfs4Status.NFS4ERR_DQUOT -> new CommandStatus(Kind.FAULT, name, "the quota is used up");
            case Nfs4Status.NFS4ERR_FBIG -> new CommandStatus(Kind.FAULT, name, "the file is too large");
            case Nfs4Status.NFS4ERR_ROFS -> new CommandStatus(Kind.FAULT, name, "the file system is read-only");
            case Nfs4Status.NFS4ERR_STALE, Nfs4Status.NFS4ERR_BADHANDLE, Nfs4Status.NFS4ERR_FHEXPIRED ->
                new CommandStatus(Kind.GONE, name, "the file or export no longer exists");
            case Nfs4Status.NFS4ERR_DELAY -> new CommandStatus(Kind.BUSY, name, "try again later");
            case Nfs4Status.NFS4ERR_GRACE ->
                new CommandStatus(Kind.BUSY, name, "the server is in its grace period after a start");
            case Nfs4Status.NFS4ERR_BADSESSION,
                    Nfs4Status.NFS4ERR_DEADSESSION,
                    Nfs4Status.NFS4ERR_STALE_CLIENTID,
                    Nfs4Status.NFS4ERR_STALE_STATEID,
                    Nfs4Status.NFS4ERR_EXPIRED,
                    Nfs4Status.NFS4ERR_BAD_STATEID,
                    Nfs4Status.NFS4ERR_ADMIN_REVOKED,
                    Nfs4Status.NFS4ERR_DELEG_REVOKED,
                    Nfs4Status.NFS4ERR_SEQ_MISORDERED,
                    Nfs4Status.NFS4ERR_CONN_NOT_BOUND_TO_SESSION ->
                new CommandStatus(Kind.STATE_LOST, name, "the server does not know that state of the client");
            default -> new CommandStatus(Kind.REFUSED, name);
        };
    }
}
