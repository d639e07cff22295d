package org.rdmascope.packet.dissection;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.wire.WireStream;

/** Lets the trackers add to the dissection of the current frame, and of earlier ones as more becomes known. */
public final class FrameNotes {
    /** Takes additions to frames that were already delivered. */
    public interface Amendments {
        void amend(long frame, Dissection addition);
    }

    private final Dissection current;
    private final @Nullable Amendments amendments;
    private final WireStream stream = new WireStream();
    private final Dissection ignored = new Dissection(false);
    private final Map<Long, Dissection> earlier = new LinkedHashMap<>();
    private long currentFrame;

    public FrameNotes(boolean recording, @Nullable Amendments amendments) {
        this.current = new Dissection(recording);
        this.amendments = amendments;
    }

    public boolean isRecording() {
        return current.isRecording();
    }

    public Dissection current() {
        return current;
    }

    public Dissection at(long frame) {
        if (frame == currentFrame) {
            return current;
        }
        if (amendments == null || frame <= 0) {
            return ignored;
        }
        return earlier.computeIfAbsent(frame, unused -> new Dissection(true));
    }

    /** A cursor at the first byte of the payload, recording to the payload's frame. */
    public Cursor cursor(Payload payload) {
        return new Cursor(stream).reset(payload, at(payload.frame()));
    }

    /** A cursor that records nothing, to look at bytes that may turn out not to be a header. */
    public Cursor probe(Payload payload) {
        return new Cursor(stream).reset(payload, ignored);
    }

    public Dissection begin(long frame) {
        currentFrame = frame;
        current.clear();
        return current;
    }

    /** For a frame that was decoded elsewhere. */
    public void begin(long frame, Dissection decoded) {
        currentFrame = frame;
        if (isRecording()) {
            current.copyFrom(decoded);
        }
    }

    /** Ends the current frame and hands over the additions to earlier ones. */
    public void end() {
        currentFrame = -1;
        if (amendments != null && !earlier.isEmpty()) {
            earlier.forEach(amendments::amend);
            earlier.clear();
        }
    }
}
