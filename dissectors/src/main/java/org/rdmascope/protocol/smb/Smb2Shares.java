package org.rdmascope.protocol.smb;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.wire.gen.Codes.Smb2Command;
import org.rdmascope.wire.gen.Codes.Smb2ShareType;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Smb;

/** Tells the requests that may wait without end after STATUS_PENDING from file I/O, which may not. */
final class Smb2Shares {
    private static final int REMEMBERED = 256;

    /** A share, as a request names it. */
    record Tree(long session, long id) implements Command.Context {}

    private final Map<Tree, Boolean> holdsFiles = new LinkedHashMap<>(4, 0.75f, true);

    static @Nullable Tree tree(Smb.@Nullable Smb2SyncIds ids) {
        return ids == null ? null : new Tree(ids.session(), ids.tree());
    }

    void connected(@Nullable Tree tree, Cursor response) {
        Smb.Smb2TreeConnected share = response.read(Headers.SMB2_TREE_CONNECTED);
        if (tree != null && share != null) {
            holdsFiles.put(tree, share.shareType() == Smb2ShareType.DISK);
            if (holdsFiles.size() > REMEMBERED) {
                holdsFiles.remove(holdsFiles.keySet().iterator().next());
            }
        }
    }

    boolean mayWait(int kind, Command request) {
        Boolean isDisk = request.context instanceof Tree tree ? holdsFiles.get(tree) : null;
        return switch (kind) {
            // The share was often connected on another channel. A pipe has no offsets, and takes no buffers.
            case Smb2Command.READ, Smb2Command.WRITE ->
                isDisk != null ? !isDisk : request.buffers.isEmpty() && request.offset <= 0;
            case Smb2Command.FLUSH, Smb2Command.CLOSE, Smb2Command.QUERY_DIRECTORY, Smb2Command.QUERY_INFO ->
                isDisk != null && !isDisk;
            // The others wait for a lock, a change, or another client's lease.
            default -> true;
        };
    }
}
