package org.rdmascope.model.path;

import java.io.Serializable;
import org.rdmascope.model.Sentence;

/** Something that all the lost packets of a hop have in common, and that sets them apart from those that passed. */
public record LossPattern(Kind kind, long value) implements Serializable {
    public enum Kind {
        /** No packet passed at all. */
        EVERYTHING,
        /** No packet passed from this frame on. */
        EVERYTHING_FROM_FRAME,
        /** Each is larger than any that passed, and has at least this many bytes of payload. */
        LARGE_PAYLOAD,
        /** All are for this QP, and packets for others passed. */
        ONE_QP,
        /** The same, for a TCP port. */
        ONE_PORT,
        /** All have this DSCP, and packets with others passed. */
        ONE_DSCP,
        /** They came one after the other, within this many nanoseconds. */
        ONE_BURST
    }

    public Sentence sentence() {
        return switch (kind) {
            case EVERYTHING -> Sentence.of("nothing got through");
            case EVERYTHING_FROM_FRAME ->
                Sentence.of("nothing got through from its frame {first_lost} on")
                        .number(value);
            case LARGE_PAYLOAD ->
                Sentence.of(
                                "all have {smallest_lost} of payload or more, and only smaller packets got through, so the MTU there is too small")
                        .count(value, "byte");
            case ONE_QP ->
                Sentence.of("all are for QP {lost_qp}, while other QPs got through")
                        .qp(value);
            case ONE_PORT ->
                Sentence.of("all are for TCP port {lost_port}, while other ports got through")
                        .number(value);
            case ONE_DSCP ->
                Sentence.of("all have DSCP {lost_dscp}, while others got through")
                        .number(value);
            case ONE_BURST -> Sentence.of("they came in one burst of {burst}").nanos(value);
        };
    }
}
