package org.rdmascope.source.live;

import java.io.OutputStream;
import java.nio.file.Path;
import org.rdmascope.source.file.CaptureFormat;

/** Where every packet is saved as it is captured. */
public sealed interface Destination {
    CaptureFormat format();

    record OneFile(Path file, CaptureFormat format) implements Destination {}

    /** The stream is closed in the end. */
    record Piped(OutputStream stream, CaptureFormat format) implements Destination {}

    /**
     * Files named {@code NAME_00001_20260131235959.SUFFIX}. The next begins when any of the first four limits is
     * reached; {@link Plan#NO_LIMIT} turns one off.
     *
     * @param intervalNanos switches whenever the clock reaches a multiple of it
     * @param keptFiles older files are deleted
     * @param lastFile the capture ends with the file of this number
     */
    record Ring(
            Path file,
            CaptureFormat format,
            long bytes,
            long packets,
            long nanos,
            long intervalNanos,
            long keptFiles,
            long lastFile)
            implements Destination {}
}
