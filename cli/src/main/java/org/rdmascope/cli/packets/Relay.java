package org.rdmascope.cli.packets;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.terminal.Workers;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;

/** Hands frames to a listener on a second thread, in order and in batches. Closing it waits for the last of them. */
final class Relay implements PacketListener, AutoCloseable {
    private static final int FRAMES = 1024;
    private static final int BYTES = 1 << 18;

    private static final class Batch {
        final Frame[] frames = new Frame[FRAMES];
        final Dissection[] dissections = new Dissection[FRAMES];

        @Nullable
        CustomBlock ahead;

        byte[] bytes = new byte[BYTES];
        int used;
        int count;
    }

    private final PacketListener listener;
    private final Deque<Batch> emptied = new ArrayDeque<>();
    private final Workers<Batch> printer = new Workers<>(1, emptied::add);
    private Batch filling = new Batch();

    /** Nothing is delivered after the listener has thrown. */
    private volatile boolean failed;

    Relay(PacketListener listener) {
        this.listener = listener;
    }

    @Override
    public void packet(Frame frame, Dissection dissection) {
        if (filling.count == FRAMES || (filling.count > 0 && frame.captured > filling.bytes.length - filling.used)) {
            handOver();
        }
        Batch batch = filling;
        int slot = batch.count++;
        if (batch.frames[slot] == null) {
            batch.frames[slot] = new Frame();
            batch.dissections[slot] = new Dissection(true);
        }
        if (frame.captured > batch.bytes.length) {
            batch.bytes = new byte[frame.captured];
        }
        frame.copyInto(batch.frames[slot], batch.bytes, batch.used);
        batch.used += frame.captured;
        batch.dissections[slot].copyFrom(dissection);
    }

    @Override
    public void block(CustomBlock block) {
        handOver();
        filling.ahead = block;
    }

    private void handOver() {
        Batch full = filling;
        filling = emptied.isEmpty() ? new Batch() : emptied.remove();
        printer.give(() -> deliver(full));
    }

    private Batch deliver(Batch batch) {
        try {
            if (batch.ahead != null && !failed) {
                listener.block(batch.ahead);
            }
            for (int i = 0, count = failed ? 0 : batch.count; i < count; i++) {
                listener.packet(batch.frames[i], batch.dissections[i]);
            }
        } catch (RuntimeException | Error e) {
            failed = true;
            throw e;
        }
        batch.ahead = null;
        batch.count = 0;
        batch.used = 0;
        return batch;
    }

    @Override
    public void close() {
        printer.finishWith(() -> deliver(filling));
    }
}
