package org.rdmascope.model;

import org.jspecify.annotations.Nullable;

/** What the drivers count on a port. {@link CounterNames} has their names for it. */
public enum PortEvent {
    PACKET_SENT(Kind.TRAFFIC, "packet", " sent", Sign.PACKET_OUT, true),
    PACKET_RECEIVED(Kind.TRAFFIC, "packet", " received", Sign.PACKET_IN, true),
    SEQUENCE_NAK_RECEIVED(Kind.FAULT, "sequence error", " reported by peers", Sign.SEQUENCE_NAK_IN, true),
    SEQUENCE_NAK_SENT(Kind.FAULT, "sequence error", " reported to peers", Sign.SEQUENCE_NAK_OUT, true),
    OUT_OF_SEQUENCE(Kind.FAULT, "packet", " received out of sequence", Sign.SEQUENCE_NAK_OUT, false),
    RESPONSE_MISSED(Kind.FAULT, "gap", " in the responses to READs or atomics", Sign.RESENT_OUT, false),
    RNR_NAK_RECEIVED(Kind.FAULT, "RNR NAK", " received", Sign.RNR_NAK_IN, true),
    RNR_NAK_SENT(Kind.FAULT, "RNR NAK", " sent", Sign.RNR_NAK_OUT, true),
    NO_RECEIVE(Kind.FAULT, "packet", " dropped for lack of a posted receive", Sign.RNR_NAK_OUT, false),
    ACCESS_ERROR_RECEIVED(Kind.FAULT, "remote access error", " received", Sign.ACCESS_ERROR_IN, true),
    ACCESS_ERROR_SENT(Kind.FAULT, "remote access error", " sent", Sign.ACCESS_ERROR_OUT, true),
    INVALID_REQUEST_RECEIVED(Kind.FAULT, "invalid request error", " received", Sign.OTHER_REFUSAL_IN, true),
    REMOTE_FAILURE_RECEIVED(Kind.FAULT, "remote operation error", " received", Sign.OTHER_REFUSAL_IN, true),
    BAD_LENGTH(Kind.FAULT, "request", " refused for a wrong length", Sign.OTHER_REFUSAL_OUT, false),
    TOO_MANY_READS(Kind.FAULT, "request", " beyond the depth for READs and atomics", Sign.OTHER_REFUSAL_OUT, false),
    BAD_REQUEST(Kind.FAULT, "invalid request", " received", Sign.OTHER_REFUSAL_OUT, false),
    RETRY(Kind.FAULT, "resend", "", Sign.RESENT_OUT, false),
    ADAPTIVE_RETRY(Kind.FAULT, "adaptive resend", "", Sign.RESENT_OUT, false),
    TIME_OUT(Kind.FAULT, "time-out", " in waiting for an acknowledgment", Sign.RESENT_OUT, false),
    DUPLICATE_REQUEST(Kind.FAULT, "duplicate request", " received", Sign.RESENT_IN, false),
    RETRIES_EXHAUSTED(Kind.FAULT, "request", " out of retries", Sign.RESENT_OUT, false),
    RNR_RETRIES_EXHAUSTED(Kind.FAULT, "request", " out of RNR retries", Sign.RNR_NAK_IN, false),
    BAD_PEER(Kind.FAULT, "unresponsive or impaired connection", ""),
    BAD_HEADER(Kind.FAULT, "packet", " received with an unusable header"),
    FAILED_REQUEST(Kind.FAULT, "work request", " that failed"),
    ADAPTER_ERROR(Kind.FAULT, "error", " inside the adapter"),
    DROP_ON_RECEIPT(Kind.FAULT, "packet", " dropped on receipt"),
    DROP_ON_SENDING(Kind.FAULT, "packet", " dropped instead of sent"),
    DROP_BY_RATE_LIMIT(Kind.FAULT, "packet", " dropped by a rate limit"),
    WRONG_PARTITION(Kind.FAULT, "packet", " dropped by a partition or other constraint"),
    ERROR_COMPLETION(Kind.AMBIGUOUS, "completion", " with an error status"),
    FLUSHED(Kind.AMBIGUOUS, "work request", " flushed, as at a disconnect"),
    RECOVERED(Kind.AMBIGUOUS, "error", " that the adapter recovered from"),
    UNROUTED(Kind.AMBIGUOUS, "multicast or management packet", " dropped"),
    CNP_SENT(Kind.CONGESTION, "CNP", " sent", Sign.CNP_OUT, true),
    CNP_HANDLED(Kind.CONGESTION, "CNP", " acted on", Sign.CNP_IN, true),
    CNP_RECEIVED(Kind.CONGESTION, "CNP", " received", Sign.CNP_IN, true),
    CNP_IGNORED(Kind.CONGESTION, "CNP", " ignored", Sign.CNP_IN, true),
    MARK_RECEIVED(Kind.CONGESTION, "packet", " received with a congestion mark", Sign.MARK_IN, true),
    SLOW_RESTART(Kind.CONGESTION, "slow restart event", ""),
    CREDIT_WAIT(Kind.CONGESTION, "tick", " spent waiting to send"),
    DEPTH_REACHED(Kind.CONGESTION, "time", " that the depth for READs was reached"),
    LINK_DOWN(Kind.LINK, "link failure", ""),
    LINK_RECOVERY(Kind.LINK, "link retraining", ""),
    LINK_INTEGRITY(Kind.LINK, "link integrity error", ""),
    BUFFER_OVERRUN(Kind.LINK, "buffer overrun", ""),
    SYMBOL_ERROR(Kind.LINK, "symbol error", ""),
    BAD_PACKET(Kind.LINK, "damaged packet", " received"),
    BAD_ICRC(Kind.LINK, "packet", " received with a bad ICRC"),
    DISCARD(Kind.LINK, "packet", " discarded before sending");

