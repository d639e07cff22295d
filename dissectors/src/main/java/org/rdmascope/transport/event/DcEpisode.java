package org.rdmascope.transport.event;

import java.util.OptionalLong;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.DcForm;
import org.rdmascope.model.FrameCount;

/** What is particular to one DC connection, from its connect to its disconnect. */
public final class DcEpisode {
    public DcForm form = DcForm.NONE;
    public OptionalLong accessKey = OptionalLong.empty();
    public FrameCount refusals = FrameCount.NONE;

    /** Whether the target answered anything but a refusal. */
    public boolean accepted;

    public boolean dataBeforeAnswer;

    /** The PSN of the last request, if it had no answer when the initiator disconnected; else -1. */
    public int unansweredPsn = -1;

    /** The frame that answered it after all, or 0. */
    public long answeredLateIn;

    public OptionalLong nanosToFirstAnswer = OptionalLong.empty();

    public ConnectionResult.Dc result() {
        return new ConnectionResult.Dc(
                form,
                accessKey.isPresent() ? accessKey.getAsLong() : null,
                refusals.count(),
                dataBeforeAnswer,
                nanosToFirstAnswer.isPresent() ? nanosToFirstAnswer.getAsLong() : null);
    }
}
