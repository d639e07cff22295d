package org.rdmascope.model.rule;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.rdmascope.model.Severity;
import org.rdmascope.text.Words;

/** A rule of a protocol that an observer can check. Its name is the value of a finding's key {@code rule}. */
public enum Breach {
    BTH_VERSION(Effect.CHECKED, "The BTH's version is 0", "Linux rxe_recv.c", "infiniband.bth.tver"),
    OPCODE_UNDEFINED(
            Effect.CHECKED,
            "The opcode exists in its service, vendors' opcodes aside",
            "Linux rxe_opcode.c",
            "infiniband.bth.opcode"),
    OPCODE_TRANSPORT(
            Effect.CHECKED, "A queue pair keeps to one of RC, UC and UD", "Linux rxe_recv.c", "infiniband.bth.opcode"),
    PKEY_MISMATCH(
            Effect.CHECKED,
            "The low 15 bits of the P_Key are those of the connect request",
            "Linux rxe_recv.c",
            "infiniband.bth.p_key"),
    GSI_QKEY(Effect.CHECKED, "A datagram for QP 1 has its fixed Q_Key", "Linux rxe_recv.c", "infiniband.deth.q_key"),
    PAYLOAD_OVER_MTU(
            Effect.CHECKED, "No payload exceeds the path MTU", "IBTA C9-92, as Linux rxe_resp.c cites it", "data.data"),
    PAYLOAD_UNDER_MTU(
            Effect.CHECKED,
            "A First and a Middle fill the path MTU",
            "IBTA C9-92, as Linux rxe_resp.c cites it",
            "data.data"),
    LAST_EMPTY(
            Effect.CHECKED,
            "A Last carries at least one byte",
            "IBTA C9-92, as Linux rxe_resp.c cites it",
            "infiniband.bth.opcode"),
    PADDING(
            Effect.CHECKED,
            "The payload and its pad are a multiple of 4 bytes",
            "Linux rxe_resp.c",
            "infiniband.bth.padcnt"),
    UNEXPECTED_PAYLOAD(
            Effect.UNCHECKED,
            "A READ request, an atomic and an acknowledgment have no payload",
            "Linux rxe_opcode.c",
            "data.data"),
    MISSING_FIRST(
            Effect.CHECKED,
            "No Middle or Last follows the end of a message",
            "Linux rxe_resp.c",
            "infiniband.bth.opcode"),
    MISSING_LAST(
            Effect.CHECKED,
            "A First or a Middle is followed by a Middle or a Last of the same operation",
            "Linux rxe_resp.c",
            "infiniband.bth.opcode"),
    WRITE_LENGTH(
            Effect.CORRUPTS,
            "The payloads of a WRITE add up to its DMA length",
            "Linux rxe_resp.c",
            "infiniband.reth.dmalen"),
    LENGTH_LIMIT(
            Effect.CHECKED,
            "A DMA length is at most 2^31 bytes",
            "IBTA C9-94, as Linux rxe_resp.c cites it",
            "infiniband.reth.dmalen"),
    ATOMIC_ALIGNMENT(
            Effect.CHECKED,
            "The address of an atomic is aligned to a multiple of 8",
            "Linux rxe_resp.c; RFC 7306 section 5.1",
            "infiniband.reth.va"),
    READ_PSN_OVERLAP(
            Effect.CORRUPTS, "No other request uses the PSNs of a READ", "Linux rxe_resp.c", "infiniband.bth.psn"),
    RESEND_DIFFERS(
            Effect.UNCHECKED,
            "A Send, a WRITE or an atomic that is sent again keeps its opcode, its extension headers and its length",
            "IBTA C9-105, as Linux rxe_resp.c cites it",
            "infiniband.bth.psn"),
    READ_RETRY_RANGE(
            Effect.CHECKED,
            "A READ that is asked for again keeps its key, and stays within its first range",
            "Linux rxe_resp.c",
            "infiniband.reth.va"),
    RETRY_COUNT(
            Effect.UNCHECKED,
            "A sender that gets no answer resends no more often than the connect request allows",
            "Linux rxe_comp.c",
            "infiniband.bth.psn"),
    RNR_RETRY_COUNT(
            Effect.UNCHECKED,
            "A sender that draws RNR NAKs resends no more often than its peer allowed",
            "Linux rxe_comp.c",
            "infiniband.bth.psn"),
    RNR_WAIT(
            Effect.UNCHECKED,
            "A packet that drew an RNR NAK is not sent again before the NAK's timer ends",
            "Linux rxe_comp.c",
            "infiniband.bth.psn"),
    AETH_SYNDROME(
            Effect.CHECKED,
            "The syndrome is not reserved, and is an ACK on the response to a READ or an atomic",
            "Linux rxe_comp.c",
            "infiniband.aeth.syndrome.opcode"),
    RESPONSE_KIND(
            Effect.CHECKED,
            "READ responses answer only READs, and Atomic ACKs only atomics",
            "Linux rxe_comp.c",
            "infiniband.bth.opcode"),
    READ_RESPONSE_ORDER(
            Effect.CHECKED,
            "The response to a READ begins with a First or an Only, and ends with a Last or an Only",
            "Linux rxe_comp.c",
            "infiniband.bth.opcode"),
    READ_RESPONSE_LENGTH(
            Effect.CORRUPTS, "The responses to a READ add up to its length", "Linux rxe_comp.c", "data.data"),
    ACK_UNSENT_PSN(
            Effect.UNCHECKED,
            "No acknowledgment is past the last PSN that was sent",
            "Linux rxe_comp.c",
            "infiniband.bth.psn"),
    NAK_ACKED_PSN(
            Effect.UNCHECKED,
            "No sequence NAK names a PSN that was acknowledged",
            "Linux rxe_resp.c",
            "infiniband.bth.psn"),
    MSN_BACKWARDS(
            Effect.UNCHECKED, "The MSN does not fall as the PSN rises", "Linux rxe_resp.c", "infiniband.aeth.msn"),
    MSN_AHEAD(
            Effect.UNCHECKED,
            "The MSN is at most the number of messages since the set-up",
            "IBTA C9-148, as Linux rxe_resp.c cites it",
            "infiniband.aeth.msn"),
    ATOMIC_REPLAY(
            Effect.CORRUPTS,
            "An atomic that is sent again gets its first answer again",
            "Linux rxe_resp.c",
            "infiniband.atomicacketh.origremdt"),
    IWARP_VERSION(
            Effect.CHECKED,
            "The DDP version is 1, and the RDMAP version 0 or 1",
            "RFC 5041 section 4.1; RFC 5040 section 4.1",
            "iwarp_ddp.dv"),
    RDMAP_OPCODE(
            Effect.CHECKED,
            "The opcode is assigned, and tagged or untagged as it requires",
            "RFC 5040 section 4.1; RFC 7306",
            "iwarp_rdma.opcode"),
    DDP_RESERVED(
            Effect.HARMLESS,
            "Reserved control bits and an unused Invalidate STag are 0",
            "RFC 5041 section 4.1; RFC 5040 section 4.1",
            "iwarp_ddp.rsvd"),
    DDP_QUEUE(
            Effect.CHECKED, "An untagged message uses the queue of its opcode", "RFC 5040 section 4.1", "iwarp_ddp.qn"),
    DDP_MSN(Effect.CHECKED, "Each message takes the next MSN of its queue", "RFC 5041 section 4.3", "iwarp_ddp.msn"),
    DDP_OFFSET(
            Effect.CORRUPTS,
            "The untagged segments of a message follow each other from offset 0",
            "RFC 5041 section 5.2",
            "iwarp_ddp.mo"),
    DDP_LAST(
            Effect.CHECKED,
            "A message has its last segment before the next one begins",
            "Linux siw_qp_rx.c",
            "iwarp_ddp.msn"),
    DDP_TAGGED_RUN(
            Effect.CORRUPTS,
            "The segments of a WRITE have one STag, and follow each other in one range",
            "RFC 5041 sections 4.2 and 5.2",
            "iwarp_ddp.tagged_offset"),
    RDMAP_LENGTH(Effect.CHECKED, "A Read Request is its header alone", "RFC 5040 section 4.2", "iwarp_mpa.ulpdulength"),
    READ_SINK(
            Effect.CHECKED,
            "A Read Response begins at the sink STag and offset of the oldest open request",
            "RFC 5040 section 4.4",
            "iwarp_ddp.stag"),
    READ_SIZE(
            Effect.CORRUPTS,
            "A Read Response has the size that its request asked for",
            "RFC 5040 section 5.2.2",
            "iwarp_mpa.ulpdulength"),
    READ_UNASKED(Effect.CHECKED, "A Read Response has a request", "Linux siw_qp_rx.c", "iwarp_rdma.opcode"),
    AFTER_TERMINATE(
            Effect.UNCHECKED,
            "The sender of a Terminate sends nothing more",
            "RFC 5040 section 5.4",
            "iwarp_rdma.opcode"),
    MPA_START_UP(
            Effect.CHECKED,
            "The MPA request, its reply and the first message agree",
            "RFC 5044 section 7.1; RFC 6581",
            ""),
    DATA_COVERAGE(
            Effect.CORRUPTS,
            "The READs or WRITEs of a successful command do not cover one part of its buffer twice and another never",
            "our own rule",
            "infiniband.reth.va"),
    COMMAND_LENGTH(
            Effect.CHECKED,
            "A command offers room for all its data, and brings no more than it announces",
            "Linux iscsi_target.c and nvmet_check_transfer_len",
            ""),
    LENGTH_EXCEEDED(
            Effect.CHECKED,
            "No message exceeds a length that the set-up or the login fixed",
            "RFC 7145 section 6; RFC 8797; the negotiations of NVMe-oF, SMB Direct and SRP",
            ""),
    ISER_LENGTH(
            Effect.CHECKED,
            "The Send holds all that the iSCSI header announces",
            "RFC 7145 section 9.2",
            "iscsi.datasegmentlength"),
    ISER_OPCODE(Effect.CHECKED, "The iSER opcode is 1, 2 or 3", "RFC 7145 section 9.1", "iser.flags.opcode"),
    ISER_RESERVED(
            Effect.HARMLESS,
            "Reserved bits of the iSER header, and an STag without its flag, are 0",
            "RFC 7145 section 9.2",
            "iser.flags"),
    ISER_STAG_FLAG(Effect.CHECKED, "A command that reads data sets RSV", "RFC 7145 section 9.5.2", "iser.flags.rsv"),
    ISER_HELLO(
            Effect.CHECKED,
            "The ORD of the HelloReply is at most the IRD of the Hello, and an ORD of 0 against an IRD above 0 rejects",
            "RFC 7145 section 10.1.3.2",
            "iser.ord"),
    INVALIDATION_NOT_AGREED(
            Effect.CHECKED,
            "No Send with Invalidate follows private data that ruled it out",
            "Linux iser_initiator.c; RFC 8797 section 4.1",
            "infiniband.bth.opcode"),
    WRONG_KEY_INVALIDATED(
            Effect.CHECKED,
            "A completion invalidates only a key that its own command offered",
            "RFC 7145 section 7.3.2; RFC 8797 section 4.1",
            ""),
    DC_EARLY_DISCONNECT(
            Effect.UNCHECKED,
            "A DC initiator disconnects only when its data has been acknowledged",
            "our own rule, as DC has no public standard",
            "infiniband.bth.se"),
    DC_ACCESS_KEY(
            Effect.CHECKED, "A DC connect carries the access key of its target", "rdma-core, mlx5dv_create_qp(3)", "");

