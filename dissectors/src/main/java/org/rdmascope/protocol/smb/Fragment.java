package org.rdmascope.protocol.smb;

import java.util.List;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Operation;

/** The part of an SMB2 message that one Send carries, from {@code at} in the Send. */
record Fragment(Operation send, long at, int length) {
    /** The command's data is so many bytes from {@code start} in the message. */
    static void place(List<Fragment> message, long start, long length, Command command) {
        long position = 0;
        for (int i = 0; command.data != null && i < message.size(); i++) {
            Fragment fragment = message.get(i);
            long from = Math.max(position, start);
            long to = Math.min(position + fragment.length, start + length);
            if (from < to) {
                command.data.inline(fragment.send, fragment.at + from - position, to - from, from - start);
            }
            position += fragment.length;
        }
    }
}
