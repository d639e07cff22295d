package org.rdmascope.protocol.srp;

import static org.rdmascope.model.Fact.Topic.LOGIN;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.wire.gen.Codes.SrpOpcode;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Srp;

/** SRP's login, which travels in the private data. */
final class SrpLogin {
    private static final int DIRECT_FORMAT = 2;
    private static final int INDIRECT_FORMAT = 4;
    private static final int IMMEDIATE_FLAG = 0x80;

    /** What the two layouts share. Every connect request is tried as one, so the ports are spelled only on demand. */
    record Request(
            int opcode, int formats, int flags, long maxRequest, Supplier<String> initiator, Supplier<String> target) {
        /** The IP CM's own header leaves room only for the shorter layout. */
        static @Nullable Request read(Cursor in) {
            if (in.remaining() >= Headers.SRP_LOGIN.size()) {
                Srp.SrpLogin bare = in.read(Headers.SRP_LOGIN);
                return bare == null
                        ? null
                        : new Request(
                                bare.opcode(),
                                bare.formats(),
                                bare.flags(),
                                bare.maxRequest(),
                                () -> Hex.bytes(bare.initiator()),
                                () -> Hex.bytes(bare.target()));
            }
            Srp.SrpIpLogin ip = in.read(Headers.SRP_IP_LOGIN);
            return ip == null
                    ? null
                    : new Request(
                            ip.opcode(),
                            ip.formats(),
                            ip.flags(),
                            ip.maxRequest(),
                            () -> Hex.bytes(ip.initiator()),
                            () -> Hex.bytes(ip.target()));
        }

        boolean isPlausible() {
            return opcode == 0
                    && formats != 0
                    && (formats & ~(DIRECT_FORMAT | INDIRECT_FORMAT)) == 0
                    && maxRequest >= 64
                    && maxRequest <= 1 << 20
                    && !target.get().matches("0*");
        }
    }

    private SrpLogin() {}

    /** Returns what the target grants, if this is its acceptance. */
    static Srp.@Nullable SrpLoginResponse read(Exchange exchange, Side side, Offer offer, Cursor in) {
        int opcode = in.captured() == 0 ? 0 : in.rest().byteAt(0);
        if (offer.isRejection()) {
            Srp.SrpRefusal reject = opcode == SrpOpcode.SRP_LOGIN_REJ ? in.read(Headers.SRP_REFUSAL) : null;
            if (reject != null) {
                exchange.fact(Fact.Topic.REJECTION, "SRP reason", Names.SRP_REASON.of(reject.reason()));
            }
            return null;
        }
        if (side == Side.ACTIVE) {
            Request request = Request.read(in);
            if (request != null) {
                exchange.log().named(request.initiator().get(), request.target().get(), false);
                exchange.fact(LOGIN, "initiator port", request.initiator().get());
                exchange.fact(LOGIN, "target port", request.target().get());
                exchange.fact(
                        LOGIN, "initiator asks for", terms(request.maxRequest(), request.formats(), request.flags()));
            }
            return null;
        }
        Srp.SrpLoginResponse response = opcode == SrpOpcode.SRP_LOGIN_RSP ? in.read(Headers.SRP_LOGIN_RESPONSE) : null;
        if (response == null) {
            return null;
        }
        exchange.fact(LOGIN, "target grants", terms(response.maxRequest(), response.formats(), response.flags()));
        exchange.fact(LOGIN, "credits granted", Long.toString(response.credits()));
        exchange.log().note(SessionLog.Sign.LOGIN, side, offer.at(), "logged in");
        return response;
    }

    private static String terms(long maxRequest, int formats, int flags) {
        return "commands of " + maxRequest + " bytes" + ((formats & DIRECT_FORMAT) != 0 ? ", direct buffers" : "")
                + ((formats & INDIRECT_FORMAT) != 0 ? ", indirect buffers" : "")
                + ((flags & IMMEDIATE_FLAG) != 0 ? ", immediate data" : "");
    }
}
