package org.rdmascope.source.file;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.FrameSource;

/** Opens captures. The format is told from the content, never from the name. */
public final class Captures {
    private Captures() {}

    public static FrameSource open(Path file) throws IOException {
        return openOrClose(stream(file), file.toString());
    }

    /**
     * Like {@link #open(InputStream)}, for a stream that nobody else will close if it holds no capture.
     *
     * @param file the name that the frames' {@link Origin} gets
     */
    public static FrameSource openOrClose(InputStream stream, String file) throws IOException {
        try {
            return open(stream, file);
        } catch (IOException e) {
            stream.close();
            throw e;
        }
    }

    /** The bytes of a file or named pipe, or an exception that says in a few words why not. */
    public static InputStream stream(Path file) throws CaptureException {
        try {
            return new FileInputStream(file.toFile());
        } catch (FileNotFoundException e) {
            throw new CaptureException(
                    Files.isDirectory(file)
                            ? "this is a folder, not a capture"
                            : Files.notExists(file) ? "no such file" : "permission denied");
        }
    }

    /** Whether each frame can be read again from the file at its {@link Frame#position}. */
    public static boolean isPlainFile(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (CaptureInput input = new CaptureInput(stream(file), file.toString())) {
            return Compression.of(magic(input)) == null;
        }
    }

    /** Whether it is a pcapng file that is not compressed. */
    public static boolean isPlainPcapng(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (CaptureInput input = new CaptureInput(stream(file), file.toString())) {
            return magic(input) == PcapngReader.SECTION;
        }
    }

    /** Whether it is a file that begins like a capture, however damaged the rest may be. */
    static boolean isCapture(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (CaptureInput input = new CaptureInput(stream(file), file.toString())) {
            Compression compression = Compression.of(magic(input));
            if (compression == null) {
                return beginsLikeCapture(input);
            }
            try (CaptureInput plain = new CaptureInput(compression.open(input.rest()), file.toString())) {
                return beginsLikeCapture(plain);
            } catch (CaptureException undecided) {
                return true;
            }
        }
    }

    private static boolean beginsLikeCapture(CaptureInput input) throws IOException {
        int magic = magic(input);
        return PcapReader.isMagic(magic)
                || PcapReader.isMagic(Integer.reverseBytes(magic))
                || magic == PcapngReader.SECTION
                || Compression.of(magic) != null
                || ErfReader.recognises(input);
    }

    private static int magic(CaptureInput input) throws IOException {
        return input.has(Integer.BYTES) ? input.at(0).readS4be() : 0;
    }

    /** The stream may be compressed, once, with gzip, zstd, xz or lz4. */
    public static FrameSource open(InputStream stream) throws IOException {
        return open(stream, "");
    }

    private static FrameSource open(InputStream stream, String file) throws IOException {
        CaptureInput input = new CaptureInput(stream, file);
        Compression compression = Compression.of(magic(input));
        if (compression == null) {
            return reader(input);
        }
        CaptureInput plain = new CaptureInput(compression.open(input.rest()), file);
        try {
            return reader(plain);
        } catch (IOException e) {
            plain.close(); // A decompressor holds native memory.
            throw e;
        }
    }

    private static FrameSource reader(CaptureInput input) throws IOException {
        if (!input.has(1)) {
            throw new CaptureException("the file is empty");
        }
        int magic = magic(input);
        if (PcapReader.isMagic(magic) || PcapReader.isMagic(Integer.reverseBytes(magic))) {
            return new PcapReader(input, !PcapReader.isMagic(magic));
        }
        if (magic == PcapngReader.SECTION) {
            return new PcapngReader(input);
        }
        if (Compression.of(magic) != null) {
            throw new CaptureException("the file is compressed twice; decompress it once first");
        }
        if (ErfReader.recognises(input)) {
            return new ErfReader(input);
        }
        throw new CaptureException("not a capture: the content is not pcap, pcapng or ERF");
    }
}
