package org.rdmascope.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.rdmascope.engine.Options;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** How real traffic was cut into segments, and what it was saved in, must not matter. */
class SameResultTest {
    private static final int IP = 14;
    private static final int TCP = IP + 20;

    private static Map<String, String> results(List<Frame> frames) throws IOException {
        return EveryOutput.of(frames, Options.DEFAULT, null).texts();
    }

    @Provide
    Arbitrary<Path> samples() {
        return Arbitraries.of(Samples.all());
    }

    @Property(tries = 40, seed = "1")
    void anotherContainerChangesNoResult(
            @ForAll("samples") Path sample,
            @ForAll @IntRange(max = 3) int container,
            @ForAll @IntRange(max = 3) int compression)
            throws IOException {
        List<Frame> frames = Frames.of(sample);
        byte[] plain = switch (container) {
            case 0 -> Frames.saved(frames, CaptureFormat.PCAPNG);
            case 1 -> Frames.saved(frames, CaptureFormat.PCAP);
            case 2 -> Containers.bigEndianPcap(frames);
            default ->
                frames.get(0).linkType == LinkType.ETHERNET ? Containers.erf(frames) : Files.readAllBytes(sample);
        };
        byte[] file = switch (compression) {
            case 0 -> plain;
            case 1 -> Containers.compressed(plain, GZIPOutputStream::new);
            case 2 -> Containers.compressed(plain, ZstdOutputStream::new);
            default -> Containers.compressed(plain, out -> new XZOutputStream(out, new LZMA2Options(0)));
        };
        assertThat(results(Frames.of(file))).isEqualTo(results(frames));
    }

    @Provide
    Arbitrary<String> streams() {
        return Arbitraries.of(
                "siw-iser-lio-parallel",
                "siw-nfs4",
                "siw-mpa-crc",
                "siw-cm-reject",
                "siw-depth-lowered",
                "siw-fault-bounds-write",
                "siw-fault-invalidated");
    }

    @Property(tries = 40, seed = "1", shrinking = net.jqwik.api.ShrinkingMode.OFF)
    void cuttingATcpStreamDifferentlyChangesNoResult(
            @ForAll("streams") String sample, @ForAll @IntRange(min = 8, max = 3000) int longest, @ForAll long seed)
            throws IOException {
        List<Frame> frames = Frames.of(Samples.named(sample));
        Map<String, String> before = results(frames);
        Map<String, String> after = results(recut(frames, longest, new Random(seed)));
        for (String table : List.of("connections", "operations", "chains", "io", "findings")) {
            assertThat(rows(after.get(table + " as JSON")))
                    .as(table)
                    .containsExactlyElementsOf(rows(before.get(table + " as JSON")));
        }
    }

    /** Without what tells of frames: their numbers, their times and how many there were. */
    private static List<String> rows(String json) {
        return json.replaceAll(
                        "\"(facts|steps)\":\\[.*]|\"(\\w*frame|\\w*_ns|packets|inferred_from)\":(\\d+|null)|\"bytes\":\\d+,\"private|\"frames\":\\[[^]]*]|\"slowest_phase\":[^,]*|frames? \\d+|[\\d.]+ [mun]?s\\b",
                        "")
                .lines()
                .filter(row -> !row.contains("\"id\":\"rate-limit\"") && !row.contains("\"id\":\"time-spent\""))
                .sorted()
                .toList();
    }

    /** Joins each run of segments that follow on from each other, and cuts it at random. */
    private static List<Frame> recut(List<Frame> frames, int longest, Random random) {
        Trace trace = new Trace();
        for (int i = 0; i < frames.size(); i++) {
            Frame first = frames.get(i);
            if (data(first).length == 0) {
                trace.add(first);
                continue;
            }
            Bytes run = new Bytes().add(data(first));
            while (i + 1 < frames.size() && continues(first, run.size(), frames.get(i + 1))) {
                run.add(data(frames.get(++i)));
            }
            byte[] stream = run.toArray();
            for (int at = 0; at < stream.length; ) {
                int end = Math.min(stream.length, at + 1 + random.nextInt(longest));
                trace.add(segment(first, at, Arrays.copyOfRange(stream, at, end)));
                at = end;
            }
        }
        return trace.frames();
    }

    /** Of a plain IPv4 segment with no flag but ACK and PSH; otherwise nothing. */
    private static byte[] data(Frame frame) {
        byte[] bytes = frame.bytes;
        boolean isPlain =
                bytes.length > TCP + 20 && bytes[IP] == 0x45 && bytes[IP + 9] == 6 && (bytes[TCP + 13] & ~0x18) == 0;
        return isPlain
                ? Arrays.copyOfRange(
                        bytes, headers(frame), IP + ByteBuffer.wrap(bytes).getChar(IP + 2))
                : new byte[0];
    }

    private static int headers(Frame frame) {
        return TCP + 4 * ((frame.bytes[TCP + 12] & 0xff) >> 4);
    }

    private static boolean continues(Frame first, int length, Frame next) {
        ByteBuffer one = ByteBuffer.wrap(first.bytes);
        ByteBuffer other = ByteBuffer.wrap(next.bytes);
        return data(next).length > 0
                && one.getInt(TCP) == other.getInt(TCP)
                && one.getInt(TCP + 4) + length == other.getInt(TCP + 4)
                && one.getInt(TCP + 8) == other.getInt(TCP + 8);
    }

    private static Frame segment(Frame model, int offset, byte[] data) {
        Frame frame = model.copy();
        frame.bytes = new Bytes()
                .add(Arrays.copyOf(model.bytes, headers(model)))
                .add(data)
                .toArray();
        frame.captured = frame.bytes.length;
        frame.length = frame.bytes.length;
        ByteBuffer bytes = ByteBuffer.wrap(frame.bytes);
        bytes.putChar(IP + 2, (char) (frame.length - IP))
                .putInt(TCP + 4, bytes.getInt(TCP + 4) + offset)
                .putChar(TCP + 16, (char) 0);
        return frame;
    }
}
