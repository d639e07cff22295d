package org.rdmascope.model.rule;

import java.util.Optional;
import java.util.stream.Stream;
import org.rdmascope.model.Severity;
import org.rdmascope.text.Words;

/** A rule of a protocol that an observer can check. Its name is the value of a finding's key {@code rule}. */
public enum Breach {
    BTH_VERSION(Effect.PASSES, "The BTH's version is 0", "Linux rxe_recv.c", "infiniband.bth.tver"),
    OPCODE_UNDEFINED(
            Effect.PASSES,
            "The opcode exists in its service, vendors' opcodes aside",
            "Linux rxe_opcode.c",
            "infiniband.bth.opcode"),
    OPCODE_TRANSPORT(
            Effect.PASSES, "A queue pair keeps to one of RC, UC and UD", "Linux rxe_recv.c", "infiniband.bth.opcode"),
    PKEY_MISMATCH(
            Effect.PASSES,
            "The low 15 bits of the P_Key are those of the connect request",
            "Linux rxe_recv.c",
            "infiniband.bth.p_key"),
    GSI_QKEY(Effect.PASSES, "A datagram for QP 1 has its fixed Q_Key", "Linux rxe_recv.c", "infiniband.deth.q_key"),
    PAYLOAD_OVER_MTU(
            Effect.PASSES,
            "No payload exceeds the path MTU",
            "IBTA C9-92, as Linux rxe_resp.c cites it",
            "infiniband.payload"),
    PAYLOAD_UNDER_MTU(
            Effect.PASSES,
            "A First and a Middle fill the path MTU",
            "IBTA C9-92, as Linux rxe_resp.c cites it",
            "infiniband.payload"),
    LAST_EMPTY(
            Effect.PASSES,
            "A Last carries at least one byte",
            "IBTA C9-92, as Linux rxe_resp.c cites it",
            "infiniband.bth.opcode"),
    PADDING(
            Effect.PASSES,
            "The payload and its pad are a multiple of 4 bytes",
            "Linux rxe_resp.c",
            "infiniband.bth.padcnt"),
    UNEXPECTED_PAYLOAD(
            Effect.PASSES,
            "A READ request, an atomic and an acknowledgment have no payload",
            "Linux rxe_opcode.c",
            "infiniband.payload"),
    MISSING_FIRST(
            Effect.PASSES,
            "No Middle or Last follows the end of a message",
            "Linux rxe_resp.c",
            "infiniband.bth.opcode"),
    MISSING_LAST(
            Effect.PASSES,
            "A First or a Middle is followed by a Middle or a Last of the same operation",
            "Linux rxe_resp.c",
            "infiniband.bth.opcode"),
    WRITE_LENGTH(
            Effect.CORRUPTS,
            "The payloads of a WRITE add up to its DMA length",
            "Linux rxe_resp.c",
            "infiniband.reth.dmalen"),
    LENGTH_LIMIT(
            Effect.PASSES,
            "A DMA length is at most 2^31 bytes",
            "IBTA C9-94, as Linux rxe_resp.c cites it",
            "infiniband.reth.dmalen"),
    ATOMIC_ALIGNMENT(
            Effect.PASSES,
            "The address of an atomic is aligned to a multiple of 8",
            "Linux rxe_resp.c; RFC 7306 section 5.1",
            ""),
    READ_PSN_OVERLAP(
            Effect.CORRUPTS, "No other request uses the PSNs of a READ", "Linux rxe_resp.c", "infiniband.bth.psn"),
    RESEND_DIFFERS(
            Effect.PASSES,
            "A Send, a WRITE or an atomic that is sent again keeps its opcode, its extension headers and its length",
            "IBTA C9-105, as Linux rxe_resp.c cites it",
            "infiniband.bth.psn"),
    READ_RETRY_RANGE(
            Effect.PASSES,
            "A READ that is asked for again keeps its key, and stays within its first range",
            "Linux rxe_resp.c",
            "infiniband.reth.va"),
    RETRY_COUNT(
            Effect.PASSES,
            "A sender that gets no answer resends no more often than the connect request allows",
            "Linux rxe_comp.c",
            "infiniband.bth.psn"),
    RNR_RETRY_COUNT(
            Effect.PASSES,
            "A sender that draws RNR NAKs resends no more often than its peer allowed",
            "Linux rxe_comp.c",
            "infiniband.bth.psn"),
    RNR_WAIT(
            Effect.PASSES,
            "A packet that drew an RNR NAK is not sent again before the NAK's timer ends",
            "Linux rxe_comp.c",
            "infiniband.bth.psn"),
    AETH_SYNDROME(
            Effect.PASSES,
            "The syndrome is not reserved, and is an ACK on the response to a READ or an atomic",
            "Linux rxe_comp.c",
            "infiniband.aeth.syndrome.opcode"),
    RESPONSE_KIND(
            Effect.PASSES,
            "READ responses answer only READs, and Atomic ACKs only atomics",
            "Linux rxe_comp.c",
            "infiniband.bth.opcode"),
    READ_RESPONSE_ORDER(
            Effect.PASSES,
            "The response to a READ begins with a First or an Only, and ends with a Last or an Only",
            "Linux rxe_comp.c",
            "infiniband.bth.opcode"),
    READ_RESPONSE_LENGTH(
            Effect.CORRUPTS, "The responses to a READ add up to its length", "Linux rxe_comp.c", "infiniband.payload"),
    ACK_UNSENT_PSN(
            Effect.PASSES,
            "No acknowledgment is past the last PSN that was sent",
            "Linux rxe_comp.c",
            "infiniband.bth.psn"),
    NAK_ACKED_PSN(
            Effect.PASSES,
            "No sequence NAK names a PSN that was acknowledged",
            "Linux rxe_resp.c",
            "infiniband.bth.psn"),
    MSN_BACKWARDS(Effect.PASSES, "The MSN does not fall as the PSN rises", "Linux rxe_resp.c", "infiniband.aeth.msn"),
    MSN_AHEAD(
            Effect.PASSES,
            "The MSN is at most the number of messages since the set-up",
            "IBTA C9-148, as Linux rxe_resp.c cites it",
            "infiniband.aeth.msn"),
    ATOMIC_REPLAY(
            Effect.CORRUPTS,
            "An atomic that is sent again gets its first answer again",
            "Linux rxe_resp.c",
            "infiniband.atomicacketh.origremdt"),
    IWARP_VERSION(
            Effect.PASSES,
            "The DDP version is 1, and the RDMAP version 0 or 1",
            "RFC 5041 section 4.1; RFC 5040 section 4.1",
            "iwarp_ddp.dv"),
    RDMAP_OPCODE(
            Effect.PASSES,
            "The opcode is assigned, and tagged or untagged as it requires",
            "RFC 5040 section 4.1; RFC 7306",
            "iwarp_rdma.opcode"),
    DDP_RESERVED(
            Effect.HARMLESS,
            "Reserved control bits and an unused Invalidate STag are 0",
            "RFC 5041 section 4.1; RFC 5040 section 4.1",
            "iwarp_ddp.rsvd"),
    DDP_QUEUE(
            Effect.PASSES, "An untagged message uses the queue of its opcode", "RFC 5040 section 4.1", "iwarp_ddp.qn"),
    DDP_MSN(Effect.PASSES, "Each message takes the next MSN of its queue", "RFC 5041 section 4.3", "iwarp_ddp.msn"),
    DDP_OFFSET(
            Effect.CORRUPTS,
            "The untagged segments of a message follow each other from offset 0",
            "RFC 5041 section 5.2",
            "iwarp_ddp.mo"),
    DDP_LAST(
            Effect.PASSES,
            "A message has its last segment before the next one begins",
            "Linux siw_qp_rx.c",
            "iwarp_ddp.msn"),
    DDP_TAGGED_RUN(
            Effect.CORRUPTS,
            "The segments of a WRITE have one STag, and follow each other in one range",
            "RFC 5041 sections 4.2 and 5.2",
            "iwarp_ddp.tagged_offset"),
    RDMAP_LENGTH(Effect.PASSES, "A Read Request is its header alone", "RFC 5040 section 4.2", "iwarp_mpa.ulpdulength"),
    READ_SINK(
            Effect.PASSES,
            "A Read Response begins at the sink STag and offset of the oldest open request",
            "RFC 5040 section 4.4",
            "iwarp_ddp.stag"),
    READ_SIZE(
            Effect.CORRUPTS,
            "A Read Response has the size that its request asked for",
            "RFC 5040 section 5.2.2",
            "iwarp_mpa.ulpdulength"),
    READ_UNASKED(Effect.PASSES, "A Read Response has a request", "Linux siw_qp_rx.c", "iwarp_rdma.opcode"),
    AFTER_TERMINATE(
            Effect.PASSES, "The sender of a Terminate sends nothing more", "RFC 5040 section 5.4", "iwarp_rdma.opcode"),
    MPA_START_UP(
            Effect.PASSES,
            "The MPA request and reply agree as their revision requires",
            "RFC 5044 section 7.1; RFC 6581",
            "");

    /** What comes of a breach that the peer lets pass. One that it refuses is always an error. */
    public enum Effect {
        HARMLESS(Severity.INFO),
        PASSES(Severity.WARNING),
        CORRUPTS(Severity.ERROR);

        public final Severity severity;

        Effect(Severity severity) {
            this.severity = severity;
        }
    }

    public final Effect effect;
    public final String statement;
    public final String source;

    /** The name of the field that is wrong; empty if no one field is. */
    public final String field;

    Breach(Effect effect, String statement, String source, String field) {
        this.effect = effect;
        this.statement = statement;
        this.source = source;
        this.field = field;
    }

    public String id() {
        return Words.of(this);
    }

    public static Optional<Breach> named(String id) {
        return Stream.of(values()).filter(breach -> breach.id().equals(id)).findFirst();
    }
}
