package org.rdmascope.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;

/** A list of records of any length on disk. One thread writes it, and any number read it meanwhile. */
public final class RecordLog implements Closeable {
    private final ScratchFile file;
    private final NumberLog positions;
    private final ByteBuffer prefix = ByteBuffer.allocate(Integer.BYTES);

    /** Reads records on one thread, quickest in order. */
    public final class Reader {
        private final Windows bytes = new Windows(file);
        private final ByteBuffer page = ByteBuffer.allocate(256 * Long.BYTES).limit(0);
        private long pageStart;

        /** A buffer at the record's first byte, valid until the next call. A record replaced lately may read as it was. */
        public ByteBuffer get(long index) throws IOException {
            if (index < pageStart || index >= pageStart + page.limit() / Long.BYTES) {
                pageStart = Objects.checkIndex(index, size());
                positions.read(index, page);
            }
            long position = page.getLong((int) (index - pageStart) * Long.BYTES);
            return bytes.at(
                    position + Integer.BYTES, bytes.at(position, Integer.BYTES).getInt());
        }

        /** Makes the next reads see every replacement so far. */
        public void refresh() {
            page.limit(0);
        }
    }

    RecordLog(ScratchFile file, NumberLog positions) {
        this.file = file;
        this.positions = positions;
    }

    public long size() {
        return positions.size();
    }

    /** Replaces a record or, with the index {@link #size}, adds one. */
    public void put(long index, byte[] record) throws IOException {
        int length = record.length;
        long position = file.append(prefix.putInt(0, length).array(), 0, Integer.BYTES);
        file.append(record, 0, length);
        if (index == size()) {
            positions.add(position);
        } else {
            positions.set(index, position);
        }
    }

    public Reader reader() {
        return new Reader();
    }

    @Override
    public void close() throws IOException {
        try (positions) {
            file.close();
        }
    }
}
