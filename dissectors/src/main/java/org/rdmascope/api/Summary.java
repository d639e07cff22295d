package org.rdmascope.api;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.text.Words;

/** The capture as a whole: its size, what it lacks, and what could be checked in it. */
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
}
