package org.rdmascope.protocol.smb;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.Fact;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.FrameLinks;
import org.rdmascope.protocol.spi.Limit;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.NtStatus;
import org.rdmascope.wire.gen.Codes.Smb2Channel;
import org.rdmascope.wire.gen.Codes.Smb2Command;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Smb;

/** The SMB2 requests and responses of one connection. */
final class Smb2Messages {
    static final long PLAIN = 0xfe53_4d42L;
    static final long ENCRYPTED = 0xfd53_4d42L;

    private static final long COMPRESSED = 0xfc53_4d42L;
    private static final long SMB1 = 0xff53_4d42L;
    private static final FrameLinks LINKS =
            new FrameLinks(Fields.SMB2_RESPONSE_TO, Fields.SMB2_RESPONSE_IN, Fields.SMB2_TIME);

    private static final int RESPONSE_FLAG = 1;
    private static final int ASYNC_FLAG = 2;
    private static final int SIGNING_REQUIRED = 2;

    /** The message id of a notification, which answers no request. */
    private static final long UNSOLICITED = -1;

    private final Exchange exchange;
    private final Smb2Files files = new Smb2Files();
    private final Smb2Shares shares = new Smb2Shares();
    private boolean sawEncryption;

    Smb2Messages(Exchange exchange) {
        this.exchange = exchange;
    }

    static boolean isResponse(Smb.Smb2Header header) {
        return (header.flags() & RESPONSE_FLAG) != 0;
    }

    /** The message came in these Sends. Returns false if something went unread. */
    boolean read(List<Fragment> sends, Payload message) {
        Operation first = sends.get(0).send();
        Smb.SmbMagic start = exchange.notes().probe(message).peek(Headers.SMB_MAGIC);
        long magic = start == null ? 0 : start.magic();
        if (magic == PLAIN) {
            return chain(sends, message);
        }
        if (magic == ENCRYPTED || magic == COMPRESSED) {
            if (magic == ENCRYPTED) {
                exchange.notes().cursor(message).enter(Headers.SMB2_ENCRYPTED);
            }
            if (!sawEncryption) {
                sawEncryption = true;
                exchange.fact(
                        Fact.Topic.LOGIN,
                        "commands not followed",
                        "they are encrypted or compressed from frame " + first.firstFrame + " on");
            }
            exchange.opaque(first.from);
        } else if (magic == SMB1 && first.from == exchange.initiator()) {
            // The negotiation that offers every dialect. Its answer is in SMB2, with message id 0.
            exchange.begin(first, 0, Names.SMB2_COMMAND.of(Smb2Command.NEGOTIATE)).purpose = CommandPurpose.LOGIN;
        }
        // Anything else is the rest of a message that began before the capture, or in a gap that is already known.
        return start != null || message.isWhole();
    }

    private boolean chain(List<Fragment> sends, Payload message) {
        Operation last = sends.get(sends.size() - 1).send();
        boolean whole = true;
        for (Payload rest = message; rest.length() > 0; ) {
            Cursor in = exchange.notes().cursor(rest);
            Smb.Smb2Header header = in.read(Headers.SMB2_HEADER);
            if (header == null || header.magic() != PLAIN) {
                return false;
            }
            Smb2Shares.Tree tree = null;
            if ((header.flags() & ASYNC_FLAG) != 0) {
                in.enter(Headers.SMB2_ASYNC_IDS);
            } else {
                tree = Smb2Shares.tree(in.read(Headers.SMB2_SYNC_IDS));
            }
            if (isResponse(header)) {
                boolean alone = header.ofsNext() == 0 && rest.length() == message.length();
                Command answered = exchange.find(last.from.peer(), header.messageId());
                if (answered != null) {
                    sends.subList(0, sends.size() - 1).forEach(part -> exchange.continued(answered, part.send()));
                }
                response(
                        header,
                        tree,
                        sends,
                        message.length() - rest.length(),
                        alone ? last.invalidates : Operation.NONE,
                        in);
            } else {
                whole &= request(header, tree, sends, message.length() - rest.length(), in, rest);
            }
            if (header.ofsNext() == 0) {
                break;
            }
            if (header.ofsNext() < header.lenHeader() || header.ofsNext() >= rest.length()) {
                in.malformed("the next command lies outside the message");
                return false;
            }
            rest = rest.from((int) header.ofsNext());
        }
        return whole;
    }

    private boolean request(
            Smb.Smb2Header header,
            Smb2Shares.@Nullable Tree tree,
            List<Fragment> sends,
            long at,
            Cursor in,
            Payload request) {
        if (header.command() == Smb2Command.CANCEL) {
            return true;
        }
        Command command =
                exchange.begin(sends.get(0).send(), header.messageId(), Names.SMB2_COMMAND.of(header.command()));
        sends.subList(1, sends.size()).forEach(part -> exchange.continued(command, part.send()));
        command.purpose = purpose(header.command());
        command.context = tree;
        command.subject = files.subject(header.command(), in, request);
        if (header.command() == Smb2Command.CHANGE_NOTIFY) {
            exchange.awaitsEvent(command);
        }
        if (header.command() == Smb2Command.READ) {
            Smb.Smb2Read read = in.read(Headers.SMB2_READ);
            if (read == null) {
                return false;
            }
            command.offset = read.offset();
            command.subject = files.of(read.file());
            command.length = read.length();
            return descriptors(
                    command,
                    read.channel(),
                    request.slice(read.ofsDescriptors(), read.lenDescriptors()),
                    Buffer.Direction.WRITE);
        }
        if (header.command() == Smb2Command.WRITE) {
            Smb.Smb2Write write = in.read(Headers.SMB2_WRITE);
            if (write == null) {
                return false;
            }
            command.offset = write.offset();
            command.subject = files.of(write.file());
            command.length = write.channel() == 0 ? write.length() : Math.max(write.length(), write.lenRemaining());
            command.immediateBytes = write.channel() == 0 ? write.length() : 0;
            Fragment.place(sends, at + write.ofsData(), command.immediateBytes, command);
            return descriptors(
                    command,
                    write.channel(),
                    request.slice(write.ofsDescriptors(), write.lenDescriptors()),
                    Buffer.Direction.READ);
        }
        return true;
    }

