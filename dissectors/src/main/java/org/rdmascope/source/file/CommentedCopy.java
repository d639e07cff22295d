package org.rdmascope.source.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.wire.gen.Headers;

/** Copies a capture as pcapng, with other comments. A pcapng is copied block by block, so it loses nothing else. */
@SuppressWarnings("ByteBufferBackingArray") // Its buffers are allocated here.
public final class CommentedCopy {
    private static final int HEAD = Headers.PCAPNG_BLOCK_LE.size();
    private static final int TAIL = Headers.PCAPNG_BLOCK_END_LE.size();
    private static final int PACKET = Headers.PCAPNG_ENHANCED_PACKET_LE.size();

    /** Which comments to take out, and which to add after those that stay. */
    public interface Edit {
        boolean removes(String comment);

        /** Whether this frame loses all its comments, whatever they say. */
        default boolean clears(long number) {
            return false;
        }

        List<String> ofCapture();

        /** Asked about each frame, in order. */
        List<String> ofFrame(long number) throws IOException;
    }

    private final CaptureInput input;
    private final Edit edit;
    private final OutputStream out;
    private boolean littleEndian;
    private long frames;
    private long sections;
    private long timeHigh;
    private long timeLow;

    private CommentedCopy(CaptureInput input, Edit edit, OutputStream out) {
        this.input = input;
        this.edit = edit;
        this.out = out;
    }

    /**
     * Closes the stream.
     *
     * @param limit the frame to stop after; the capture must be known to be sound up to there
     */
    public static void write(CaptureFile capture, long limit, Edit edit, OutputStream to) throws IOException {
        try (FrameSource source = capture.open()) {
            if (source instanceof PcapngReader reader) {
                try (OutputStream out = new BufferedOutputStream(to, 1 << 16)) {
                    new CommentedCopy(reader.input(), edit, out).copy(limit);
                }
            } else {
                convert(source, limit, edit, to);
            }
        }
    }

    private static void convert(FrameSource source, long limit, Edit edit, OutputStream to) throws IOException {
        try (CaptureWriter out = CaptureWriter.to(to, CaptureFormat.PCAPNG)) {
            edit.ofCapture().forEach(out::addComment);
            for (Frame frame = new Frame(); frame.number < limit && source.next(frame); ) {
                frame.comments = edit.ofFrame(frame.number);
                out.write(frame);
            }
            source.drops().ifPresent(out::setDrops);
        }
    }

    private void copy(long limit) throws IOException {
        while (frames < limit && input.has(1)) {
            input.require(HEAD + TAIL, frames);
            if (input.at(0).readS4be() == PcapngReader.SECTION) {
                littleEndian = input.at(HEAD).readS4be() != PcapngReader.BYTE_ORDER_MAGIC;
            }
            var block = (littleEndian ? Headers.PCAPNG_BLOCK_LE : Headers.PCAPNG_BLOCK_BE).parse(input.at(0));
            int type = (int) block.blockType();
            switch (type) {
                case PcapngReader.SECTION -> section(load(block.lenBlock()));
                case PcapngReader.ENHANCED_PACKET, PcapngReader.OBSOLETE_PACKET -> packet(type, load(block.lenBlock()));
                case PcapngReader.SIMPLE_PACKET -> simplePacket(load(block.lenBlock()));
                default -> input.transfer(Math.max(HEAD, block.lenBlock()), out, frames);
            }
        }
    }

    private int load(long length) throws IOException {
        int size = CaptureInput.checkedLength(length, PcapngReader.MOST_FRAMING, frames);
        input.require(size, frames);
        return size;
    }

    private void section(int size) throws IOException {
        int fixed = Headers.PCAPNG_SECTION_LE.size();
        byte[] body = input.copy(HEAD, fixed);
        // The section's length changes, and this value says that it is not stated.
        ByteBuffer.wrap(body).putLong(fixed - Long.BYTES, -1);
        rewrite(PcapngReader.SECTION, body, HEAD + fixed, size, sections++ == 0 ? edit.ofCapture() : List.of());
    }

    private void packet(int type, int size) throws IOException {
        var packet = (littleEndian ? Headers.PCAPNG_ENHANCED_PACKET_LE : Headers.PCAPNG_ENHANCED_PACKET_BE)
                .parse(input.at(HEAD));
        timeHigh = packet.timeHigh();
        timeLow = packet.timeLow();
        int body = PACKET + PcapngOptions.padded((int) packet.lenCaptured());
        List<String> added = edit.ofFrame(++frames);
        if (added.isEmpty() && HEAD + body + TAIL == size) {
            input.transfer(size, out, frames);
        } else {
            rewrite(type, input.copy(HEAD, body), HEAD + body, size, added);
        }
    }

    /** It has no place for a comment, so it becomes an enhanced one with the time of the packet before. */
    private void simplePacket(int size) throws IOException {
        List<String> added = edit.ofFrame(++frames);
        if (added.isEmpty()) {
            input.transfer(size, out, frames);
            return;
        }
        var header = littleEndian ? Headers.PCAPNG_SIMPLE_PACKET_LE : Headers.PCAPNG_SIMPLE_PACKET_BE;
        long length = header.parse(input.at(HEAD)).lenWire();
        byte[] data = input.copy(HEAD + header.size(), size - HEAD - header.size() - TAIL);
        int captured = (int) Math.min(length, data.length);
        ByteBuffer body = buffer(PACKET + PcapngOptions.padded(captured))
                .putInt(0)
                .putInt((int) timeHigh)
                .putInt((int) timeLow)
                .putInt(captured)
                .putInt((int) length)
                .put(data, 0, captured);
        rewrite(PcapngReader.ENHANCED_PACKET, body.array(), size - TAIL, size, added);
    }

    /** Writes the block in the window with this body and its edited options, and moves past it. */
    private void rewrite(int type, byte[] body, int optionsAt, int size, List<String> added) throws IOException {
        byte[] kept = new PcapngOptions(input, littleEndian, optionsAt, size - TAIL)
                .without(type != PcapngReader.SECTION && edit.clears(frames) ? comment -> true : edit::removes);
        List<byte[]> texts = added.stream().map(text -> text.getBytes(UTF_8)).toList();
        int wanted = texts.stream()
                .mapToInt(text -> PcapngOptions.HEAD + PcapngOptions.padded(text.length))
                .sum();
        ByteBuffer block = buffer(HEAD + body.length + kept.length + wanted + PcapngOptions.HEAD + TAIL);
        block.putInt(type).putInt(0).put(body).put(kept);
        int start = HEAD + body.length;
        for (byte[] text : texts) {
            int padded = PcapngOptions.padded(text.length);
            if (text.length <= 0xffff && block.position() - start + padded < CaptureInput.MAX_OPTIONS) {
                block.putShort((short) PcapngOptions.COMMENT).putShort((short) text.length);
                block.put(text).put(new byte[padded - text.length]);
            }
        }
        if (block.position() > start) {
            block.putInt(0); // The end of the options.
        }
        int length = block.position() + TAIL;
        out.write(block.putInt(length).putInt(Integer.BYTES, length).array(), 0, length);
        input.advance(size);
    }

    private ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(littleEndian ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    }
}
