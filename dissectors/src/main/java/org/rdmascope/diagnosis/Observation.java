package org.rdmascope.diagnosis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Moment;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.transport.event.Connection;

/**
 * When and where something abnormal was seen. It blames nobody, and it has to be {@linkplain Ledger#settle settled}.
 *
 * @param connection null if it is on none
 * @param hosts the pairs whose traffic it concerns
 */
public record Observation(
        TimeSpan span, List<Long> frames, @Nullable Integer connection, List<HostPair> hosts) {
    public static Observation during(TimeSpan span) {
        return new Observation(span, List.of(), null, List.of());
    }

    public static Observation during(long from, long to) {
        return during(TimeSpan.between(from, to));
    }

    public static Observation at(Moment moment) {
        return during(TimeSpan.at(moment.time())).frames(moment.frame());
    }

    public static Observation of(FrameCount frames) {
        return during(frames.span()).frames(frames.first(), frames.last());
    }

    public Observation on(Connection subject) {
        return on(subject.id).between(subject.active.address, subject.passive.address);
    }

    public Observation on(int connectionId) {
        return new Observation(span, frames, connectionId, hosts);
    }

    public Observation between(Address one, Address other) {
        return among(List.of(HostPair.of(one, other)));
    }

    public Observation among(List<HostPair> pairs) {
        return new Observation(span, frames, connection, pairs);
    }

    public Observation frames(List<Long> evidence) {
        return new Observation(span, evidence, connection, hosts);
    }

    /** Frame 0 stands for one that the capture lacks. */
    public Observation frames(long... evidence) {
        List<Long> known = new ArrayList<>(evidence.length);
        for (long frame : evidence) {
            if (frame > 0) {
                known.add(frame);
            }
        }
        return frames(known);
    }
}
