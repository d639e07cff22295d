package org.rdmascope.source.file;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CaptureException;
import org.tukaani.xz.XZInputStream;

/** The compressed forms of a capture, told by their first four bytes. */
enum Compression {
    GZIP,
    ZSTD,
    XZ,
    LZ4;

    static @Nullable Compression of(int magic) {
        if (magic >>> 8 == 0x1f8b08) {
            return GZIP;
        }
        // Parallel zstd begins with a frame that is to be skipped.
        if (magic == 0x28b52ffd || (magic & 0xf0ffffff) == 0x502a4d18) {
            return ZSTD;
        }
        return magic == 0xfd377a58 ? XZ : magic == 0x04224d18 ? LZ4 : null;
    }

    InputStream open(InputStream compressed) throws IOException {
        return new Decompressed(this, compressed);
    }

    /** A class of its own, so that the libraries are loaded only for input that needs them. */
    private static final class Decompressed extends InputStream {
        /** Twice what {@code xz -9} needs. zstd keeps to the same 128 MB by default. */
        private static final int XZ_MEMORY_KIB = 128 * 1024;

        private final String format;
        private final InputStream in;

        Decompressed(Compression kind, InputStream compressed) throws IOException {
            format = kind.name().toLowerCase(Locale.ROOT);
            InputStream buffered = new BufferedInputStream(compressed, 1 << 16) {
                /** Otherwise gzip takes a pause in a pipe for the end of the last member. */
                @Override
                public synchronized int available() {
                    return 1;
                }
            };
            try {
                in = switch (kind) {
                    case GZIP -> new GZIPInputStream(buffered, 1 << 16);
                    case ZSTD -> new ZstdInputStreamNoFinalizer(compressed);
                    case XZ -> new XZInputStream(buffered, XZ_MEMORY_KIB);
                    case LZ4 -> new FramedLZ4CompressorInputStream(buffered, true);
                };
            } catch (IOException e) {
                throw explained(format, e);
            } catch (LinkageError e) {
                throw new CaptureException("the " + format + " library does not load here; decompress the file first");
            }
        }

        private static CaptureException explained(String format, Exception cause) {
            String detail = String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT);
            boolean cut = cause instanceof EOFException || detail.contains("truncated") || detail.contains("premature");
            return new CaptureException(
                    cut
                            ? "the " + format + " data is cut short"
                            : "the " + format + " data cannot be decompressed: " + detail);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
                return in.read(bytes, offset, length);
            } catch (IOException | IllegalArgumentException | IllegalStateException e) {
                throw explained(format, e);
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
