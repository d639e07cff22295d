package org.rdmascope.capture;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens captures. The format is told from the content, never from the name. */
public final class Captures {
    private Captures() {}

    public static FrameSource open(Path file) throws IOException {
        InputStream stream = stream(file);
        try {
            return open(stream);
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

    public static FrameSource open(InputStream stream) throws IOException {
        CaptureInput input = new CaptureInput(stream);
        if (!input.has(1)) {
            throw new CaptureException("the file is empty");
        }
        int magic = input.has(Integer.BYTES) ? input.at(0).readS4be() : 0;
        if (PcapReader.isMagic(magic) || PcapReader.isMagic(Integer.reverseBytes(magic))) {
            return new PcapReader(input, !PcapReader.isMagic(magic));
        }
        if (magic == PcapngReader.SECTION) {
            return new PcapngReader(input);
        }
        throw new CaptureException("not a capture: the content is neither pcap nor pcapng");
    }
}