    public enum Kind {
        TRAFFIC,
        CONGESTION,
        /** An error counter that healthy traffic raises too. */
        AMBIGUOUS,
        FAULT,
        /** A fault below the packets that a capture holds. */
        LINK
    }

    /** What a capture shows of one address: IN is towards it, and OUT from it. */
    public enum Sign {
        PACKET_IN("packet"),
        PACKET_OUT("packet"),
        SEQUENCE_NAK_IN("sequence NAK"),
        SEQUENCE_NAK_OUT("sequence NAK"),
        RNR_NAK_IN("RNR NAK"),
        RNR_NAK_OUT("RNR NAK"),
        ACCESS_ERROR_IN("refusal"),
        ACCESS_ERROR_OUT("refusal"),
        OTHER_REFUSAL_IN("refusal"),
        OTHER_REFUSAL_OUT("refusal"),
        RESENT_IN("resent packet"),
        RESENT_OUT("resent packet"),
        CNP_IN("CNP"),
        CNP_OUT("CNP"),
        MARK_IN("marked packet");

        private final String noun;

        Sign(String noun) {
            this.noun = noun;
        }

        public String noun() {
            return noun;
        }
    }

    private final Kind kind;
    private final String noun;
    private final String qualifier;
    private final @Nullable Sign sign;
    private final boolean oneForOne;

    PortEvent(Kind kind, String noun, String qualifier) {
        this(kind, noun, qualifier, null, false);
    }

    PortEvent(Kind kind, String noun, String qualifier, @Nullable Sign sign, boolean oneForOne) {
        this.kind = kind;
        this.noun = noun;
        this.qualifier = qualifier;
        this.sign = sign;
        this.oneForOne = oneForOne;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isFault() {
        return kind == Kind.FAULT || kind == Kind.LINK;
    }

    public String noun() {
        return noun;
    }

    /** What follows the noun, with its leading space. */
    public String qualifier() {
        return qualifier;
    }

    /** Null if it leaves no trace in a capture. */
    public @Nullable Sign sign() {
        return sign;
    }

    /** Whether each event is one packet on the wire. Otherwise its sign says only that there were some. */
    public boolean isOneForOne() {
        return oneForOne;
    }

    /** A datagram that finds no receive is dropped in silence. */
    public boolean alwaysLeavesItsSign() {
        return sign != null && this != NO_RECEIVE;
    }
}
