package org.rdmascope.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.file.Captures;

/** A capture in memory: synthetic, or a real one to be edited. Edits return a new trace, numbered afresh. */
public final class Trace {
    public static final long MILLISECOND = 1_000_000;
    public static final long SECOND = 1_000_000_000;

    public static final int IP = 14;

    private final List<Frame> frames = new ArrayList<>();
    private final Consumer<Frame> sink;
    private long time = 1_700_000_000 * SECOND;
    private long step = 10_000;
    private long count;

    public Trace() {
        sink = frames::add;
    }

    /** Keeps nothing, for traffic too large to hold. */
    public Trace(Consumer<Frame> sink, long nanosBetweenFrames) {
        this.sink = sink;
        step = nanosBetweenFrames;
    }

    public static Trace of(Path capture) {
        Trace trace = new Trace();
        try (FrameSource source = Captures.open(capture)) {
            for (Frame frame = new Frame(); source.next(frame); ) {
                trace.add(frame);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return trace;
    }

    public static Trace sample(String name) {
        return of(Samples.named(name));
    }

    public void add(Frame frame) {
        Frame copy = frame.copy();
        copy.number = ++count;
        time = frame.time;
        sink.accept(copy);
    }

    /** Returns the frame's number. */
    public long add(int linkType, byte[] bytes) {
        Frame frame = new Frame();
        time += step;
        frame.number = ++count;
        frame.time = time;
        frame.linkType = linkType;
        frame.bytes = bytes;
        frame.captured = bytes.length;
        frame.length = bytes.length;
        sink.accept(frame);
        return count;
    }

    /** Sends an earlier frame again, now, as its sender would: with the next IPv4 id. */
    public long repeat(long number) {
        Frame original = frames.get((int) number - 1);
        int id = ByteBuffer.wrap(frames.get(frames.size() - 1).bytes).getChar(IP + 4) + 1;
        return add(original.linkType, resealed(original.bytes, bytes -> bytes.putChar(IP + 4, (char) id)));
    }

    /** Changes these frames of untagged IPv4, and leaves their ICRCs right. */
    public Trace edit(Consumer<ByteBuffer> change, long... numbers) {
        for (long number : numbers) {
            Frame frame = frames.get((int) number - 1);
            frame.bytes = resealed(frame.bytes, change);
        }
        return this;
    }

    private static byte[] resealed(byte[] frame, Consumer<ByteBuffer> change) {
        ByteBuffer bytes = ByteBuffer.wrap(frame.clone());
        change.accept(bytes);
        long sum = IntStream.range(0, 10)
                .filter(word -> word != 5)
                .map(word -> bytes.getChar(IP + 2 * word))
                .sum();
        bytes.putChar(IP + 10, (char) (0xffff - sum % 0xffff));
        if (frame[IP + 9] == 17) {
            bytes.order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(frame.length - 4, (int) RoceDialogue.icrc(Arrays.copyOf(bytes.array(), frame.length - 4)));
        }
        return bytes.array();
    }

    public void pause(long nanos) {
        time += nanos;
    }

    /** The number of the last frame. */
    public long last() {
        return count;
    }

    public long lastTime() {
        return frames.get(frames.size() - 1).time;
    }

    /** Each of the others goes before the first frame that is later; neither list changes its own order. */
    public Trace mergedWith(List<Frame> others) {
        Trace merged = new Trace();
        Deque<Frame> rest = new ArrayDeque<>(others);
        for (Frame frame : frames) {
            while (!rest.isEmpty() && rest.element().time < frame.time) {
                merged.add(rest.remove());
            }
            merged.add(frame);
        }
        rest.forEach(merged::add);
        return merged;
    }

    public List<Frame> frames() {
        return frames;
    }

    public Trace keeping(LongPredicate number) {
        Trace edited = new Trace();
        frames.stream().filter(frame -> number.test(frame.number)).forEach(edited::add);
        return edited;
    }

    public Trace without(long... numbers) {
        return keeping(number -> LongStream.of(numbers).noneMatch(removed -> removed == number));
    }

    /** Each chosen frame is followed by a copy, as a mirror of both ingress and egress makes. */
    public Trace duplicating(LongPredicate number) {
        Trace edited = new Trace();
        for (Frame frame : frames) {
            edited.add(frame);
            if (number.test(frame.number)) {
                edited.add(frame);
            }
        }
        return edited;
    }

    public Trace snapped(int length) {
        Trace edited = keeping(number -> true);
        edited.frames.forEach(frame -> frame.captured = Math.min(frame.captured, length));
        return edited;
    }

    /** Exchanges a frame with the next one, leaving the times in order. */
    public Trace swapping(long number) {
        Trace edited = new Trace();
        for (Frame frame : frames) {
            long shift = frame.number == number ? 1 : frame.number == number + 1 ? -1 : 0;
            Frame moved = frames.get((int) (frame.number + shift - 1)).copy();
            moved.time = frame.time;
            edited.add(moved);
        }
        return edited;
    }

    /** As a pcap file with nanosecond times. */
    public byte[] pcap() {
        Bytes file = new Bytes().add(pcapHeader(frames.isEmpty() ? LinkType.ETHERNET : frames.get(0).linkType));
        frames.forEach(frame -> file.add(pcapRecord(frame)));
        return file.toArray();
    }

    public static byte[] pcapHeader(int linkType) {
        return new Bytes()
                .littleEndian(0xa1b23c4dL, 4)
                .littleEndian(2, 2)
                .littleEndian(4, 2)
                .zeros(8)
                .littleEndian(262_144, 4)
                .littleEndian(linkType, 4)
                .toArray();
    }

    public static byte[] pcapRecord(Frame frame) {
        return new Bytes()
                .littleEndian(frame.time / SECOND, 4)
                .littleEndian(frame.time % SECOND, 4)
                .littleEndian(frame.captured, 4)
                .littleEndian(frame.length, 4)
                .add(Arrays.copyOfRange(frame.bytes, frame.offset, frame.offset + frame.captured))
                .toArray();
    }

    public Outcome analyse() {
        return analyse(Options.DEFAULT);
    }

    public Outcome analyse(Options options) {
        Outcome outcome = new Outcome();
        Engine engine = outcome.engine(options, null);
        frames.forEach(engine::accept);
        engine.finish(OptionalLong.empty());
        return outcome;
    }
}
