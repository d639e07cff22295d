package org.rdmascope.engine;

import java.io.IOException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.capture.Frame;
import org.rdmascope.capture.FrameSource;
import org.rdmascope.decode.PacketDecoder;
import org.rdmascope.dissect.Dissection;
import org.rdmascope.dissect.Notes;

/** Analyses one capture. Give it the frames in order, then call {@link #finish}. */
public final class Engine {
    private final PacketDecoder decoder;
    private final Notes notes;
    private final @Nullable PacketListener packets;

    public Engine(Options options, Results results, @Nullable PacketListener packets) {
        this.packets = packets;
        decoder = new PacketDecoder(options.otherRocePorts(), options.checkCrcs());
        notes = new Notes(packets != null, packets != null && packets.wantsAmendments() ? packets::amend : null);
    }

    /** Reads to the end and finishes, also when the input turns out to be cut. */
    public void run(FrameSource source) throws IOException {
        try {
            Frame frame = new Frame();
            while (source.next(frame)) {
                accept(frame);
            }
        } finally {
            finish(source.drops());
        }
    }

    /** The listener may get this frame during a later call: the engine looks ahead to pair queue pairs. */
    public void accept(Frame frame) {
        Dissection dissection = notes.begin(frame.number);
        decoder.decode(frame, dissection);
        if (packets != null) {
            packets.packet(frame, dissection);
        }
        notes.end();
    }

    public void finish(OptionalLong drops) {}
}
