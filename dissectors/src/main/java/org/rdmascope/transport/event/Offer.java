package org.rdmascope.transport.event;

import java.util.Arrays;
import org.rdmascope.model.Moment;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.text.Hex;

/**
 * What one side put in its connect request or reply.
 *
 * @param ird how many READs it will hold as responder, or {@link #NO_DEPTH}
 * @param ord how many it will have outstanding as requester, or {@link #NO_DEPTH}
 * @param privateData the upper protocol's part, which is copied
 */
public record Offer(Moment at, int ird, int ord, Payload privateData, SetupMessage.Terms terms) {
    public static final int NO_DEPTH = -1;

    private static final byte[] NO_BYTES = {};

    /** The CM pads private data with zeros, which would be a twentieth of an open connection's memory. */
    public Offer {
        Payload whole = privateData.origin() == null ? privateData : privateData.detached();
        int start = whole.offset();
        byte[] bytes = whole.bytes();
        int end = start + whole.captured();
        while (end > start && bytes[end - 1] == 0) {
            end--;
        }
        privateData = holding(whole, end == start ? NO_BYTES : Arrays.copyOfRange(bytes, start, end));
    }

    @Override
    public Payload privateData() {
        return holding(privateData, Arrays.copyOf(privateData.bytes(), privateData.captured()));
    }

    private static Payload holding(Payload data, byte[] bytes) {
        return new Payload(
                bytes,
                0,
                data.captured(),
                data.length(),
                data.frame(),
                data.frameStart() - data.offset(),
                data.origin());
    }

    /** Whether the capture shows no private data but zeros. */
    public boolean isBlank() {
        return privateData.bytes().length == 0;
    }

    public boolean isRejection() {
        return terms instanceof SetupMessage.CmReject || (terms instanceof SetupMessage.Mpa mpa && mpa.rejected());
    }

    public SetupMessage result() {
        return new SetupMessage(
                at,
                ird == NO_DEPTH ? null : ird,
                ord == NO_DEPTH ? null : ord,
                terms instanceof SetupMessage.Mpa
                        ? Hex.bytes(privateData().bytes())
                        : Hex.withoutPadding(privateData.bytes()),
                terms);
    }
}
