package org.rdmascope.protocol.tcp;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.model.Address;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Obstacle;
import org.rdmascope.protocol.spi.Obstacle.Kind;
import org.rdmascope.protocol.spi.PlainFlow;
import org.rdmascope.text.Words;
import org.rdmascope.wire.gen.Codes.NtStatus;
import org.rdmascope.wire.gen.Codes.Smb2Command;
import org.rdmascope.wire.gen.Codes.Smb2Dialect;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.PlainTcp;
import org.rdmascope.wire.gen.Smb;

/** The steps by which SMB finds its way to RDMA: the dialect, multichannel, and the server's list of interfaces. */
final class SmbReader {
    private static final long SMB1 = 0xff53_4d42L;
    private static final long SMB2 = 0xfe53_4d42L;
    private static final long ENCRYPTED = 0xfd53_4d42L;
    private static final long COMPRESSED = 0xfc53_4d42L;
    private static final int SMB1_NEGOTIATE = 0x72;
    private static final int RESPONSE = 1;
    private static final int MULTICHANNEL = 8;
    private static final int RDMA_CAPABLE = 2;
    private static final int FAMILY_IPV4 = 2;
    private static final long QUERY_NETWORK_INTERFACE_INFO = 0x0014_01fc;
    private static final int FRAME = Headers.SMB_TCP_FRAME.size();
    private static final int HEADER = Headers.SMB2_HEADER.size() + Headers.SMB2_SYNC_IDS.size();

    /** Where a negotiate request lists its dialects. */
    private static final int DIALECTS = 36;

    /** Enough for the part of each message that is read, with sixteen dialects. */
    private static final int START = HEADER + DIALECTS + 32;

    private static final int MOST_OFFERED = 16;

    private final PlainFlow flow;
    private long query = -1;

    /** The negotiation rules RDMA out, whatever follows it. */
    private boolean isRuledOut;

    SmbReader(PlainFlow flow) {
        this.flow = flow;
    }

    static boolean recognises(Cursor in) {
        PlainTcp.SmbTcpFrame frame = in.peek(Headers.SMB_TCP_FRAME);
        Smb.SmbMagic start = in.peek(Headers.SMB_MAGIC, FRAME);
        return frame != null && frame.kind() == 0 && start != null && isMagic(start.magic());
    }

    private static boolean isMagic(long magic) {
        return magic == SMB1 || magic == SMB2 || magic == ENCRYPTED || magic == COMPRESSED;
    }

    void read(Excerpts stream) {
        stream.messages(FRAME, (in, position) -> {
            PlainTcp.SmbTcpFrame frame = requireNonNull(in.read(Headers.SMB_TCP_FRAME));
            int length = (int) frame.lenMessage();
            if (frame.kind() == 0 && length >= Headers.SMB1_START.size()) {
                // No further than the list of interfaces begins, since excerpts only go forward.
                int first = HEADER + Headers.SMB2_IOCTL_START.size() + Headers.SMB2_IOCTL_OUTPUT.size();
                stream.expect(
                        position + FRAME,
                        Math.min(length, stream.sender.equals(flow.client) ? START : first),
                        (message, start) -> message(stream, message, start, start + length));
            }
        });
    }

    private void message(Excerpts stream, Cursor in, long start, long end) {
        long magic = requireNonNull(in.peek(Headers.SMB_MAGIC)).magic();
        if (!isMagic(magic)) {
            return;
        }
        stream.nextMessageAt(end);
        if (magic == ENCRYPTED && flow.obstacle == null) {
            flow.obstacle = stream.obstacle(Kind.ENCRYPTED, "");
        } else if (magic == SMB1 && requireNonNull(in.peek(Headers.SMB1_START)).command() != SMB1_NEGOTIATE) {
            // Clients of any age may open with the negotiate request of SMB 1.
            ruleOut(stream.obstacle(Kind.OLD_DIALECT, "SMB 1"));
        }
        Smb.Smb2Header header = magic == SMB2 ? in.read(Headers.SMB2_HEADER) : null;
        if (header == null || !in.enter(Headers.SMB2_SYNC_IDS)) {
            return;
        }
        boolean isResponse = (header.flags() & RESPONSE) != 0;
        if (header.command() == Smb2Command.NEGOTIATE && !isResponse) {
            offer(stream, in);
        } else if (header.command() == Smb2Command.NEGOTIATE && header.status() == 0) {
            choice(stream, in);
        } else if (header.command() == Smb2Command.IOCTL && !isRuledOut) {
            control(stream, in, header, start, end);
        }
    }

