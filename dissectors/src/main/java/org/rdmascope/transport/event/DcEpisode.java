package org.rdmascope.transport.event;

import java.util.OptionalLong;
import org.rdmascope.packet.decode.IbPacket;

/** What is particular to one DC connection, from its connect to its disconnect. */
public final class DcEpisode {
    public IbPacket.DcForm form = IbPacket.DcForm.NONE;
    public OptionalLong accessKey = OptionalLong.empty();
    public final Tally refusals = new Tally();

    /** Whether the target answered anything but a refusal. */
    public boolean accepted;

    public boolean dataBeforeAnswer;
    public OptionalLong nanosToFirstAnswer = OptionalLong.empty();
}
