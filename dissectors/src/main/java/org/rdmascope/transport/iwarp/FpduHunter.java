package org.rdmascope.transport.iwarp;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Reassembly;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.WireStream;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iwarp;
import org.rdmascope.wire.gen.Views;

/**
 * Finds where an FPDU starts in a stream that was joined late or has a gap. A likely header is only a suspect: its CRC,
 * its place in the segment or the headers after it must agree.
 */
final class FpduHunter {
    /** The stream from the FPDU's first byte on. */
    record Found(List<Chunk> chunks, Markers markers) {}

    private enum Verdict {
        YES,
        NO,
        WAIT
    }

    /** Evidence needed on a connection known to be iWARP, on one whose later bytes are snapped off, and on any other. */
    private static final int KNOWN = 4;

    private static final int KNOWN_SNAPPED = 2;
    private static final int UNKNOWN = 5;

    /** Three FPDUs of the largest size. */
    private static final int MAX_KEPT = 200_000;

    /** After this much of a stream that shows no sign of iWARP, only the starts of segments are tried. */
    private static final int THOROUGH_BYTES = 512 * 1024;

    private final Budget budget;
    private final WireStream stream = new WireStream();
    private final Views.MpaFpdu length = new Views.MpaFpdu();
    private final Views.DdpControl control = new Views.DdpControl();
    private final List<Chunk> chunks = new ArrayList<>();
    private long suspect;
    private long searched;
    private long kept;

    FpduHunter(Budget budget) {
        this.budget = budget;
    }

    /** {@code markers} is null if the start-up frames did not say. */
    @Nullable
    Found offer(Chunk chunk, @Nullable Markers markers, boolean knownIwarp) {
        if (!chunks.isEmpty() && (end() != chunk.position() || kept > MAX_KEPT || budget.isExceeded())) {
            reset();
        }
        if (chunks.isEmpty()) {
            suspect = chunk.position();
        }
        chunks.add(chunk);
        searched += chunk.length();
        boolean thorough = knownIwarp || searched <= THOROUGH_BYTES;
        while (!chunks.isEmpty()) {
            Chunk first = chunks.get(0);
            long limit = first.position() + (thorough ? first.bytes().captured() : 1);
            for (; suspect < limit; suspect++) {
                Markers layout = markers != null ? markers : guessMarkers();
                Verdict verdict = judge(layout, knownIwarp);
                if (verdict == Verdict.YES) {
                    List<Chunk> rest = new ArrayList<>(chunks);
                    rest.set(0, first.from((int) (suspect - first.position())));
                    reset();
                    return new Found(rest, layout);
                }
                if (verdict == Verdict.WAIT) {
                    chunks.set(chunks.size() - 1, chunk.detached());
                    account();
                    return null;
                }
            }
            suspect = first.end();
            chunks.remove(0);
        }
        account();
        return null;
    }

    void reset() {
        chunks.clear();
        account();
    }

    private void account() {
        long now = chunks.isEmpty() ? 0 : end() - chunks.get(0).position();
        budget.take(now - kept);
        kept = now;
    }

    private long end() {
        return chunks.get(chunks.size() - 1).end();
    }

    /** A marker within the suspect's first 512 bytes points back at it. */
    private Markers guessMarkers() {
        if (readPrefix(suspect) && Rdmap.isRegular(length.lenUlpdu(), control)) {
            int size = Math.min(Rdmap.fpduLength(length.lenUlpdu()), Markers.INTERVAL);
            for (int distance = Headers.DDP_UNTAGGED.size() + Rdmap.PREFIX_SIZE;
                    distance < size;
                    distance += Markers.SIZE) {
                Iwarp.MpaMarker marker = parse(Headers.MPA_MARKER, suspect + distance);
                if (marker != null && marker.reserved() == 0 && marker.ofsFpdu() == distance) {
                    Markers guess = new Markers(true, suspect + distance);
                    // Data can look like a marker, so the plain reading goes first.
                    return judge(Markers.NONE, false) == Verdict.YES ? Markers.NONE : guess;
                }
            }
        }
        return Markers.NONE;
    }

    private Verdict judge(Markers markers, boolean knownIwarp) {
        int evidence = suspect == chunks.get(0).position() ? 1 : 0;
        for (long at = suspect; evidence < (knownIwarp ? KNOWN : UNKNOWN); ) {
            long header = markers.isAt(at) ? at + Markers.SIZE : at;
            if (header + Rdmap.PREFIX_SIZE > end()) {
                return Verdict.WAIT;
            }
            if (!readPrefix(header)) {
                return knownIwarp && evidence >= KNOWN_SNAPPED ? Verdict.YES : Verdict.NO;
            }
            if (!Rdmap.isRegular(length.lenUlpdu(), control)) {
                return Verdict.NO;
            }
            evidence++;
            int size = markers.streamLength(at, Rdmap.fpduLength(length.lenUlpdu()));
            if (!control.tagged() && !markers.present()) {
                int queue = Rdmap.queueOf((int) control.opcode());
                Iwarp.DdpUntagged untagged = parse(Headers.DDP_UNTAGGED, header + Rdmap.PREFIX_SIZE);
                if (untagged != null && (untagged.queue() != queue || untagged.messageOffset() > Integer.MAX_VALUE)) {
                    return Verdict.NO;
                }
                evidence += untagged == null ? 0 : 1;
            }
            if (at + size > end()) {
                return Verdict.WAIT;
            }
            evidence += crcEvidence(at, size) + (endsSegment(at + size) ? 1 : 0);
            at += size;
        }
        return Verdict.YES;
    }

    private int crcEvidence(long start, int size) {
        Iwarp.MpaCrc crc = parse(Headers.MPA_CRC, start + size - Rdmap.CRC_SIZE);
        if (crc == null || crc.value() == 0) {
            return crc == null ? 0 : 1;
        }
        Payload fpdu = bytesAt(start, size);
        return fpdu.isWhole() && Rdmap.crcMatches(fpdu.bytes(), fpdu.offset(), size - Rdmap.CRC_SIZE, crc.value())
                ? UNKNOWN
                : 0;
    }

    private boolean endsSegment(long position) {
        for (Chunk chunk : chunks) {
            if (chunk.end() == position) {
                return true;
            }
        }
        return false;
    }

    private boolean readPrefix(long position) {
        Payload prefix = bytesAt(position, Rdmap.PREFIX_SIZE);
        if (prefix.captured() < Rdmap.PREFIX_SIZE) {
            return false;
        }
        length.at(prefix.bytes(), prefix.offset());
        control.at(prefix.bytes(), prefix.offset() + Rdmap.LENGTH_SIZE);
        return true;
    }

    private <T> @Nullable T parse(Header<T> header, long position) {
        Payload bytes = bytesAt(position, header.size());
        return bytes.captured() < header.size() ? null : header.parse(stream.at(bytes.bytes(), bytes.offset()));
    }

    private Payload bytesAt(long position, int count) {
        Reassembly joined = null;
        for (Chunk chunk : chunks) {
            if (chunk.end() <= position) {
                continue;
            }
            int have = joined == null ? 0 : joined.length();
            Payload part = chunk.bytes().slice((int) (position + have - chunk.position()), count - have);
            if (part.length() == count) {
                return part;
            }
            joined = joined != null ? joined : new Reassembly("", count);
            joined.append(part);
            if (joined.length() == count) {
                break;
            }
        }
        return joined == null ? Payload.EMPTY : joined.payload();
    }
}