    private void offer(Excerpts stream, Cursor in) {
        Smb.Smb2Negotiate offer = in.peek(Headers.SMB2_NEGOTIATE);
        if (offer == null || offer.numDialects() == 0) {
            return;
        }
        int newest = 0;
        for (int i = 0; i < offer.numDialects(); i++) {
            PlainTcp.Smb2DialectOffer one =
                    in.peek(Headers.SMB2_DIALECT_OFFER, DIALECTS + i * Headers.SMB2_DIALECT_OFFER.size());
            if (one == null) {
                return;
            }
            newest = Math.max(newest, one.dialect());
        }
        terms(stream, newest, offer.capabilities());
    }

    private void choice(Excerpts stream, Cursor in) {
        Smb.Smb2Negotiated choice = in.read(Headers.SMB2_NEGOTIATED);
        if (choice != null && choice.dialect() != Smb2Dialect.SMB_2_OR_LATER) {
            terms(stream, choice.dialect(), choice.capabilities());
        }
    }

    private void terms(Excerpts stream, int dialect, long capabilities) {
        if (dialect < Smb2Dialect.SMB_3_0) {
            ruleOut(stream.obstacle(Kind.OLD_DIALECT, Names.SMB2_DIALECT.of(dialect)));
        } else if ((capabilities & MULTICHANNEL) == 0) {
            ruleOut(stream.obstacle(Kind.NO_MULTICHANNEL, ""));
        }
    }

    /** The first stays, since a server only grants what its client asked for. */
    private void ruleOut(Obstacle obstacle) {
        flow.obstacle = isRuledOut ? flow.obstacle : obstacle;
        isRuledOut = true;
    }

    private void control(Excerpts stream, Cursor in, Smb.Smb2Header header, long start, long end) {
        boolean isResponse = (header.flags() & RESPONSE) != 0;
        if (isResponse && header.status() != 0) {
            if (header.messageId() == query && header.status() != NtStatus.STATUS_PENDING) {
                flow.obstacle = stream.obstacle(Kind.INTERFACES_WITHHELD, Names.NT_STATUS.of(header.status()));
            }
            return;
        }
        PlainTcp.Smb2IoctlStart control = in.read(Headers.SMB2_IOCTL_START);
        if (control == null || control.controlCode() != QUERY_NETWORK_INTERFACE_INFO) {
            return;
        }
        query = header.messageId();
        PlainTcp.Smb2IoctlOutput output = isResponse ? in.read(Headers.SMB2_IOCTL_OUTPUT) : null;
        if (output != null && output.lenOutput() == 0) {
            flow.obstacle = stream.obstacle(Kind.NO_CAPABLE_INTERFACE, Words.count(0, "interface"));
        } else if (output != null && output.ofsOutput() >= HEADER) {
            entry(stream, start + output.ofsOutput(), end, 1, new ArrayList<>());
        }
    }

    private void entry(Excerpts stream, long at, long end, int count, List<Address> offered) {
        int size = Headers.SMB2_INTERFACE.size();
        stream.nextMessageAt(end);
        if (at + size > end) {
            return;
        }
        stream.expect(at, size, (in, position) -> {
            PlainTcp.Smb2Interface entry = requireNonNull(in.read(Headers.SMB2_INTERFACE));
            if ((entry.capabilities() & RDMA_CAPABLE) != 0 && offered.size() < MOST_OFFERED) {
                offered.add(
                        entry.family() == FAMILY_IPV4
                                ? Address.ipv4(entry.ipv4())
                                : new Address(entry.ipv6High(), entry.ipv6Low()));
                flow.obstacle =
                        new Obstacle(Kind.CAPABLE_INTERFACE, stream.sender, stream.frame(), "", List.copyOf(offered));
            }
            if (entry.ofsNext() >= size) {
                entry(stream, at + entry.ofsNext(), end, count + 1, offered);
                return;
            }
            if (offered.isEmpty() && entry.ofsNext() == 0) {
                flow.obstacle = stream.obstacle(Kind.NO_CAPABLE_INTERFACE, Words.count(count, "interface"));
            }
            stream.nextMessageAt(end);
        });
    }
}
