package org.rdmascope.transport.iwarp;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Reassembly;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iwarp;

/** Collects an MPA Request or Reply frame, which may start any segment and be split anywhere. */
final class MpaStart {
    /** {@code size} is how many bytes of the last chunk belonged to the frame. */
    record Complete(boolean isRequest, Payload frame, Moment at, int size) {}

    private static final byte[] REQUEST_KEY = "MPA ID Req Frame".getBytes(US_ASCII);
    private static final byte[] REPLY_KEY = "MPA ID Rep Frame".getBytes(US_ASCII);
    private static final int MAX_PRIVATE_DATA = 512;

    private @Nullable Reassembly partial;

    boolean isCollecting() {
        return partial != null;
    }

    void reset() {
        partial = null;
    }

    @Nullable
    Complete offer(Chunk chunk, FrameNotes notes) {
        int before = partial == null ? 0 : partial.length();
        Payload bytes = partial == null ? chunk.bytes() : append(chunk.bytes());
        boolean isRequest = agrees(bytes, REQUEST_KEY);
        if (bytes.captured() == 0 || !(isRequest || agrees(bytes, REPLY_KEY))) {
            partial = null;
            return null;
        }
        Iwarp.MpaStart header = notes.probe(bytes).peek(Headers.MPA_START);
        int size =
                Headers.MPA_START.size() + (header == null ? 0 : Math.min(header.lenPrivateData(), MAX_PRIVATE_DATA));
        if (bytes.length() < size) {
            if (before == 0) {
                append(bytes);
            }
            return null;
        }
        partial = null;
        if (header == null) {
            notes.cursor(bytes).enter(Headers.MPA_START);
            return null;
        }
        return new Complete(isRequest, bytes.slice(0, size), chunk.last(), size - before);
    }

    private Payload append(Payload bytes) {
        Reassembly joined = partial != null
                ? partial
                : new Reassembly("Reassembled MPA frame", Headers.MPA_START.size() + MAX_PRIVATE_DATA);
        partial = joined;
        joined.append(bytes);
        return joined.payload();
    }

    private static boolean agrees(Payload bytes, byte[] key) {
        int count = Math.min(bytes.captured(), key.length);
        return Arrays.equals(bytes.bytes(), bytes.offset(), bytes.offset() + count, key, 0, count);
    }

    static Offer read(Complete complete, FrameNotes notes) {
        Cursor in = notes.cursor(complete.frame());
        in.dissection().addLabel(complete.isRequest() ? Fields.IWARP_MPA_REQ : Fields.IWARP_MPA_REP);
        in.dissection().addLabel(Fields.RDMA_SETUP);
        Iwarp.MpaStart header = Objects.requireNonNull(in.read(Headers.MPA_START));
        if (in.remaining() > 0) {
            in.dissection().addBytes(Fields.IWARP_MPA_PRIVATEDATA, in.rest());
        }
        boolean enhanced = header.enhanced() && header.revision() >= 2;
        boolean depthsMissing = enhanced && header.lenPrivateData() < Headers.MPA_ENHANCED.size();
        Iwarp.MpaEnhanced word = enhanced ? in.read(Headers.MPA_ENHANCED) : null;
        if (word != null) {
            in.dissection().addLabel(Fields.IWARP_MPA_ENHANCED);
        }
        Set<OperationKind> readyToReceive = EnumSet.noneOf(OperationKind.class);
        if (word != null && word.sendRtr()) {
            readyToReceive.add(OperationKind.SEND);
        }
        if (word != null && word.writeRtr()) {
            readyToReceive.add(OperationKind.WRITE);
        }
        if (word != null && word.readRtr()) {
            readyToReceive.add(OperationKind.READ);
        }
        boolean rejected = header.rejected() && !complete.isRequest();
        var terms = new SetupMessage.Mpa(
                header.revision(),
                header.markers(),
                header.crc(),
                rejected,
                header.enhanced(),
                depthsMissing,
                word != null && word.peerToPeer(),
                readyToReceive);
        return new Offer(
                complete.at(),
                word == null ? Offer.NO_DEPTH : (int) word.ird(),
                word == null ? Offer.NO_DEPTH : (int) word.ord(),
                in.rest(),
                terms);
    }
}
