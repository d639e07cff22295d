package org.rdmascope.testing;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.rdmascope.packet.decode.PacketDecoder;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.source.file.Captures;

/** Reads, changes and writes frames in memory. */
public final class Frames {
    private Frames() {}

    public static List<Frame> of(Path capture) throws IOException {
        return of(Files.readAllBytes(capture));
    }

    public static List<Frame> of(byte[] capture) throws IOException {
        List<Frame> frames = new ArrayList<>();
        readInto(frames, capture);
        return frames;
    }

    /** Keeps the frames that came before a failure. */
    public static void readInto(List<Frame> frames, byte[] capture) throws IOException {
        try (FrameSource source = Captures.open(new ByteArrayInputStream(capture))) {
            for (Frame frame = new Frame(); source.next(frame); ) {
                frames.add(frame.copy());
            }
        }
    }

    public static byte[] saved(List<Frame> frames, CaptureFormat format) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (CaptureWriter writer = CaptureWriter.to(out, format)) {
            for (Frame frame : frames) {
                writer.write(frame);
            }
        }
        return out.toByteArray();
    }

    /** Spaces in the hexadecimal text are ignored. */
    public static Frame fromHex(int linkType, String hex) {
        Frame frame = new Frame();
        frame.number = 1;
        frame.linkType = linkType;
        frame.bytes = HexFormat.of().parseHex(hex.replace(" ", ""));
        frame.captured = frame.bytes.length;
        frame.length = frame.bytes.length;
        return frame;
    }

    public static String hex(Frame frame) {
        return HexFormat.of().formatHex(frame.bytes, frame.offset, frame.offset + frame.captured);
    }

    /** Everything that a container must keep. */
    public static List<String> described(List<Frame> frames) {
        return frames.stream()
                .map(f -> f.number + " " + f.time + " " + f.linkType + " " + f.length + " " + hex(f))
                .toList();
    }

    /** With no tracker. */
    public static DissectedFrame dissected(Frame frame) {
        Dissection dissection = new Dissection(true);
        new PacketDecoder(Set.of(), true).decode(frame, dissection);
        return new DissectedFrame().advance(frame, dissection);
    }

    public static String field(DissectedFrame packet, String name) {
        return FieldReader.of(FieldNames.get(name)).text(packet);
    }

    public static String field(Frame frame, String name) {
        return field(dissected(frame), name);
    }
}
