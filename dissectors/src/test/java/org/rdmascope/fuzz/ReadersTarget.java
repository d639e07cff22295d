package org.rdmascope.fuzz;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.source.file.Captures;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Trace;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** The input is a file. It is read or refused, and whatever was read can be saved and read again. */
final class ReadersTarget implements FuzzTarget {
    /** A few compressed bytes rightly stand for millions of frames, which is no hang. */
    private static final int MOST_FRAMES = 2000;

    private static final int MOST_BYTES = 4 << 20;

    @Override
    public void run(byte[] input) throws IOException {
        List<Frame> frames = new ArrayList<>();
        long bytes = 0;
        try (FrameSource source = Captures.open(new ByteArrayInputStream(input))) {
            for (Frame frame = new Frame(); frames.size() < MOST_FRAMES && bytes < MOST_BYTES && source.next(frame); ) {
                FuzzTarget.check(
                        0 <= frame.pseudoHeader
                                && frame.pseudoHeader <= frame.captured
                                && frame.captured <= frame.length,
                        "a frame's lengths contradict each other");
                frames.add(frame.copy());
                bytes += frame.captured;
            }
            FuzzTarget.check(source.drops().orElse(0) >= 0, "a negative count of drops");
        } catch (CaptureException e) {
            FuzzTarget.check(!e.getMessage().endsWith("null"), "a refusal with no reason");
        }
        if (!frames.isEmpty()) {
            List<Frame> again = Frames.of(Frames.saved(frames, CaptureFormat.PCAPNG));
            FuzzTarget.check(again.size() == frames.size(), "saving lost frames");
            for (int i = 0; i < again.size(); i++) {
                FuzzTarget.check(Arrays.equals(again.get(i).bytes, frames.get(i).bytes), "saving changed a frame");
            }
        }
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        Trace trace = Trace.sample("rxe-cm-reject").snapped(70);
        ByteArrayOutputStream pcapng = new ByteArrayOutputStream();
        try (CaptureWriter writer = CaptureWriter.to(pcapng, CaptureFormat.PCAPNG)) {
            for (Frame frame : trace.frames()) {
                writer.write(frame);
            }
            writer.setDrops(7);
        }
        byte[] twoSections =
                new Bytes().add(pcapng.toByteArray()).add(pcapng.toByteArray()).toArray();
        List<byte[]> seeds = new ArrayList<>();
        for (byte[] plain : List.of(
                trace.pcap(), twoSections, Containers.erf(trace.frames()), Containers.bigEndianPcap(trace.frames()))) {
            seeds.add(plain);
            seeds.add(Zstd.compress(plain));
            seeds.add(Containers.compressed(plain, GZIPOutputStream::new));
            seeds.add(Containers.compressed(plain, out -> new XZOutputStream(out, new LZMA2Options(0))));
            seeds.add(Containers.compressed(plain, FramedLZ4CompressorOutputStream::new));
        }
        return seeds;
    }
}
