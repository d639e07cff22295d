package org.rdmascope.transport.iwarp;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Reassembly;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.wire.gen.Views;

/** Cuts one direction of the stream into FPDUs, wherever the segments happen to begin and end. */
final class FpduFramer {
    interface Reader {
        /** {@code raw} is the FPDU as it was in the stream, and {@code plain} the same without markers. */
        void fpdu(Chunk raw, Payload plain, Markers markers);

        /** An unknown number of FPDUs will be missed from here. */
        void framingLost(long frame, Gap.Cause cause);

        boolean isKnownIwarp();
    }

    private final Reader reader;
    private final FrameNotes notes;
    private final Budget budget;

    private final Views.MpaFpdu lengthField = new Views.MpaFpdu();
    private final Views.DdpControl control = new Views.DdpControl();
    private @Nullable FpduHunter hunter;
    private boolean framed;
    private long lastFound = Long.MIN_VALUE;

    /** As the start-up frames said, or null. */
    private @Nullable Markers agreed;

    private Markers markers = Markers.NONE;
    private @Nullable Reassembly partial;
    private long partialPosition;
    private Moment partialStart = Moment.NONE;
    private Moment partialEnd = Moment.NONE;

    /** The partial FPDU's length in the stream, or 0 until its length field is in. */
    private int partialSize;

    FpduFramer(Reader reader, FrameNotes notes, Budget budget) {
        this.reader = reader;
        this.notes = notes;
        this.budget = budget;
    }

    /** The next byte starts the first FPDU. */
    void start(@Nullable Markers known) {
        stopHunting();
        agreed = known;
        markers = known != null ? known : Markers.NONE;
        framed = true;
    }

    void bytes(Chunk chunk) {
        Chunk unframed = frame(chunk);
        if (unframed != null) {
            hunt(unframed);
        }
    }

    /** Returns what is left of the chunk if the framing is lost. */
    private @Nullable Chunk frame(Chunk chunk) {
        Chunk rest = chunk;
        while (rest.length() > 0) {
            if (!framed) {
                return rest;
            }
            int size = partial == null ? sizeOf(rest.bytes(), rest.position()) : 0;
            if (size < 0) {
                lose(rest.bytes(), rest.position());
            } else if (size > 0 && size <= rest.length()) {
                deliver(rest.slice(0, size));
                rest = rest.from(size);
            } else {
                rest = rest.from(collect(rest));
            }
        }
        return null;
    }

    /** The framing survives a gap that lies within one FPDU. */
    void gap(long position, long length, long frame) {
        Reassembly started = partial;
        if (started != null && partialSize > 0 && length <= partialSize - started.length()) {
            collect(new Chunk(Payload.missing(partialEnd.frame(), (int) length), position, partialEnd, partialEnd));
            return;
        }
        flush();
        if (framed) {
            framed = false;
            reader.framingLost(frame, Gap.Cause.UNREADABLE);
        }
    }

    /** Hands over what there is of an FPDU whose end will not come. */
    void flush() {
        Reassembly started = partial;
        if (started != null && partialSize > 0) {
            started.append(Payload.missing(partialEnd.frame(), partialSize - started.length()));
            deliverPartial(started);
        }
        dropPartial();
        stopHunting();
    }

    private void stopHunting() {
        if (hunter != null) {
            hunter.reset();
        }
    }

    private void hunt(Chunk chunk) {
        FpduHunter active = hunter != null ? hunter : new FpduHunter(budget);
        hunter = active;
        Deque<Chunk> pending = new ArrayDeque<>(List.of(chunk));
        while (!pending.isEmpty()) {
            Chunk unframed = frame(pending.remove());
            FpduHunter.Found found = unframed == null ? null : active.offer(unframed, agreed, reader.isKnownIwarp());
            if (found != null) {
                List<Chunk> parts = found.chunks();
                // A start that is found again could not be read the first time, so the search goes on behind it.
                framed = parts.get(0).position() != lastFound;
                lastFound = parts.get(0).position();
                markers = found.markers();
                for (int i = parts.size() - 1; i >= 0; i--) {
                    pending.addFirst((i == 0 && !framed ? parts.get(i).from(1) : parts.get(i))
                            .shownIn(chunk.bytes().frame()));
                }
            }
        }
    }

    /** Returns how many bytes of the chunk it took. */
    private int collect(Chunk chunk) {
        Reassembly started = partial;
        if (started == null) {
            started = new Reassembly("Reassembled FPDU", Integer.MAX_VALUE);
            partial = started;
            partialPosition = chunk.position();
            partialStart = chunk.first();
            partialSize = Math.max(0, sizeOf(chunk.bytes(), chunk.position()));
        }
        int wanted = partialSize > 0 ? partialSize : prefixSize(partialPosition);
        int taken = Math.min(wanted - started.length(), chunk.length());
        int before = started.cost();
        Payload part = chunk.bytes().slice(0, taken);
        if (partialSize > 0 && budget.isExceeded() && before > 0) {
            budget.reachedIn(part.frame());
            part = Payload.missing(part.frame(), taken);
        }
        started.append(part);
        budget.take(started.cost() - before);
        partialEnd = chunk.last();
        if (started.length() == partialSize) {
            deliverPartial(started);
        } else if (started.length() == wanted) {
            partialSize = sizeOf(started.payload(), partialPosition);
            if (partialSize < 0) {
                lose(started.payload(), partialPosition);
            }
        }
        return taken;
    }

    private void deliverPartial(Reassembly whole) {
        dropPartial();
        deliver(new Chunk(whole.payload(), partialPosition, partialStart, partialEnd));
    }

    private void dropPartial() {
        if (partial != null) {
            budget.release(partial.cost());
        }
        partial = null;
        partialSize = 0;
    }

    private void deliver(Chunk raw) {
        reader.fpdu(raw, markers.strip(raw.bytes(), raw.position()), markers);
    }

    private int prefixSize(long position) {
        return markers.streamLength(position, Rdmap.PREFIX_SIZE);
    }

    /** The length in the stream of the FPDU that starts here: 0 if it takes more bytes to tell, -1 if they cannot. */
    private int sizeOf(Payload start, long position) {
        int needed = prefixSize(position);
        if (start.captured() < needed) {
            return start.length() < needed ? 0 : -1;
        }
        int at = start.offset() + needed - Rdmap.PREFIX_SIZE;
        lengthField.at(start.bytes(), at);
        control.at(start.bytes(), at + Rdmap.LENGTH_SIZE);
        return Rdmap.isPossible(lengthField.lenUlpdu(), control)
                ? markers.streamLength(position, Rdmap.fpduLength(lengthField.lenUlpdu()))
                : -1;
    }

    private void lose(Payload start, long position) {
        Gap.Cause cause = Gap.Cause.UNREADABLE;
        if (start.captured() < prefixSize(position)) {
            notes.cursor(start).cut("FPDU");
        } else if (agreed != null) {
            cause = Gap.Cause.MISFRAMED;
            notes.cursor(start).malformed("no DDP header where the next FPDU should start");
        }
        dropPartial();
        framed = false;
        reader.framingLost(start.frame(), cause);
    }
}
