package org.rdmascope.fuzz;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.ErfRecords;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Trace;

/** The same frames in the containers that rdmascope reads and does not write. */
final class Containers {
    interface Compressor {
        OutputStream around(OutputStream out) throws IOException;
    }

    private Containers() {}

    static byte[] compressed(byte[] plain, Compressor compressor) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (OutputStream out = compressor.around(file)) {
            out.write(plain);
        }
        return file.toByteArray();
    }

    static byte[] bigEndianPcap(List<Frame> frames) {
        Bytes file = new Bytes()
                .number(0xa1b23c4dL, 4)
                .number(0x0002_0004, 4)
                .zeros(8)
                .number(262_144, 4)
                .number(frames.get(0).linkType, 4);
        for (Frame frame : frames) {
            file.number(frame.time / Trace.SECOND, 4)
                    .number(frame.time % Trace.SECOND, 4)
                    .number(frame.captured, 4)
                    .number(frame.length, 4)
                    .add(bytes(frame));
        }
        return file.toArray();
    }

    /** For Ethernet frames. */
    static byte[] erf(List<Frame> frames) {
        Bytes file = new Bytes();
        for (Frame frame : frames) {
            long fraction = (((frame.time % Trace.SECOND) << 32) + Trace.SECOND / 2) / Trace.SECOND;
            file.littleEndian(((frame.time / Trace.SECOND) << 32) + fraction, 8)
                    .number(ErfRecords.ETHERNET, 1)
                    .number(0x04, 1)
                    .number(18L + frame.captured, 2)
                    .zeros(2)
                    .number(frame.length, 2)
                    .zeros(2)
                    .add(bytes(frame));
        }
        return file.toArray();
    }

    static byte[] bytes(Frame frame) {
        return Arrays.copyOfRange(frame.bytes, frame.offset, frame.offset + frame.captured);
    }
}
