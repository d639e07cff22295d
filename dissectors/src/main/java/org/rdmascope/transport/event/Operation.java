package org.rdmascope.transport.event;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameSet;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Side;

/** One message, however often it was sent. It is working state; {@link #result} is what leaves the engine. */
public class Operation {
    /** A key or length that the message does not have, or that the capture does not show. */
    public static final long NONE = -1;

    public final Connection connection;
    public final Side from;
    public final OperationKind kind;
    public final long firstFrame;
    public final long firstTime;

    /** Its place among its sender's messages, from 1, and how long after the one before it began. */
    public final long place;

    public final long nanosAfterLast;

    /** Its last packet, or that of its response or acknowledgment. */
    public long lastFrame;

    public long lastTime;

    /** When the last of its data passed; at first, when it began. */
    public long dataEndFrame;

    public long dataEndTime;

    /** The frame that answered it, or 0. */
    public long responseFrame;

    public long responseTime;

    public long length = NONE;
    public long key = NONE;

    /** Meaningful only with a key. */
    public long address;

    public long invalidates = NONE;
    public boolean hasImmediate;
    public long immediate;

    /** The PSN or MSN of its first packet. */
    public long sequence = NONE;

    public int resentPackets;
    /** The payload of it, or of its response, that passed the tap, each byte once. */
    public long bytesSeen;
    /** For a READ or atomic: how many were outstanding when it was sent, with itself. */
    public int readsInFlight;
    /** Whether its row waits for {@link ConnectionListener#settled}, since it may yet be sent again. */
    public boolean lingers;

    /** The empty first message that ends an iWARP set-up. */
    public boolean readyToReceive;

    public Status status = Status.UNKNOWN;
    /** Whether the response to this READ ended before the length that it asked for. */
    public boolean answeredShort;

    /** Set by the analysis when the request is seen. */
    public KeyUse keyUse = KeyUse.NO_HISTORY;

    private long runEnd;
    private FrameSet.@Nullable Builder otherFrames;

    public Operation(Connection connection, Side from, OperationKind kind, long frame, long time) {
        this.connection = connection;
        this.from = from;
        this.kind = kind;
        firstFrame = frame;
        firstTime = time;
        Endpoint sender = connection.end(from);
        place = ++sender.messages;
        nanosAfterLast = place == 1 ? 0 : Math.max(0, time - sender.lastMessageTime);
        sender.lastMessageTime = time;
        runEnd = frame;
        dataPassed(frame, time);
    }

    /** The reader's own key, which only a READ on iWARP names. */
    public long sinkKey() {
        return NONE;
    }

    public long sinkAddress() {
        return 0;
    }

    public final void dataPassed(long frame, long time) {
        dataEndFrame = frame;
        dataEndTime = time;
        carriedBy(frame);
        touch(frame, time);
    }

    /** Notes a frame with its data or its response, or a resend. Most messages lie in one run of frames, which needs no set. */
    public void carriedBy(long frame) {
        if (frame == runEnd + 1 && otherFrames == null) {
            runEnd = frame;
        } else if (connection.keepsFrames && (frame < firstFrame || frame > runEnd)) {
            otherFrames = otherFrames != null ? otherFrames : new FrameSet.Builder();
            otherFrames.add(frame);
        }
    }

    public void addFramesTo(FrameSet.Builder frames) {
        frames.add(firstFrame, runEnd);
        if (otherFrames != null) {
            frames.add(otherFrames);
        }
    }

    private FrameSet frames() {
        if (otherFrames == null) {
            return FrameSet.run(firstFrame, runEnd);
        }
        FrameSet.Builder frames = new FrameSet.Builder();
        addFramesTo(frames);
        return frames.build();
    }

    public Moment dataEnd() {
        return new Moment(dataEndFrame, dataEndTime);
    }

    public void touch(long frame, long time) {
        if (frame > lastFrame) {
            lastFrame = frame;
            lastTime = time;
        }
    }

    /** A message that did not complete moved no more than was seen of it. */
    public long bytesMoved() {
        return status == Status.OK && length != NONE && !answeredShort ? length : bytesSeen;
    }

    /** Responders check neither key nor address of an empty request. */
    public boolean accessesMemory() {
        return key != NONE && length != 0;
    }

    public OperationResult result() {
        Endpoint receiver = connection.end(from.peer());
        return new OperationResult(
                connection.id,
                connection.transport,
                from,
                connection.end(from).address,
                receiver.address,
                receiver.qp == Endpoint.UNKNOWN ? null : receiver.qp,
                kind,
                known(length),
                known(key),
                key == NONE ? null : address,
                known(sinkKey()),
                known(invalidates),
                hasImmediate ? immediate : null,
                known(sequence),
                readyToReceive,
                status,
                resentPackets,
                bytesSeen,
                new Moment(firstFrame, firstTime),
                new Moment(lastFrame, lastTime),
                responseFrame == 0 ? null : responseFrame,
                frames());
    }

    /** A key or length as a result has it. */
    public static @Nullable Long known(long value) {
        return value < 0 ? null : value;
    }
}
