package org.rdmascope.taps.survey;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.file.CaptureFile;

/** Keeps the first bytes of a pipe, so that they can be surveyed and then read again. */
public final class PipeHead {
    /** For all pipes together. */
    public static final int MOST_BYTES = 32 << 20;

    private final CaptureFile pipe;
    private final int limit;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private @Nullable InputStream stream;
    private boolean isCut;

    public PipeHead(CaptureFile pipe, int pipes) {
        this.pipe = pipe;
        limit = MOST_BYTES / pipes;
    }

    /** Ends where the memory does. It can be opened any number of times. */
    public CaptureFile head() {
        return new CaptureFile(pipe.name(), () -> new SequenceInputStream(keptSoFar(), new Keeping(rest())));
    }

    public CaptureFile whole() {
        return new CaptureFile(pipe.name(), () -> new SequenceInputStream(keptSoFar(), rest()), true);
    }

    /** Whether the survey wanted more of it than could be kept. */
    public boolean isCut() {
        return isCut;
    }

    public int limit() {
        return limit;
    }

    private InputStream keptSoFar() {
        return new ByteArrayInputStream(kept.toByteArray());
    }

    private InputStream rest() throws IOException {
        InputStream open = stream != null ? stream : pipe.bytes().open();
        stream = open;
        return open;
    }

    /** Does not close the pipe. */
    private final class Keeping extends InputStream {
        private final InputStream in;

        Keeping(InputStream in) {
            this.in = in;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            isCut = kept.size() == limit;
            int read = isCut ? -1 : in.read(bytes, offset, Math.min(length, limit - kept.size()));
            kept.write(bytes, offset, Math.max(0, read));
            return read;
        }
    }
}
