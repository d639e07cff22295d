package org.rdmascope.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the drivers count on a port, under their several names: rxe's, mlx5's, mlx4's, bnxt_re's, irdma's, and those of
 * InfiniBand's standard port counters. Only rxe's have been held against real traffic.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
public enum PortEvent {
    PACKET_SENT(Kind.TRAFFIC, "packet", " sent", Sign.PACKET_OUT, true, "sent_pkts", "port_xmit_packets"),
    PACKET_RECEIVED(Kind.TRAFFIC, "packet", " received", Sign.PACKET_IN, true, "rcvd_pkts", "port_rcv_packets"),
    SEQUENCE_NAK_RECEIVED(
            Kind.FAULT,
            "sequence error",
            " reported by peers",
            Sign.SEQUENCE_NAK_IN,
            true,
            "rcvd_seq_err",
            "packet_seq_err",
            "sq_num_oos",
            "seq_err_naks_rcvd"),
    SEQUENCE_NAK_SENT(
            Kind.FAULT, "sequence error", " reported to peers", Sign.SEQUENCE_NAK_OUT, true, "out_of_seq_request"),
    OUT_OF_SEQUENCE(
            Kind.FAULT,
            "packet",
            " received out of sequence",
            Sign.SEQUENCE_NAK_OUT,
            false,
            "out_of_sequence",
            "rq_num_oos"),
    RNR_NAK_RECEIVED(
            Kind.FAULT,
            "RNR NAK",
            " received",
            Sign.RNR_NAK_IN,
            true,
            "rcvd_rnr_err",
            "rnr_nak_retry_err",
            "sq_num_rnr",
            "rnr_naks_rcvd"),
    RNR_NAK_SENT(Kind.FAULT, "RNR NAK", " sent", Sign.RNR_NAK_OUT, true, "send_rnr_err", "rq_num_rnr"),
    ACCESS_ERROR_RECEIVED(
            Kind.FAULT,
            "remote access error",
            " received",
            Sign.ACCESS_ERROR_IN,
            true,
            "req_remote_access_errors",
            "sq_num_rae"),
    ACCESS_ERROR_SENT(
            Kind.FAULT,
            "remote access error",
            " sent",
            Sign.ACCESS_ERROR_OUT,
            true,
            "resp_remote_access_errors",
            "rq_num_rae"),
    INVALID_REQUEST_RECEIVED(
            Kind.FAULT,
            "invalid request error",
            " received",
            Sign.INVALID_REQUEST_IN,
            true,
            "req_remote_invalid_request",
            "sq_num_rire"),
    RETRY(
            Kind.FAULT,
            "resend",
            "",
            Sign.RESENT_OUT,
            false,
            "completer_retry_err",
            "local_ack_timeout_err",
            "sq_num_to",
            "to_retransmits",
            "tcpRetransSegs"),
    DUPLICATE_REQUEST(
            Kind.FAULT, "duplicate request", " received", Sign.RESENT_IN, false, "duplicate_request", "rq_num_dup"),
    RETRIES_EXHAUSTED(
            Kind.FAULT,
            "request",
            " out of retries",
            Sign.RESENT_OUT,
            false,
            "retry_exceeded_err",
            "req_transport_retries_exceeded",
            "sq_num_tree",
            "max_retry_exceeded"),
    RNR_RETRIES_EXHAUSTED(
            Kind.FAULT,
            "request",
            " out of RNR retries",
            Sign.RNR_NAK_IN,
            false,
            "retry_rnr_exceeded_err",
            "req_rnr_retries_exceeded",
            "sq_num_rree"),
    CNP_SENT(Kind.CONGESTION, "CNP", " sent", Sign.CNP_OUT, true, "np_cnp_sent", "cnpSent"),
    CNP_HANDLED(Kind.CONGESTION, "CNP", " acted on", Sign.CNP_IN, true, "rp_cnp_handled", "cnpHandled"),
    MARK_RECEIVED(
            Kind.CONGESTION,
            "packet",
            " received with a congestion mark",
            Sign.MARK_IN,
            true,
            "np_ecn_marked_roce_packets"),
    LINK_DOWN(Kind.LINK, "link failure", "", null, false, "link_downed"),
    LINK_RECOVERY(Kind.LINK, "link retraining", "", null, false, "link_error_recovery"),
    SYMBOL_ERROR(Kind.LINK, "symbol error", "", null, false, "symbol_error"),
    BAD_PACKET(Kind.LINK, "damaged packet", " received", null, false, "port_rcv_errors"),
    BAD_ICRC(Kind.LINK, "packet", " received with a bad ICRC", null, false, "rx_icrc_encapsulated"),
    DISCARD(Kind.LINK, "packet", " discarded before sending", null, false, "port_xmit_discards");

    public enum Kind {
        TRAFFIC,
        CONGESTION,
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
        INVALID_REQUEST_IN("refusal"),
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
    private final List<String> counters;

    PortEvent(Kind kind, String noun, String qualifier, @Nullable Sign sign, boolean oneForOne, String... counters) {
        this.kind = kind;
        this.noun = noun;
        this.qualifier = qualifier;
        this.sign = sign;
        this.oneForOne = oneForOne;
        this.counters = List.of(counters);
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

    /** Its name among a port's counters; null if the driver has none for it. */
    public @Nullable String counterIn(Map<String, Long> values) {
        return counters.stream().filter(values::containsKey).findFirst().orElse(null);
    }
}
