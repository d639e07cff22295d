package org.rdmascope.protocol.smb;

import java.util.Set;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Smb;

/** SMB Direct ([MS-SMBD]), which carries SMB2 in fragments under credits. */
public final class SmbDirectProtocol implements Protocol {
    private static final int PORT = 445;
    private static final int IWARP_PORT = 5445;
    private static final int VERSION_1 = 0x0100;
    private static final int LAST_PLAUSIBLE_VERSION = 0x02ff;
    private static final int SMALLEST_RECEIVE = 128;

    @Override
    public String name() {
        return "smb-direct";
    }

    @Override
    public String title() {
        return "SMB Direct";
    }

    @Override
    public boolean claims(Connection connection, Cursor privateData) {
        return connection.passive.port == PORT || connection.passive.port == IWARP_PORT;
    }

    /** No field gives a message's type. A request has its credits where the other two have zeros. */
    static boolean isRequest(Cursor message) {
        Smb.SmbDirectRequest request = message.peek(Headers.SMB_DIRECT_REQUEST);
        return request != null
                && areVersions(request.minVersion(), request.maxVersion())
                && request.reserved() == 0
                && request.creditsRequested() > 0
                && request.maxReceiveSize() >= SMALLEST_RECEIVE;
    }

    /** Its version, or its error, is where a data message has its flags and its small offset. */
    static boolean isResponse(Cursor message) {
        Smb.SmbDirectResponse response = message.peek(Headers.SMB_DIRECT_RESPONSE);
        return response != null
                && areVersions(response.minVersion(), response.maxVersion())
                && response.reserved() == 0
                && (areVersions(response.version(), response.maxVersion()) || NtStatuses.isError(response.status()));
    }

    private static boolean areVersions(int lowest, int highest) {
        return VERSION_1 <= lowest && lowest <= highest && highest <= LAST_PLAUSIBLE_VERSION;
    }

    @Override
    public Set<Integer> ports() {
        return Set.of(PORT, IWARP_PORT);
    }

    @Override
    public Match probe(Cursor message) {
        if (isRequest(message)) {
            return Match.FROM_INITIATOR;
        }
        if (isResponse(message)) {
            return Match.FROM_TARGET;
        }
        Smb.SmbDirectData data = message.peek(Headers.SMB_DIRECT_DATA);
        if (data == null) {
            return message.remaining() > 0 && message.remaining() < Headers.SMB_DIRECT_DATA.size()
                    ? Match.NO
                    : Match.UNSURE;
        }
        if (message.remaining() == Headers.SMB_DIRECT_RESPONSE.size() && message.captured() < message.remaining()) {
            return Match.UNSURE;
        }
        if (data.creditsRequested() == 0
                || data.flags() > 1
                || data.ofsData() % 8 != 0
                || data.ofsData() + data.lenData() > message.remaining()) {
            return Match.NO;
        }
        if (data.lenData() == 0) {
            return data.lenRemaining() == 0 ? Match.UNSURE : Match.NO;
        }
        if (data.ofsData() < Headers.SMB_DIRECT_DATA.size()) {
            return Match.NO;
        }
        Smb.Smb2Header header = message.peek(Headers.SMB2_HEADER, (int) data.ofsData());
        if (header != null && header.magic() == Smb2Messages.PLAIN) {
            return Smb2Messages.isResponse(header) ? Match.FROM_TARGET : Match.FROM_INITIATOR;
        }
        return header != null && header.magic() == Smb2Messages.ENCRYPTED ? Match.USUALLY_FROM_TARGET : Match.UNSURE;
    }

    @Override
    public Session open(Exchange exchange) {
        return new SmbDirectSession(exchange);
    }

    @Override
    public boolean isOpening(Cursor message) {
        return isRequest(message);
    }
}