    private static CommandPurpose purpose(int command) {
        return switch (command) {
            case Smb2Command.READ -> CommandPurpose.READ;
            case Smb2Command.WRITE -> CommandPurpose.WRITE;
            case Smb2Command.FLUSH -> CommandPurpose.FLUSH;
            case Smb2Command.CREATE, Smb2Command.SET_INFO, Smb2Command.CLOSE -> CommandPurpose.MODIFY;
            case Smb2Command.NEGOTIATE, Smb2Command.SESSION_SETUP -> CommandPurpose.LOGIN;
            case Smb2Command.LOGOFF -> CommandPurpose.LOGOUT;
            case Smb2Command.ECHO -> CommandPurpose.KEEP_ALIVE;
            case Smb2Command.LOCK, Smb2Command.IOCTL -> CommandPurpose.LENGTHY;
            default -> CommandPurpose.QUERY;
        };
    }

    private boolean descriptors(Command command, long channel, Payload information, Buffer.Direction direction) {
        if (channel == 0) {
            return true;
        }
        Cursor in = exchange.notes().cursor(information);
        if (channel == Smb2Channel.RDMA_TRANSFORM) {
            Smb.Smb2RdmaTransform transform = in.read(Headers.SMB2_RDMA_TRANSFORM);
            if (transform == null) {
                return false;
            }
            in = exchange.notes().cursor(information.slice(transform.ofsDescriptors(), transform.lenDescriptors()));
        }
        while (in.remaining() > 0) {
            Smb.Smb2Buffer buffer = in.read(Headers.SMB2_BUFFER);
            if (buffer == null) {
                return false;
            }
            exchange.advertise(command, new Buffer(buffer.key(), buffer.address(), buffer.length(), direction));
        }
        return true;
    }

    private void response(
            Smb.Smb2Header header,
            Smb2Shares.@Nullable Tree tree,
            List<Fragment> sends,
            long at,
            long invalidated,
            Cursor in) {
        Operation send = sends.get(sends.size() - 1).send();
        in.dissection().addNumber(Fields.SMB2_NT_STATUS, header.status());
        if (header.messageId() == UNSOLICITED) {
            return;
        }
        Command command = exchange.find(send.from.peer(), header.messageId());
        if (header.status() == NtStatus.STATUS_PENDING && (header.flags() & ASYNC_FLAG) != 0) {
            if (command != null && shares.mayWait(header.command(), command)) {
                exchange.awaitsEvent(command);
            }
            return;
        }
        CommandStatus status = NtStatuses.of(header.status());
        if (header.status() == 0) {
            succeeded(header.command(), tree, command, send, in);
        } else if (header.command() <= Smb2Command.SESSION_SETUP && NtStatuses.isError(header.status())) {
            exchange.report(Anomaly.at(
                    Anomaly.Kind.LOGIN_FAILED,
                    send.from,
                    send.firstFrame,
                    "the SMB2 " + Names.SMB2_COMMAND.of(header.command()) + " failed with " + status.name()));
        }
        Smb.Smb2ReadResult read =
                header.command() == Smb2Command.READ && header.status() == 0 ? in.read(Headers.SMB2_READ_RESULT) : null;
        if (command != null) {
            LINKS.add(exchange.notes(), command, send);
            if (read != null && command.buffers.isEmpty()) {
                command.immediateBytes += read.lenInline();
                Fragment.place(sends, at + read.ofsData(), read.lenInline(), command);
            }
        }
        exchange.complete(header.messageId(), send, invalidated, status);
    }

    private void succeeded(
            int kind, Smb2Shares.@Nullable Tree tree, @Nullable Command command, Operation send, Cursor in) {
        switch (kind) {
            case Smb2Command.NEGOTIATE -> negotiated(in, send.dataEndFrame);
            case Smb2Command.SESSION_SETUP ->
                exchange.log().note(SessionLog.Sign.LOGIN, send.from, send.dataEnd(), "logged in");
            case Smb2Command.LOGOFF ->
                exchange.log().note(SessionLog.Sign.LOGOUT, send.from.peer(), send.dataEnd(), "logged off");
            case Smb2Command.TREE_CONNECT -> shares.connected(tree, in);
            case Smb2Command.CREATE -> files.created(in, command == null ? null : command.subject);
            default -> {}
        }
    }

    private void negotiated(Cursor in, long frame) {
        Smb.Smb2Negotiated terms = in.read(Headers.SMB2_NEGOTIATED);
        if (terms != null) {
            exchange.fact(Fact.Topic.LOGIN, "SMB dialect", Names.SMB2_DIALECT.of(terms.dialect()));
            exchange.fact(
                    Fact.Topic.LOGIN,
                    "SMB signing",
                    (terms.securityMode() & SIGNING_REQUIRED) != 0 ? "required" : "not required");
            exchange.log()
                    .limits(new SessionLog.Limits(
                            null,
                            new Limit("MaxReadSize", terms.maxRead(), frame),
                            new Limit("MaxWriteSize", terms.maxWrite(), frame)));
            exchange.fact(Fact.Topic.LOGIN, "largest READ", Words.size(terms.maxRead()));
            exchange.fact(Fact.Topic.LOGIN, "largest WRITE", Words.size(terms.maxWrite()));
        }
    }
}
