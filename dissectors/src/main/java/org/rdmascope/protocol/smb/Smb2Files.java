package org.rdmascope.protocol.smb;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.FileNames;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Codes.Smb2Command;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Smb;

/** Names the file or share that each SMB2 request is about. */
final class Smb2Files {
    /** Stands for the file of the request before it in a chain. */
    private static final long RELATED = -1;

    private final FileNames names = new FileNames();
    private @Nullable String last;

    /** For requests other than READ and WRITE. {@code request} starts at its header, and {@code in} is past that. */
    @Nullable
    String subject(int command, Cursor in, Payload request) {
        switch (command) {
            case Smb2Command.TREE_CONNECT -> {
                Smb.Smb2TreeConnect tree = in.read(Headers.SMB2_TREE_CONNECT);
                return tree == null ? null : text(in, Fields.SMB2_TREE, request.slice(tree.ofsPath(), tree.lenPath()));
            }
            case Smb2Command.CREATE -> {
                Smb.Smb2Create create = in.read(Headers.SMB2_CREATE);
                last = create == null
                        ? null
                        : text(in, Fields.SMB2_FILENAME, request.slice(create.ofsName(), create.lenName()));
                return last;
            }
            case Smb2Command.CLOSE,
                    Smb2Command.FLUSH,
                    Smb2Command.LOCK,
                    Smb2Command.IOCTL,
                    Smb2Command.QUERY_DIRECTORY,
                    Smb2Command.CHANGE_NOTIFY -> {
                Smb.Smb2OnFile on = in.read(Headers.SMB2_ON_FILE);
                return on == null ? null : of(on.file());
            }
            case Smb2Command.SET_INFO -> {
                Smb.Smb2SetInfo set = in.read(Headers.SMB2_SET_INFO);
                return set == null ? null : of(set.file());
            }
            case Smb2Command.QUERY_INFO -> {
                Smb.Smb2QueryInfo query = in.read(Headers.SMB2_QUERY_INFO);
                return query == null ? null : of(query.file());
            }
            default -> {
                return null;
            }
        }
    }

    @Nullable
    String of(Smb.Smb2File file) {
        return file.volatileId() == RELATED ? last : names.get(digest(file));
    }

    void created(Cursor response, @Nullable String name) {
        Smb.Smb2Created created = response.read(Headers.SMB2_CREATED);
        if (created != null && name != null) {
            names.put(digest(created.file()), name);
        }
    }

    private static long digest(Smb.Smb2File file) {
        return file.persistentId() * 0x9e3779b97f4a7c15L + file.volatileId();
    }

    private static @Nullable String text(Cursor in, Field field, Payload bytes) {
        String text = FileNames.text(bytes, StandardCharsets.UTF_16LE);
        if (text != null) {
            in.dissection().addText(field, text);
        }
        return text;
    }
}
