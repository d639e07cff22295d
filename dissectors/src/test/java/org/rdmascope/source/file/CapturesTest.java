package org.rdmascope.source.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class CapturesTest {
    private static final long BILLION = 1_000_000_000L;

    private final List<Frame> frames = Frames.of(Samples.named("rxe-cm-reject"));

    CapturesTest() throws IOException {
        // Eighths of a second are exact in every resolution tried here.
        frames.forEach(frame -> frame.time = 1_700_000_000L * BILLION + frame.number * BILLION / 8);
    }

    private static ByteBuffer buffer(boolean littleEndian) {
        return ByteBuffer.allocate(1 << 16).order(littleEndian ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    }

    private static byte[] bytes(ByteBuffer filled) {
        byte[] bytes = new byte[filled.flip().remaining()];
        filled.get(bytes);
        return bytes;
    }

    private void assertHoldsTheFrames(byte[] capture) throws IOException {
        assertThat(Frames.described(Frames.of(capture))).isEqualTo(Frames.described(frames));
    }

    @ParameterizedTest
    @CsvSource({
        "true,a1b2c3d4,1000,0",
        "false,a1b2c3d4,1000,0",
        "true,a1b23c4d,1,0",
        "false,a1b23c4d,1,0",
        "true,a1b2cd34,1000,8"
    })
    void readsPcapInEitherByteOrderAndResolution(boolean littleEndian, String magic, int tick, int extra)
            throws IOException {
        ByteBuffer out = buffer(littleEndian).putInt(Integer.parseUnsignedInt(magic, 16));
        out.putShort((short) 2).putShort((short) 4).putLong(0).putInt(65_535).putInt(1);
        for (Frame frame : frames) {
            out.putInt((int) (frame.time / BILLION)).putInt((int) (frame.time % BILLION / tick));
            out.putInt(frame.captured).putInt(frame.length).put(new byte[extra]).put(frame.bytes);
        }
        assertHoldsTheFrames(bytes(out));
    }

    /** A section whose second interface has the frame, after a block of an unknown type. */
    private static byte[] section(Frame frame, boolean littleEndian, int resolution, long ticksPerSecond) {
        ByteBuffer out = buffer(littleEndian);
        out.putInt(0x0a0d0d0a)
                .putInt(28)
                .putInt(0x1a2b3c4d)
                .putShort((short) 1)
                .putShort((short) 0)
                .putLong(-1)
                .putInt(28);
        out.putInt(1)
                .putInt(20)
                .putShort((short) 101)
                .putShort((short) 0)
                .putInt(0)
                .putInt(20);
        out.putInt(1).putInt(40).putShort((short) 1).putShort((short) 0).putInt(0);
        out.putShort((short) 9).putShort((short) 1).put((byte) resolution).put(new byte[3]);
        out.putShort((short) 14)
                .putShort((short) 8)
                .putLong(frame.time / BILLION)
                .putInt(40);
        out.putInt(0xbad).putInt(16).putInt(7).putInt(16);
        long ticks = frame.time % BILLION / (BILLION / 8) * (ticksPerSecond / 8);
        int padding = -frame.captured & 3;
        int size = 32 + frame.captured + padding;
        out.putInt(6).putInt(size).putInt(1).putInt((int) (ticks >>> 32)).putInt((int) ticks);
        out.putInt(frame.captured)
                .putInt(frame.length)
                .put(frame.bytes)
                .put(new byte[padding])
                .putInt(size);
        return bytes(out);
    }

    @ParameterizedTest
    @CsvSource({"3,1000", "6,1000000", "9,1000000000", "12,1000000000000", "138,1024", "160,4294967296"})
    void readsPcapngSectionsThatAlternateInByteOrder(int resolution, long ticksPerSecond) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        frames.forEach(frame -> out.writeBytes(section(frame, frame.number % 2 == 0, resolution, ticksPerSecond)));
        assertHoldsTheFrames(out.toByteArray());
    }

    @Test
    void readsBareErf() throws IOException {
        ByteBuffer out = buffer(false);
        for (Frame frame : frames) {
            out.putLong(Long.reverseBytes(((frame.time / BILLION) << 32) + ((frame.time % BILLION) << 32) / BILLION));
            out.put((byte) 2)
                    .put((byte) 4)
                    .putShort((short) (18 + frame.captured))
                    .putShort((short) 0);
            out.putShort((short) frame.length).putShort((short) 0).put(frame.bytes);
        }
        List<Frame> read = Frames.of(bytes(out));
        assertThat(read).hasSameSizeAs(frames);
        for (String name : List.of("frame.time_epoch", "frame.len", "infiniband.bth.psn", "rdma.icrc")) {
            assertThat(Frames.field(read.get(1), name)).isNotEmpty().isEqualTo(Frames.field(frames.get(1), name));
        }
    }

    private static byte[] compressed(String format, byte[] plain) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = switch (format) {
            case "gzip" -> new GZIPOutputStream(bytes);
            case "zstd" -> new ZstdOutputStream(bytes);
            case "xz" -> new XZOutputStream(bytes, new LZMA2Options(0));
            default -> new FramedLZ4CompressorOutputStream(bytes);
        }) {
            out.write(plain);
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "zstd", "xz", "lz4"})
    void readsCompressedInputInSeveralMembersAndSaysWhenItIsCut(String format) throws IOException {
        byte[] plain = Frames.saved(frames, CaptureFormat.PCAPNG);
        byte[] first = compressed(format, Arrays.copyOf(plain, plain.length - 50));
        byte[] second = compressed(format, Arrays.copyOfRange(plain, plain.length - 50, plain.length));
        byte[] whole = new SequenceInputStream(new ByteArrayInputStream(first), new ByteArrayInputStream(second))
                .readAllBytes();
        assertHoldsTheFrames(whole);

        List<Frame> read = new ArrayList<>();
        assertThatThrownBy(() -> Frames.readInto(read, Arrays.copyOf(whole, first.length + second.length / 2)))
                .isInstanceOf(CaptureException.class)
                .hasMessageContaining("cut short");
        assertThat(read).hasSize(frames.size() - 1);
    }

    @ParameterizedTest
    @EnumSource(CaptureFormat.class)
    void aFileCutAnywhereGivesItsWholeFramesAndThenAnError(CaptureFormat format) throws IOException {
        byte[] whole = Frames.saved(frames, format);
        assertHoldsTheFrames(whole);
        int cleanEnds = 0;
        for (int length = 0; length < whole.length; length++) {
            List<Frame> read = new ArrayList<>();
            try {
                Frames.readInto(read, Arrays.copyOf(whole, length));
                cleanEnds++;
            } catch (CaptureException e) {
                assertThat(e.getMessage()).containsAnyOf("cut short", "empty", "not a capture");
            }
            assertThat(Frames.described(read)).isEqualTo(Frames.described(frames.subList(0, read.size())));
        }
        assertThat(cleanEnds).isEqualTo(frames.size() + (format == CaptureFormat.PCAP ? 0 : 1));
    }

    @Test
    void refusesForeignFiles() throws IOException {
        byte[] noise = new byte[200_000];
        new Random(1).nextBytes(noise);
        byte[] text = Files.readAllBytes(Samples.ROOT.resolve("LICENSE"));
        for (byte[] foreign : List.of(noise, text, new byte[4096], compressed("gzip", text))) {
            assertThatThrownBy(() -> Frames.of(foreign)).hasMessageStartingWith("not a capture");
        }
        assertThatThrownBy(() -> Frames.of(compressed("xz", compressed("gzip", text))))
                .hasMessageContaining("compressed twice");
    }

    @Test
    void refusesARecordThatClaimsGigabytes() throws IOException {
        byte[] capture = Frames.saved(frames, CaptureFormat.PCAP);
        capture[24 + 11] = 0x7f;
        assertThatThrownBy(() -> Frames.of(capture)).hasMessageContaining("the limit is");
    }

    @Test
    void pcapngKeepsTheDropCountAndMixedLinkTypes() throws IOException {
        frames.get(1).linkType = LinkType.INFINIBAND;
        assertHoldsTheFrames(Frames.saved(frames, CaptureFormat.PCAPNG));
        assertThatThrownBy(() -> Frames.saved(frames, CaptureFormat.PCAP)).hasMessageContaining("write pcapng");

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (CaptureWriter writer = CaptureWriter.to(out, CaptureFormat.PCAPNG)) {
            writer.setDrops(17);
        }
        try (FrameSource source = Captures.open(new ByteArrayInputStream(out.toByteArray()))) {
            assertThat(source.next(new Frame())).isFalse();
            assertThat(source.drops()).hasValue(17);
        }
    }

    @Test
    void neverWritesOverItsInputUnderAnyName(@TempDir Path folder) throws IOException {
        Path input = Files.copy(Samples.named("rxe-cm-reject"), folder.resolve("in"));
        for (Path name : List.of(
                input,
                Files.createSymbolicLink(folder.resolve("soft"), input),
                Files.createLink(folder.resolve("hard"), input))) {
            assertThatThrownBy(() -> CaptureWriter.create(name, CaptureFormat.PCAP, List.of(input)))
                    .hasMessageContaining("being read");
        }
        assertThat(input).hasSameBinaryContentAs(Samples.named("rxe-cm-reject"));
    }

    @Test
    void aFailedWriteIsAnError() {
        Path full = Path.of("/dev/full");
        Samples.need(Files.exists(full), "this system has no /dev/full");
        assertThatThrownBy(() -> CaptureWriter.create(full, CaptureFormat.PCAPNG, List.of())
                        .close())
                .hasMessageStartingWith("cannot write /dev/full");
    }
}
