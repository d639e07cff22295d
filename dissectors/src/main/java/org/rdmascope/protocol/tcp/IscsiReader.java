package org.rdmascope.protocol.tcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Obstacle.Kind;
import org.rdmascope.protocol.spi.PlainFlow;
import org.rdmascope.wire.gen.Codes.IscsiOpcode;
import org.rdmascope.wire.gen.Codes.IscsiStage;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iser;

/** An iSCSI login, for the kind of its session and for the key RDMAExtensions, by which RFC 7145 turns iSER on. */
final class IscsiReader {
    private static final int BASIC_HEADER = 48;

    /** Of a SCSI command's second to fourth byte. */
    private static final int RESERVED_IN_COMMAND = 0x18_ffff;

    private static final int VERSIONS = 0xffff;
    private static final int LONGEST_LOGIN_TEXT = 8192;
    private static final String EXTENSIONS = "RDMAExtensions=";

    private final PlainFlow flow;
    private boolean sawFirstRequest;
    private boolean mayHaveAsked;

    IscsiReader(PlainFlow flow) {
        this.flow = flow;
    }

    /** A header has no magic number, so it takes the initiator's name, or the usual port, to be sure. */
    static boolean recognises(Cursor in, boolean isUsualPort) {
        Iser.IscsiHeader header = in.peek(Headers.ISCSI_HEADER);
        if (header == null || in.remaining() < BASIC_HEADER) {
            return false;
        }
        if (header.opcode() == IscsiOpcode.SCSI_COMMAND) {
            return isUsualPort && (header.specific() & RESERVED_IN_COMMAND) == 0;
        }
        return header.opcode() == IscsiOpcode.LOGIN_COMMAND
                && header.immediate()
                && (header.specific() & VERSIONS) == 0
                && header.numAhsWords() == 0
                && header.lenData() <= LONGEST_LOGIN_TEXT
                && (isUsualPort
                        || in.remaining() == BASIC_HEADER
                        || text(in.rest().slice(BASIC_HEADER, Excerpts.LARGEST)).contains("InitiatorName="));
    }

    private static String text(Payload data) {
        return new String(data.bytes(), data.offset(), data.captured(), UTF_8);
    }

    void read(Excerpts stream) {
        stream.messages(BASIC_HEADER, (in, position) -> {
            Iser.IscsiHeader header = requireNonNull(in.peek(Headers.ISCSI_HEADER));
            boolean isRequest = header.opcode() == IscsiOpcode.LOGIN_COMMAND;
            flow.isForData |= header.opcode() == IscsiOpcode.SCSI_COMMAND && stream.sender.equals(flow.client);
            if (flow.isForData || (!isRequest && header.opcode() != IscsiOpcode.LOGIN_RESPONSE)) {
                return;
            }
            Iser.IscsiLoginStart login = requireNonNull(in.peek(Headers.ISCSI_LOGIN_START));
            boolean isLast = isRequest && login.transit() && login.nextStage() == IscsiStage.FULL_FEATURE_PHASE;
            long length = header.lenData();
            long end = position + BASIC_HEADER + ((length + 3) & ~3);
            mayHaveAsked |= isRequest && (login.continues() || length > Excerpts.LARGEST);
            Excerpts.Step keys = (data, unused) -> {
                keys(stream, length == 0 ? "" : text(data.rest()), isLast);
                stream.nextMessageAt(end);
            };
            if (length == 0) {
                keys.read(in, position);
            } else {
                stream.expect(position + BASIC_HEADER, (int) length, keys);
            }
        });
    }

    private void keys(Excerpts stream, String text, boolean isLastRequest) {
        // The last piece is empty, or a pair that was cut short.
        String[] pairs = text.split("\0", -1);
        for (int i = 0; i < pairs.length - 1; i++) {
            String pair = pairs[i];
            sawFirstRequest |= pair.startsWith("InitiatorName=");
            flow.isAuxiliary |= pair.equals("SessionType=Discovery");
            if (pair.startsWith(EXTENSIONS)) {
                mayHaveAsked = true;
                String value = pair.substring(EXTENSIONS.length());
                if (flow.obstacle == null && value.matches("No|Reject|Irrelevant|NotUnderstood")) {
                    flow.obstacle = stream.obstacle(Kind.ISER_REFUSED, value);
                }
            }
        }
        if (flow.isAuxiliary) {
            flow.obstacle = null;
        } else if (isLastRequest && sawFirstRequest && !mayHaveAsked && !stream.hasLostTrack()) {
            flow.obstacle = stream.obstacle(Kind.ISER_NOT_ASKED, "");
        }
    }
}
