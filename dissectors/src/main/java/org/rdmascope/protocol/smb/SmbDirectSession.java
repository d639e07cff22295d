package org.rdmascope.protocol.smb;

import static org.rdmascope.model.Fact.Topic.LOGIN;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.CreditMeter;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Limit;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Smb;

/** The SMB Direct layer of one connection: read depths, negotiation and credits. */
final class SmbDirectSession implements Session {
    private static final int LARGEST_DEPTH = 0xffff;

    private final Exchange exchange;
    private final Sides<Sender> senders;

    /** Credits can be counted only from the negotiation on, and while no message is missing. */
    private boolean countingCredits;

    private static final class Sender {
        final Fragments fragments;
        final CreditMeter meter;
        long credits;

        @Nullable
        Limit longestMessage;

        Sender(Exchange exchange, Smb2Messages messages, Side side) {
            fragments = new Fragments(exchange, messages);
            meter = new CreditMeter(exchange, side);
        }
    }

    SmbDirectSession(Exchange exchange) {
        this.exchange = exchange;
        Smb2Messages messages = new Smb2Messages(exchange);
        senders =
                new Sides<>(new Sender(exchange, messages, Side.ACTIVE), new Sender(exchange, messages, Side.PASSIVE));
    }

    /** Only iWARP needs it, since the first revision of MPA carries no depths. */
    @Override
    public void offered(Side side, Offer offer, Cursor privateData) {
        Smb.SmbDirectDepths big = privateData.peek(Headers.SMB_DIRECT_DEPTHS_BE);
        if (big == null
                || offer.isRejection()
                || exchange.connection().transport.alwaysNegotiatesDepths()) {
            return;
        }
        boolean swapped = !arePlausible(big);
        Smb.SmbDirectDepths depths =
                privateData.read(swapped ? Headers.SMB_DIRECT_DEPTHS_LE : Headers.SMB_DIRECT_DEPTHS_BE);
        if (depths != null && arePlausible(depths)) {
            noteAsWiresharkDoes(depths, swapped, privateData.dissection());
            exchange.depths(side, (int) depths.ird(), (int) depths.ord());
            exchange.fact(
                    Fact.Topic.PRIVATE_DATA,
                    side == Side.ACTIVE ? "client" : "server",
                    "IRD " + depths.ird() + ", ORD " + depths.ord() + (swapped ? " (little-endian)" : ""));
        }
    }

    private static void noteAsWiresharkDoes(Smb.SmbDirectDepths depths, boolean swapped, Dissection frame) {
        frame.addLabel(Fields.IWARP_MPA_LEGACY);
        frame.addNumber(Fields.IWARP_MPA_LEGACY_IRD, depths.ird());
        frame.addNumber(Fields.IWARP_MPA_LEGACY_ORD, depths.ord());
        if (swapped) {
            frame.addLabel(Fields.IWARP_MPA_BROKEN_LE_LEGACY);
        }
    }

    private static boolean arePlausible(Smb.SmbDirectDepths depths) {
        return depths.ird() <= LARGEST_DEPTH && depths.ord() <= LARGEST_DEPTH;
    }

    @Override
    public void message(Operation send, Cursor in) {
        if (SmbDirectProtocol.isRequest(in)) {
            request(send, in);
        } else if (SmbDirectProtocol.isResponse(in)) {
            response(send, in);
        } else {
            data(send, in);
        }
    }

    private void request(Operation send, Cursor in) {
        Smb.SmbDirectRequest request = in.read(Headers.SMB_DIRECT_REQUEST);
        if (request != null) {
            senders.of(send.from.peer()).longestMessage =
                    new Limit("MaxReceiveSize", request.maxReceiveSize(), send.dataEndFrame);
            sizes("client sizes", request.preferredSendSize(), request.maxReceiveSize(), request.maxFragmentedSize());
        }
    }

    private void response(Operation send, Cursor in) {
        Smb.SmbDirectResponse response = in.read(Headers.SMB_DIRECT_RESPONSE);
        if (response == null) {
            return;
        }
        if (response.status() != 0) {
            exchange.report(Anomaly.at(
                    Anomaly.Kind.LOGIN_FAILED,
                    send.from,
                    send.firstFrame,
                    "the SMB Direct negotiation failed with " + Names.NT_STATUS.of(response.status())));
            return;
        }
        senders.of(send.from.peer()).longestMessage =
                new Limit("MaxReceiveSize", response.maxReceiveSize(), send.dataEndFrame);
        sizes("server sizes", response.preferredSendSize(), response.maxReceiveSize(), response.maxFragmentedSize());
        exchange.fact(LOGIN, "largest RDMA transfer", Words.size(response.maxReadWriteSize()));
        exchange.fact(LOGIN, "credits granted", Integer.toString(response.creditsGranted()));
        senders.of(send.from.peer()).credits = response.creditsGranted();
        countingCredits = true;
    }

    private void sizes(String whose, long send, long receive, long reassembled) {
        exchange.fact(
                LOGIN, whose, "sends " + send + ", receives " + receive + ", reassembles " + reassembled + " bytes");
    }

    private void data(Operation send, Cursor in) {
        Payload whole = in.rest();
        Smb.SmbDirectData data = in.read(Headers.SMB_DIRECT_DATA);
        if (data == null) {
            return;
        }
        if (data.lenData() > 0
                && (data.ofsData() < Headers.SMB_DIRECT_DATA.size()
                        || data.ofsData() + data.lenData() > whole.length())) {
            in.malformed("its data lies outside the message");
            return;
        }
        Sender sender = senders.of(send.from);
        exchange.checkLength(send, "data message", send.length, sender.longestMessage);
        if (countingCredits) {
            sender.meter.spent(send, --sender.credits == 0);
            Sender peer = senders.of(send.from.peer());
            peer.credits += data.creditsGranted();
            if (peer.credits > 0) {
                peer.meter.granted(send);
            }
        }
        if (data.lenData() > 0
                && !sender.fragments.add(
                        new Fragment(send, data.ofsData(), (int) data.lenData()),
                        whole.slice((int) data.ofsData(), (int) data.lenData()),
                        data.lenRemaining())) {
            in.cut("the SMB2 message");
        }
    }

    @Override
    public void gap(Side sender) {
        countingCredits = false;
    }

    @Override
    public void closed() {
        for (Side side : Side.values()) {
            senders.of(side).fragments.close();
        }
    }

    @Override
    public void tellWaits() {
        for (Side side : Side.values()) {
            senders.of(side).meter.tellWaits();
        }
    }
}
