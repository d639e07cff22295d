package org.rdmascope.packet.fields;

import java.util.Arrays;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.Frame;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** A frame with its dissection and its place in time: what fields, filters, columns and trees are read from. */
public final class DissectedFrame {
    private static final long NEVER = Long.MIN_VALUE;

    private final Layers layers = new Layers();
    private Frame frame = new Frame();
    private Dissection dissection = new Dissection(false);
    private boolean layersKnown;
    private long time = NEVER;
    private long firstTime;
    private long previousTime;
    private long displayedTime = NEVER;

    /** Moves on to the next frame of a capture that is read in order. */
    public DissectedFrame advance(Frame next, Dissection itsDissection) {
        return time == NEVER
                ? set(next, itsDissection, next.time, next.time)
                : set(next, itsDissection, firstTime, time);
    }

    /** Points at any frame, given the times of the capture's first frame and of the one before. */
    public DissectedFrame set(Frame any, Dissection itsDissection, long first, long previous) {
        frame = any;
        dissection = itsDissection;
        time = any.time;
        firstTime = first;
        previousTime = previous;
        layersKnown = false;
        return this;
    }

    /** Sets the time that {@code frame.time_delta_displayed} counts from, for this frame and those after it. */
    public void setDisplayedTime(long nanos) {
        displayedTime = nanos;
    }

    public Frame frame() {
        return frame;
    }

    public Dissection dissection() {
        return dissection;
    }

    public long sinceFirst() {
        return time - firstTime;
    }

    public long sincePrevious() {
        return time - previousTime;
    }

    /** Whether the field's value depends on which of the frames before passed a filter. */
    public static boolean dependsOnDisplay(Field field) {
        return field.id() == Fields.FRAME_TIME_DELTA_DISPLAYED.id();
    }

    public long sinceDisplayed() {
        return displayedTime == NEVER ? 0 : time - displayedTime;
    }

    /** {@code frame.len}: the length on the wire. */
    public int length() {
        return frame.length - frame.pseudoHeader;
    }

    public Layers layers() {
        if (!layersKnown) {
            layers.find(dissection);
            layersKnown = true;
        }
        return layers;
    }

    /** The array that holds a source: 0 is the frame, and n the n-th reassembled message. */
    public byte[] array(int source) {
        return source <= 0
                ? frame.bytes
                : dissection.reassembled().get(source - 1).bytes();
    }

    /** The index in {@link #array} of the source's first byte. */
    public int start(int source) {
        return source <= 0 ? frame.offset : 0;
    }

    public int size(int source) {
        return source <= 0 ? frame.captured : array(source).length;
    }

    /** A copy of a source's bytes. */
    public byte[] bytes(int source) {
        return Arrays.copyOfRange(array(source), start(source), start(source) + size(source));
    }

    /** The index in {@link #array} of the item's first byte. */
    int at(int item) {
        return start(dissection.source(item)) + dissection.offset(item);
    }

    byte[] arrayOf(int item) {
        return array(dissection.source(item));
    }
}
