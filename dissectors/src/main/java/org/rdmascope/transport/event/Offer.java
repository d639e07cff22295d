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

    /** The CM pads private data with zeros, which would be a twentieth of an open connection's memory. */
    public Offer {
        int kept = privateData.captured();
        while (kept > 0 && privateData.byteAt(kept - 1) == 0) {
            kept--;
        }
        privateData = resized(privateData.detached(), kept);
    }

    @Override
    public Payload privateData() {
        return resized(privateData, privateData.captured());
    }

    private static Payload resized(Payload data, int size) {
        return new Payload(
                Arrays.copyOf(data.bytes(), data.offset() + size),
                data.offset(),
                data.captured(),
                data.length(),
                data.frame(),
                data.frameStart(),
                data.origin());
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
                        ? Hex.bytes(privateData.toArray())
                        : Hex.withoutPadding(privateData.bytes()),
                terms);
    }
}
