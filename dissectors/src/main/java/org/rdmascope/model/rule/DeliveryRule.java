package org.rdmascope.model.rule;

/** Refusals, loss and stalls, and what causes them. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum DeliveryRule implements Rule {
    REQUEST_REFUSED(Area.STALLS
            .rule(
                    "The responder refused a request",
                    "The responder answered a request with a fatal error, which ends the connection. The error is not about access to its memory.",
                    "Read the log of the side that refused, and compare the request with what its queue pair allows.")
            .needs(Need.ANSWERS)
            .is(Symptom.REFUSAL)
            .explains(Symptom.STUCK_WORK, Symptom.HANG_UP, Symptom.SILENCE)),
    CONNECTION_RESET(Area.STALLS
            .rule(
                    "TCP was reset with operations unanswered",
                    "The TCP connection under iWARP was reset with no Terminate before it, so the wire does not say why.",
                    "Read the log of the side that reset. Linux siw does this when more READs arrive than its IRD. If that host knows of no reset, look for a firewall that sends one in its name.")
            .is(Symptom.HANG_UP)
            .explains(Symptom.HANG_UP, Symptom.STUCK_WORK)),
    RECEIVER_NOT_READY(Area.STALLS
            .rule(
                    "The receiver had no receive posted",
                    "A Send, or a WRITE with immediate data, found no receive buffer. The receiver answered with an RNR NAK (receiver not ready), and the sender had to wait for the timer in it. Timer code 0, the default of the Linux CM, is the longest wait: 655 ms.",
                    "Have the receiver post its receives earlier or post more of them, or limit the sender with credits. If the wait is long, a shorter min_rnr_timer makes each stall cheaper.")
            .needs(Need.ANSWERS)
            .explains(Symptom.SLOWNESS, Symptom.STUCK_WORK)
            .accountsFor(Definition.Extent.ITS_TIME)),
    PAGE_FAULT(Area.STALLS
            .rule(
                    "The responder's memory was not paged in",
                    "A READ, an atomic or a WRITE without immediate data drew an RNR NAK. None of them takes a receive. An adapter answers so while its host resolves a page fault in memory that was registered for on-demand paging (ODP).",
                    "Prefetch the region with ibv_advise_mr, or register it without IBV_ACCESS_ON_DEMAND. If the faults recur, look for what takes the pages away: swapping, NUMA balancing or compaction. If the wait is long, a shorter min_rnr_timer makes each fault cheaper.")
            .needs(Need.ANSWERS)
            .explains(Symptom.SLOWNESS, Symptom.STUCK_WORK)
            .accountsFor(Definition.Extent.ITS_TIME)),
    PACKET_LOSS(Area.STALLS
            .rule(
                    "Packets were lost and sent again",
                    "The receiver asked for the packets again, or answered only when they were repeated. So the endpoints themselves saw the loss, and it is not a defect of the capture.",
                    "Read the drop and error counters of the switches and adapters on the path. On Ethernet, check that PFC or ECN covers this traffic's priority in both directions.")
            .needs(Need.ANSWERS)
            .is(Symptom.LOSS)
            .explains(Symptom.SLOWNESS, Symptom.STUCK_WORK)
            .accountsFor(Definition.Extent.ITS_TIME)),
    NEEDLESS_RETRANSMISSION(Area.STALLS
            .rule(
                    "Packets were sent again that had arrived",
                    "The first copy was answered, so no data was lost. The answer was slower than the sender's time-out, or was lost on its way back.",
                    "Nothing, unless it is frequent. Then raise the sender's retransmission time-out, or look at the receiver's load and for drops on the way back.")
            .needs(Need.ANSWERS)
            .is(Symptom.LOSS)),
    NO_RESPONSE(Area.STALLS
            .rule(
                    "The peer did not answer",
                    "The same packet was sent three times or more and nothing answered it. A path that merely loses packets would have let some attempt through.",
                    "Check whether the peer is up, and whether its queue pair still exists and is not in error. A capture at the peer shows whether the packets arrive.")
            .is(Symptom.SILENCE)
            .explainsBetweenHosts(Symptom.STUCK_WORK, Symptom.HANG_UP, Symptom.NO_CONNECTION, Symptom.SLOWNESS)),
    NEVER_DELIVERED(Area.STALLS
            .rule(
                    "A packet never got through",
                    "The peer is alive, and kept asking for the packet or sent answers that had no effect, until the sender gave up or the capture ended.",
                    "Look for what sets this packet apart, such as its size, and capture at the other end of the path.")
            .is(Symptom.SILENCE)
            .explainsBetweenHosts(Symptom.STUCK_WORK, Symptom.HANG_UP, Symptom.NO_CONNECTION, Symptom.SLOWNESS)),
    PSN_REUSED(Area.STALLS
            .rule(
                    "A sender used a PSN twice",
                    "A new request took a PSN of an earlier one. The responder takes it for a duplicate, and never carries it out.",
                    "A READ takes one PSN for each packet of its response. Compare the path MTU of the two ends, and report it to the maker of the sender's driver.")
            .explains(Symptom.SILENCE, Symptom.BLOCKED, Symptom.LOSS, Symptom.STUCK_WORK, Symptom.HANG_UP)),
    ICMP_ERROR(Area.STALLS
            .rule(
                    "A router or host refused to pass packets on",
                    "An ICMP error quotes an RDMA packet, so that packet was dropped. The program is rarely told, and sees only a delay or a time-out.",
                    "Look at the routes, filters and MTU of the node that sent the ICMP error.")
            .explainsBetweenHosts(
                    Symptom.RESIZING,
                    Symptom.LOSS,
                    Symptom.SILENCE,
                    Symptom.BLOCKED,
                    Symptom.NO_CONNECTION,
                    Symptom.STUCK_WORK,
                    Symptom.HANG_UP)),
    ADDRESS_UNRESOLVED(Area.SETUP
            .rule(
                    "An address was never resolved",
                    "ARP or neighbour discovery was repeated and the capture holds no answer. Without a MAC address, nothing can be sent to that host.",
                    "Check that the host is up and has that address, and that both ends are on the same VLAN.")
            .explainsBetweenHosts(Symptom.SILENCE, Symptom.NO_CONNECTION, Symptom.STUCK_WORK, Symptom.HANG_UP)),
    RECEIVE_WINDOW_CLOSED(Area.STALLS
            .rule(
                    "A receiver stopped reading",
                    "The TCP window under iWARP stayed at zero for a second or more. The network delivered everything, and the receiver did not take it.",
                    "On the receiver, look for a stalled driver or program, or a lack of memory.")
            .explains(Symptom.STUCK_WORK, Symptom.SLOWNESS, Symptom.HANG_UP)
            .accountsFor(Definition.Extent.ITS_TIME)),
    RECEIVE_WINDOW_LIMITED(Area.STALLS
            .rule(
                    "The TCP window limits the throughput",
                    "The sender kept filling the window that its receiver offered, and then had to wait a round trip.",
                    "Raise the receiver's socket buffer (net.ipv4.tcp_rmem for Soft-iWARP), or its adapter's window.")
            .explains(Symptom.SLOWNESS, Symptom.STUCK_WORK)
            .accountsFor(Definition.Extent.ITS_TIME)),
    DISCONNECT_UNANSWERED(Area.SETUP
            .rule(
                    "A disconnect request had to be repeated",
                    "No reply to it reached its sender. The peer is gone, or one direction of the path drops CM messages.",
                    "Check whether the peer was still up. The connection's resources are held until the retries run out.")
            .is(Symptom.HANG_UP)),
    SHORT_READ_RESPONSE(
            Area.STALLS.rule(
                    "A READ got less than it asked for",
                    "The response ended before the length in the request. One of the two sides encodes the length wrongly, and the reader's buffer is filled only in part.",
                    "Compare the length that the program posted with the one in the READ request. If they agree, the responder is wrong.")),
    UNKNOWN_OPCODE(Area.CAPTURE.rule(
            "Packets have an unknown opcode",
            "No standard that rdmascope knows defines it. Vendors use such opcodes for probes and for transports of their own.",
            "Nothing, unless the traffic of interest is among them.")),
    UNEXPLAINED(Area.STALLS
            .rule(
                    "Something abnormal has no explanation",
                    "The capture shows something that a healthy connection does not do, and too little to say why.",
                    "Look at these frames, and capture again in both directions and for longer.")
            .is(Symptom.SILENCE)),
    PACKET_REORDERING(
            Area.STALLS.rule(
                    "Packets were seen out of order",
                    "Some packets came after later ones, and were not sent twice, so the path or the capture reordered them. It does harm only if the receiver takes it for loss.",
                    "If packets are sent again because of it, look at multipath hashing, adaptive routing and bonding. Otherwise nothing.")),
    SEQUENCE_GAP(Area.STALLS
            .rule(
                    "Packets are missing, for no visible reason",
                    "Sequence numbers were skipped, and nothing shows whether the peer got those packets: the service has no acknowledgments, or they are not in the capture.",
                    "Compare with the receiver's counters, or capture at the receiver and in both directions.")
            .is(Symptom.MISSING_PACKETS)),
    BAD_CRC(Area.STALLS
            .rule(
                    "Packets have a bad CRC",
                    "A CRC or checksum does not match the packet, and the peer was not seen to accept it. The link damages packets, a device on the path rewrites them, or the sender computes it wrongly.",
                    "Read the CRC error counters of the receiver and of each port on the way. If they are clean, look for a device that rewrites packets, such as a NAT.")
            .explainsBetweenHosts(
                    Symptom.LOSS,
                    Symptom.SILENCE,
                    Symptom.BLOCKED,
                    Symptom.NO_CONNECTION,
                    Symptom.STUCK_WORK,
                    Symptom.HANG_UP,
                    Symptom.REFUSAL,
                    Symptom.SLOWNESS)
            .accountsFor(Definition.Extent.ITS_PACKETS));

    private final Definition definition;

    DeliveryRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
