package org.rdmascope.api;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.text.Words;

/** The capture as a whole: its size, and what could be checked in it. What it lacks is among the findings. */
public final class Summary implements Serializable {
    private static final long serialVersionUID = 1;

    /**
     * One area of rules.
     *
     * @param checked the connections that held what its rules need
     * @param unchecked the others, counted by the reason
     */
    public record Checked(String area, long checked, Map<String, Long> unchecked) implements Serializable {}

    private final CaptureResult capture;

    Summary(CaptureResult capture) {
        this.capture = capture;
    }

    public long frames() {
        return capture.frames();
    }

    public long rdmaFrames() {
        return capture.rdmaFrames();
    }

    public long bytes() {
        return capture.bytes();
    }

    public long connections() {
        return capture.connections();
    }

    public long durationNanos() {
        return capture.lastTime() - capture.firstTime();
    }

    /** As the capturing program counted them; empty if it does not say. */
    public OptionalLong drops() {
        return capture.drops() == null ? OptionalLong.empty() : OptionalLong.of(capture.drops());
    }

    public List<Checked> coverage() {
        return capture.coverage().checks().entrySet().stream()
                .map(area -> new Checked(
                        Words.of(area.getKey()),
                        area.getValue().checked(),
                        area.getValue().unchecked()))
                .toList();
    }

    /** The two captures together. */
    public Summary plus(Summary other) {
        return new Summary(capture.plus(other.capture));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Summary that && capture.equals(that.capture);
    }

    @Override
    public int hashCode() {
        return capture.hashCode();
    }

    @Override
    public String toString() {
        return Words.count(frames(), "frame") + ", " + Words.count(connections(), "connection");
    }
}
