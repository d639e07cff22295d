package org.rdmascope.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.Frame;
import org.rdmascope.source.Origin;

/**
 * Keeps on disk what says where each frame came from: its origin, its number in its own file, and its comments. Frames
 * that follow one another in one file with no comment share a record, so a plain capture takes one.
 */
final class OriginLog {
    private static final int REMEMBERED_ORIGINS = 1024;

    private final ScratchFile file;
    private final Varints record = new Varints();
    private final IdentityHashMap<Origin, Long> positions = new IdentityHashMap<>();
    private final Frame last = new Frame();
    private long lastPosition = -1;

    OriginLog(ScratchFile file) {
        this.file = file;
    }

    /** Returns the position that {@link Reader#fill} needs. */
    @SuppressWarnings("ReferenceEquality") // An origin is shared by its frames.
    long add(Frame frame) throws IOException {
        long ahead = frame.number - frame.numberInFile;
        if (lastPosition < 0
                || frame.origin != last.origin
                || ahead != last.number - last.numberInFile
                || !frame.comments.equals(last.comments)) {
            long origin = positionOf(frame.origin);
            begin();
            record.put(origin);
            record.put(ahead);
            put(frame.comments);
            lastPosition = append();
            last.point(frame);
        }
        return lastPosition;
    }

    private long positionOf(Origin origin) throws IOException {
        Long known = positions.get(origin);
        if (known != null) {
            return known;
        }
        begin();
        put(origin.file());
        record.put(origin.interfaceId());
        put(origin.interfaceName());
        put(origin.interfaceDescription());
        record.put(origin.bitsPerSecond());
        put(origin.interfaceComments());
        put(origin.captureComments());
        if (positions.size() == REMEMBERED_ORIGINS) {
            positions.clear();
        }
        long position = append();
        positions.put(origin, position);
        return position;
    }

    private void begin() {
        record.buffer().clear().putInt(0);
    }

    private void put(List<String> texts) {
        record.put(texts.size());
        texts.forEach(this::put);
    }

    private void put(@Nullable String text) {
        byte[] bytes = text == null ? new byte[0] : text.getBytes(StandardCharsets.UTF_8);
        record.put(text == null ? 0 : bytes.length + 1);
        record.room(bytes.length).put(bytes);
    }

    @SuppressWarnings("ByteBufferBackingArray") // It is allocated here.
    private long append() throws IOException {
        ByteBuffer bytes = record.buffer();
        return file.append(bytes.putInt(0, bytes.position()).array(), 0, bytes.position());
    }

    Reader reader() {
        return new Reader();
    }

    /** Reads on one thread. */
    final class Reader {
        private final Windows bytes = new Windows(file);
        private final Map<Long, Origin> origins = new HashMap<>();
        private long loaded = -1;
        private Origin origin = Origin.UNKNOWN;
        private long ahead;
        private List<String> comments = List.of();

        /** The frame's number must be set already. */
        void fill(long position, Frame frame) throws IOException {
            if (position != loaded) {
                ByteBuffer in = at(position);
                long originPosition = Varints.number(in);
                ahead = Varints.number(in);
                comments = texts(in);
                origin = originAt(originPosition);
                loaded = position;
            }
            frame.origin = origin;
            frame.numberInFile = frame.number - ahead;
            frame.comments = comments;
        }

        private Origin originAt(long position) throws IOException {
            Origin known = origins.get(position);
            if (known == null) {
                ByteBuffer in = at(position);
                String name = Objects.requireNonNull(text(in));
                known = new Origin(
                        name, (int) Varints.number(in), text(in), text(in), Varints.number(in), texts(in), texts(in));
                if (origins.size() == REMEMBERED_ORIGINS) {
                    origins.clear();
                }
                origins.put(position, known);
            }
            return known;
        }

        private ByteBuffer at(long position) throws IOException {
            int size = bytes.at(position, Integer.BYTES).getInt();
            return bytes.at(position + Integer.BYTES, size - Integer.BYTES);
        }

        private static List<String> texts(ByteBuffer in) {
            return Stream.generate(() -> Objects.requireNonNull(text(in)))
                    .limit(Varints.number(in))
                    .toList();
        }

        private static @Nullable String text(ByteBuffer in) {
            int size = (int) Varints.number(in) - 1;
            if (size < 0) {
                return null;
            }
            byte[] text = new byte[size];
            in.get(text);
            return new String(text, StandardCharsets.UTF_8);
        }
    }
}
