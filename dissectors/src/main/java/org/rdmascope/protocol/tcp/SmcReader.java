package org.rdmascope.protocol.tcp;

import static java.util.Objects.requireNonNull;

import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Obstacle;
import org.rdmascope.protocol.spi.PlainFlow;
import org.rdmascope.text.Hex;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.PlainTcp;

/** The handshake with which SMC moves a TCP connection to RDMA, or declines to. */
final class SmcReader {
    /** "SMCR" in EBCDIC, which is also the identifier of SMC's TCP option. */
    static final long EYE_CATCHER = 0xe2d4_c3d9L;

    private static final long ISM_EYE_CATCHER = 0xe2d4_c3c4L;
    private static final int PROPOSAL = 1;
    private static final int DECLINE = 4;
    private static final int LINUX = 2;
    private static final int HEADER = Headers.SMC_CLC_HEADER.size();

    private SmcReader() {}

    static boolean recognises(Cursor in) {
        PlainTcp.SmcClcHeader header = in.peek(Headers.SMC_CLC_HEADER);
        return header != null
                && (header.eyeCatcher() == EYE_CATCHER || header.eyeCatcher() == ISM_EYE_CATCHER)
                && header.messageType() >= PROPOSAL
                && header.messageType() <= DECLINE
                && header.lenMessage() > HEADER;
    }

    static void read(PlainFlow flow, Excerpts stream) {
        // Until somebody declines, the data goes another way.
        flow.isAuxiliary = true;
        stream.messages(HEADER, (in, position) -> {
            if (flow.obstacle != null || !recognises(in)) {
                return;
            }
            PlainTcp.SmcClcHeader header = requireNonNull(in.read(Headers.SMC_CLC_HEADER));
            if (header.messageType() != DECLINE) {
                stream.nextMessageAt(position + header.lenMessage());
                return;
            }
            stream.expect(position + HEADER, Headers.SMC_CLC_DECLINE.size(), (body, unused) -> {
                flow.isAuxiliary = false;
                flow.isForData = true;
                flow.obstacle = stream.obstacle(
                        Obstacle.Kind.SMC_DECLINED, diagnosis(requireNonNull(body.read(Headers.SMC_CLC_DECLINE))));
            });
        });
    }

    /** Only version 2 names the sender's system. */
    private static String diagnosis(PlainTcp.SmcClcDecline decline) {
        String meaning = decline.system() == 0 || decline.system() == LINUX
                ? Names.SMC_DIAGNOSIS.find(decline.diagnosis())
                : null;
        return Hex.key(decline.diagnosis()) + (meaning == null ? "" : ", by which Linux means that " + meaning);
    }
}
