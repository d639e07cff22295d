package org.rdmascope.protocol.smb;

import java.util.stream.LongStream;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.CommandStatus.Kind;
import org.rdmascope.wire.gen.Codes.NtStatus;
import org.rdmascope.wire.gen.Names;

/** What an SMB2 status means. */
final class NtStatuses {
    private NtStatuses() {}

    static boolean isError(long status) {
        return status >>> 30 == 3 && status != NtStatus.STATUS_MORE_PROCESSING_REQUIRED;
    }

    static CommandStatus of(long status) {
        return new CommandStatus(isError(status) ? kind(status) : Kind.OK, Names.NT_STATUS.of(status));
    }

    private static Kind kind(long status) {
        if (isOneOf(status, NtStatus.STATUS_END_OF_FILE, NtStatus.STATUS_CANCELLED, NtStatus.STATUS_BUFFER_TOO_SMALL)) {
            return Kind.ROUTINE;
        }
        if (isOneOf(
                status,
                NtStatus.STATUS_DISK_FULL,
                NtStatus.STATUS_QUOTA_EXCEEDED,
                NtStatus.STATUS_DISK_QUOTA_EXCEEDED,
                NtStatus.STATUS_FILE_TOO_LARGE,
                NtStatus.STATUS_MEDIA_WRITE_PROTECTED,
                NtStatus.STATUS_DATA_ERROR,
                NtStatus.STATUS_CRC_ERROR,
                NtStatus.STATUS_DEVICE_DATA_ERROR,
                NtStatus.STATUS_IO_DEVICE_ERROR,
                NtStatus.STATUS_UNEXPECTED_IO_ERROR,
                NtStatus.STATUS_IN_PAGE_ERROR,
                NtStatus.STATUS_DISK_CORRUPT_ERROR,
                NtStatus.STATUS_FILE_CORRUPT_ERROR,
                NtStatus.STATUS_IO_TIMEOUT,
                NtStatus.STATUS_INTERNAL_ERROR)) {
            return Kind.FAULT;
        }
        if (isOneOf(
                status,
                NtStatus.STATUS_FILE_DELETED,
                NtStatus.STATUS_FILE_INVALID,
                NtStatus.STATUS_VOLUME_DISMOUNTED,
                NtStatus.STATUS_DEVICE_NOT_CONNECTED,
                NtStatus.STATUS_NO_MEDIA_IN_DEVICE,
                NtStatus.STATUS_BAD_NETWORK_NAME)) {
            return Kind.GONE;
        }
        if (isOneOf(
                status,
                NtStatus.STATUS_RETRY,
                NtStatus.STATUS_NETWORK_BUSY,
                NtStatus.STATUS_INSUFF_SERVER_RESOURCES,
                NtStatus.STATUS_INSUFFICIENT_RESOURCES,
                NtStatus.STATUS_SERVER_UNAVAILABLE,
                NtStatus.STATUS_FILE_NOT_AVAILABLE,
                NtStatus.STATUS_SHARE_UNAVAILABLE,
                NtStatus.STATUS_DEVICE_NOT_READY)) {
            return Kind.BUSY;
        }
        return isOneOf(
                        status,
                        NtStatus.STATUS_USER_SESSION_DELETED,
                        NtStatus.STATUS_NETWORK_SESSION_EXPIRED,
                        NtStatus.STATUS_NETWORK_NAME_DELETED)
                ? Kind.STATE_LOST
                : Kind.REFUSED;
    }

    private static boolean isOneOf(long status, long... kinds) {
        return LongStream.of(kinds).anyMatch(kind -> kind == status);
    }
}
