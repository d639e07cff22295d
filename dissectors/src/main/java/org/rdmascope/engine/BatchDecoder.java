package org.rdmascope.engine;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.PacketDecoder;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.transport.copies.CopyFilter;
import org.rdmascope.wire.gen.Fields;

/** One thread's means of doing all that a batch needs without the batches before it. */
final class BatchDecoder {
    private final PacketDecoder decoder;
    private final boolean tracking;
    private final PacketListener.@Nullable Deputy deputy;
    private final Dissection own = new Dissection(true);
    private final DissectedFrame shown = new DissectedFrame();

    BatchDecoder(Options options, @Nullable PacketListener listener) {
        decoder = new PacketDecoder(options.otherRocePorts(), options.checkCrcs());
        tracking = options.tracking();
        deputy = tracking || listener == null ? null : listener.deputy();
    }

    void decode(Batch batch) {
        if (deputy != null) {
            batch.remainder = list(batch, deputy);
            return;
        }
        for (int i = 0; i < batch.size; i++) {
            decode(batch.slots[i]);
        }
    }

    private void decode(Batch.Slot slot) {
        try {
            slot.dissection.clear();
            Packet decoded = decoder.decode(slot.frame, slot.dissection);
            if (tracking && decoded != null) {
                CopyFilter.prepare(decoded);
                slot.packet = decoded;
            }
            slot.mirror = decoder.mirror();
            slot.outcome = decoder.outcome();
        } catch (RuntimeException | Error e) {
            slot.outcome = null;
        }
    }

    /** A failure is thrown in its turn, after the frames before it have been shown. */
    private Runnable list(Batch batch, PacketListener.Deputy to) {
        try {
            long previousTime = batch.timeBefore;
            for (int i = 0; i < batch.size; i++) {
                Frame frame = batch.slots[i].frame;
                to.packet(shown.set(frame, dissect(frame), batch.firstTimeOfCapture, previousTime));
                previousTime = frame.time;
            }
            return to.handOver();
        } catch (RuntimeException | Error e) {
            Runnable before = to.handOver();
            return () -> {
                before.run();
                throw e;
            };
        }
    }

    private Dissection dissect(Frame frame) {
        own.clear();
        try {
            decoder.decode(frame, own);
        } catch (RuntimeException e) {
            own.addText(Fields._WS_DISSECTOR_BUG, FactsMeter.describe(e));
        }
        return own;
    }
}
