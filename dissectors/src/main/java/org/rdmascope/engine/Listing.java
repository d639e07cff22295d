package org.rdmascope.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.source.Frame;
import org.rdmascope.source.TapNote;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.wire.gen.Fields;

/**
 * Gives a listener each frame once, in order, with all that the analysis says of it. With several taps a frame may be
 * analysed before or after its turn, as an unlisted twin, so the list waits for that.
 */
final class Listing {
    /** About what an entry takes besides its frame's bytes. */
    private static final int ENTRY_BYTES = 400;

    /** A frame that is not listed yet, or the notes that came ahead of it. */
    private static final class Entry {
        final Dissection notes = new Dissection(true);

        /** Whether the frame has been through its own lane, where it is analysed or found to be a copy. */
        boolean hasPassed;

        int openLoans;
        int bytes = ENTRY_BYTES;
    }

    private record Held(Frame frame, Dissection dissection, Entry entry) {}

    private final PacketListener listener;
    private final Budget budget;
    private final Map<Long, Entry> entries = new HashMap<>();
    private final Deque<Held> held = new ArrayDeque<>();
    private long listed;

    /** The notes of some frames up to this one were given up, so the list does not wait for them. */
    private long givenUpTo;

    Listing(PacketListener listener, Budget budget) {
        this.listener = listener;
        this.budget = budget;
    }

    boolean wantsAmendments() {
        return listener.wantsAmendments();
    }

    void packet(Frame frame, Dissection dissection) {
        TapNote tap = frame.tap;
        if (tap != null && !tap.borrowed()) {
            describe(frame, tap, dissection);
        }
        boolean passes = tap == null ? frame.analysed : !tap.borrowed();
        int loans = tap == null ? 0 : tap.borrowed() ? -1 : tap.loans();
        if (frame.listed && passes && loans == 0 && entries.isEmpty()) {
            list(frame, dissection);
            return;
        }
        Entry entry = frame.listed ? entry(frame.number) : note(frame.number, dissection);
        if (entry != null) {
            entry.hasPassed |= passes;
            entry.openLoans += loans;
            if (frame.listed) {
                hold(frame, dissection, entry);
            }
        }
        while (!held.isEmpty() && (isComplete(held.getFirst()) || budget.isExceeded())) {
            listOldest();
        }
    }

    private static void describe(Frame frame, TapNote tap, Dissection dissection) {
        dissection.addText(Fields.RDMA_TAP, tap.tap());
        if (frame.lane != null) {
            dissection.addNumber(Fields.RDMA_TAP_FRAME, frame.numberInLane);
        }
        if (tap.copyOf() != 0) {
            dissection.addNumber(Fields.RDMA_TAP_COPY_OF, tap.copyOf());
        }
    }

    /** Only the end of the capture shows which packets the network lost, and which a tap missed. */
    static void noteLosses(List<PathHop> hops, FrameNotes notes) {
        for (PathHop hop : notes.isRecording() ? hops : List.<PathHop>of()) {
            hop.mishaps().forEach((frame, mishap) -> {
                if (mishap.isLoss()) {
                    notes.at(frame)
                            .addText(
                                    Fields.RDMA_TAP_LOST,
                                    Character.toUpperCase(mishap.words().charAt(0))
                                            + mishap.words().substring(1));
                }
            });
            notes.end();
        }
    }

    void amend(long frame, Dissection addition) {
        note(frame, addition);
    }

    /** Returns null if the frame is listed already, or too far ahead. */
    private @Nullable Entry note(long frame, Dissection addition) {
        if (frame <= listed) {
            if (listener.wantsAmendments() && addition.size() > addition.statelessSize()) {
                Dissection notes = new Dissection(true);
                notes.addNotesOf(addition);
                listener.amend(frame, notes);
            }
            return null;
        }
        if (budget.isExceeded() && !entries.containsKey(frame)) {
            budget.reachedIn(frame);
            givenUpTo = Math.max(givenUpTo, frame);
            return null;
        }
        Entry entry = entry(frame);
        entry.notes.addNotesOf(addition);
        return entry;
    }

    private Entry entry(long frame) {
        return entries.computeIfAbsent(frame, unused -> {
            budget.take(ENTRY_BYTES);
            return new Entry();
        });
    }

    private void hold(Frame frame, Dissection dissection, Entry entry) {
        Dissection copy = new Dissection(true);
        copy.copyFrom(dissection);
        held.add(new Held(frame.copy(), copy, entry));
        entry.bytes += ENTRY_BYTES + frame.captured;
        budget.take((long) ENTRY_BYTES + frame.captured);
    }

    private boolean isComplete(Held next) {
        return (next.entry().hasPassed && next.entry().openLoans == 0) || next.frame().number <= givenUpTo;
    }

    private void listOldest() {
        Held next = held.remove();
        if (!isComplete(next) && !listener.wantsAmendments()) {
            budget.reachedIn(next.frame().number);
        }
        entries.remove(next.frame().number);
        budget.release(next.entry().bytes);
        next.dissection().addNotesOf(next.entry().notes);
        list(next.frame(), next.dissection());
    }

    private void list(Frame frame, Dissection dissection) {
        listener.packet(frame, dissection);
        listed = frame.number;
    }

    /** After the last frame. */
    void drain() {
        givenUpTo = Long.MAX_VALUE;
        while (!held.isEmpty()) {
            listOldest();
        }
    }
}