    /** What comes of a breach that the peer lets pass. One that it refuses is always an error. */
    public enum Effect {
        HARMLESS(Severity.INFO),
        /** Even a strict peer goes on, so a silence or a hang-up after it is no answer to it. */
        UNCHECKED(Severity.WARNING),
        /** A strict peer refuses it, drops it or hangs up. */
        CHECKED(Severity.WARNING),
        CORRUPTS(Severity.ERROR);

        public final Severity severity;

        Effect(Severity severity) {
            this.severity = severity;
        }
    }

    public final Effect effect;
    public final String statement;
    public final String source;

    /** The name of the field that is usually the wrong one; empty if no one field is. */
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

    /** What the capture must hold of a connection, beside the packets that break the rule. */
    public Set<Need> needs() {
        return switch (this) {
            case PKEY_MISMATCH,
                    PAYLOAD_OVER_MTU,
                    PAYLOAD_UNDER_MTU,
                    RETRY_COUNT,
                    RNR_RETRY_COUNT,
                    MSN_AHEAD,
                    MPA_START_UP,
                    INVALIDATION_NOT_AGREED -> Set.of(Need.SETUP);
            case DC_ACCESS_KEY -> Set.of(Need.DC_CONNECT);
            default -> Set.of();
        };
    }

    public static Optional<Breach> named(String id) {
        return Stream.of(values()).filter(breach -> breach.id().equals(id)).findFirst();
    }

    public String inWords() {
        return "Rule " + id() + ": " + statement + ". Source: " + source + ".";
    }
}
