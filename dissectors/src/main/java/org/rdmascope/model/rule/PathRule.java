package org.rdmascope.model.rule;

/** Refusals, loss and stalls, and what causes them. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum PathRule implements Rule {
    REQUEST_REFUSED(Area.STALLS
            .rule(
                    "The responder refused a request",
                    "A fatal NAK or a Terminate, other than an access error, ended the connection.",
                    "For a Send, check that a receive of at least that size was posted. For a READ or atomic, check the responder's IRD and access flags. The responder's log has its own error.")
            .needs(Need.ANSWERS)
            .is(Symptom.REFUSAL)
            .explains(Symptom.STUCK_WORK, Symptom.HANG_UP, Symptom.SILENCE)),
    CONNECTION_RESET(Area.STALLS
            .rule(
                    "TCP was reset with operations unanswered",
                    "One side reset the TCP connection under iWARP and sent no Terminate, so the wire does not say why.",
                    "Read the log of the side that reset. Linux siw does this when more READs arrive than its IRD.")
            .is(Symptom.HANG_UP)
            .explains(Symptom.STUCK_WORK)),
    RECEIVER_NOT_READY(Area.STALLS
            .rule(
                    "The receiver had no receive posted",
                    "A Send, or a WRITE with immediate data, drew an RNR NAK, and the sender had to wait for the timer in it. Timer code 0, the default of the Linux CM, is the longest wait: 655 ms.",
                    "Post receives earlier or more of them, or use credits. A shorter min_rnr_timer makes each stall cheaper.")
            .needs(Need.ANSWERS)
            .explains(Symptom.STUCK_WORK)),
    PACKET_LOSS(Area.STALLS
            .rule(
                    "Packets were lost and sent again",
                    "The endpoints themselves showed the loss, by a sequence NAK, a repeated request or a TCP retransmission, so it is not a defect of the capture. Reordering on the path, or an answer slower than the time-out, can have the same effect.",
                    "Read the drop and pause counters of the switches and adapters on the path, and check that PFC or ECN covers this traffic's priority in both directions.")
            .needs(Need.ANSWERS)
            .is(Symptom.LOSS)),
    NEEDLESS_RETRANSMISSION(Area.STALLS
            .rule(
                    "TCP sent segments again that had arrived",
                    "The receiver reported the copies as duplicates (D-SACK), so no data was lost. Its acknowledgment was slow to come, or was lost.",
                    "Nothing, unless it is frequent: then look at the receiver's load, and for drops on the way back.")
            .needs(Need.ANSWERS)),
    NO_RESPONSE(Area.STALLS
            .rule(
                    "The peer stopped answering",
                    "The same packet was sent three times or more and nothing answered it. A lossy path would have let some attempt through.",
                    "Check whether the peer's QP still exists and is not in error, and whether the path drops packets of this size (MTU) or kind. A capture at the peer tells the two apart.")
            .is(Symptom.SILENCE)
            .explainsBetweenHosts(Symptom.STUCK_WORK, Symptom.HANG_UP, Symptom.NO_CONNECTION)),
    PACKET_REORDERING(Area.STALLS.rule(
            "Packets were seen out of order",
            "Some packets came after later ones, too soon to be retransmissions. The path or the capture reordered them.",
            "If packet-loss is reported too, look at multipath hashing and bonding.")),
    SEQUENCE_GAP(Area.STALLS.rule(
            "Packets are missing, for no visible reason",
            "Sequence numbers were skipped, and nothing shows whether the peer got them: the service is unreliable, or the answers are not in the capture.",
            "Compare with the receiver's counters, or capture both directions.")),
    BAD_CRC(Area.STALLS
            .rule(
                    "Packets have a bad CRC",
                    "The ICRC or MPA CRC does not match, and the peer was not seen to accept those packets. The sender computes it wrongly, or the path changes covered bytes.",
                    "Read the receiver's CRC error counters. NAT, a rewritten IP id or a faulty link will each do this.")
            .explainsBetweenHosts(Symptom.LOSS, Symptom.SILENCE, Symptom.NO_CONNECTION, Symptom.REFUSAL));

    private final Definition definition;

    PathRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
