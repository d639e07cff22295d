package org.rdmascope.model.rule;

import java.util.Optional;
import java.util.stream.Stream;
import org.rdmascope.text.Words;

/** Every kind of finding, with the text that the reports, {@code rdmascope explain} and docs/findings.md show for it. */
public enum Rule {
    CONNECT_REJECTED(
            Area.SETUP,
            "A connection was refused",
            "One side turned the set-up down: with a CM REJ, an MPA Reply with the Reject bit, a Terminate before any data, a TCP close in place of the Reply, or CNAKs to every DC connect.",
            "Reason 8 means that nothing listens on that port. Reason 28 and an MPA reject come from the application or its accept call: read the private data, and the log of the side that refused. For the others, compare the parameter named with that side's limits."),
    CONNECT_UNANSWERED(
            Area.SETUP,
            "A connect request got no answer",
            "The capture holds a connect request, but no reply, no rejection and no data after it.",
            "Check that the request reaches the peer (addresses, GID index, VLAN, P_Key, filters on UDP port 4791) and that the listener still accepts. After many good connections, look for a limit on QPs, memory or the backlog."),
    CONNECT_RETRIED(
            Area.SETUP,
            "A connect request had to be repeated",
            "The request was sent more than once before an answer came, which delays the connection by whole CM time-outs.",
            "Management datagrams are not retransmitted by the transport: look for drops on the path, or for a listener that is slow to accept."),
    LOGIN_FAILED(
            Area.SETUP,
            "The upper protocol's login failed",
            "The RDMA connection was made, and the target then refused the login or the negotiation that follows it.",
            "The fabric is not at fault. Check the target's name, access list and credentials, and read the target's log."),
    MPA_VIOLATION(
            Area.DEPTH,
            "The MPA handshake breaks RFC 6581",
            "A start-up frame, or the first message after them, does something that the enhanced set-up forbids. Many stacks go on regardless, each with its own idea of the terms.",
            "Compare the ORD and IRD that each driver programmed, and try both ends with the same MPA revision and peer-to-peer setting."),
    READ_DEPTH_MISMATCH(
            Area.DEPTH,
            "The reply's ORD is above the request's IRD",
            "The passive side says that it will have more READs outstanding than the active side offered to hold. Linux adopts the reply's number if its device allows that, and rejects otherwise.",
            "Have the passive side accept with an initiator depth no larger than the responder resources of the request."),
    READ_DEPTH_EXCEEDED(
            Area.DEPTH,
            "More READs were outstanding than the responder granted",
            "The capture shows more READs and atomics in flight than the responder's IRD, even after rounding that up to a power of two, or a READ where the depth is 0. A responder may refuse the excess, drop it, or serve it as Soft-RoCE does.",
            "Compare the requester's max_rd_atomic with the responder's max_dest_rd_atomic, and look for code that sets them by hand after the handshake."),
    READ_DEPTH_LIMITED(
            Area.DEPTH,
            "READs were limited by the depth",
            "The reader sat at its agreed depth for most of the time that it read, and sent a new READ as soon as one finished. This is not a fault.",
            "If READ throughput is too low, raise the initiator depth and the peer's responder resources, or use larger READs."),
    READ_DEPTH_ABOVE_AGREED(
            Area.DEPTH,
            "More READs were outstanding than agreed, for a known reason",
            "Either the reply granted more than was asked, and Linux then uses the larger number, or the drivers rounded the depth up to a power of two. Neither is a fault.",
            "Nothing, unless the peer is a device that holds exactly the depth it advertised."),
    REMOTE_ACCESS_ERROR(
            Area.KEYS,
            "The responder refused access to its memory",
            "NAK 0x62, or the matching Terminate, ends the connection. The key was not valid, the range was outside its region, or the region lacks the right; the NAK does not say which.",
            "On the responder, compare the key, address and length with the registration, its access flags and its protection domain, and look for a deregistration or local invalidation, which sends no packet."),
    KEY_USED_AFTER_INVALIDATE(
            Area.KEYS,
            "A key was used after its invalidation",
            "The requester sent a Send with Invalidate for the key and, later in its own sequence, a new request with it.",
            "Find the work request that was posted after the invalidating Send; often a completion is sent before the last data transfer."),
    KEY_USED_AFTER_COMPLETION(
            Area.KEYS,
            "A key was used after its command completed",
            "The command that advertised the key had been completed, so its owner was free to invalidate it and reuse the memory. The access may work and still corrupt data.",
            "Have the target post its completion after the last READ or WRITE of the command."),
    KEY_STALE_TAG(
            Area.KEYS,
            "An old tag of a key was used",
            "The key's index had been advertised again with a new tag, and a later request still carries the old one.",
            "Look for a cached key on the requester, or for a command that the initiator gave up while the target still worked on it."),
    KEY_OUT_OF_BOUNDS(
            Area.KEYS,
            "An access lies outside the advertised buffer",
            "The range of the request fits none of the buffers that open commands advertised with this key.",
            "Compare the requester's offset and length arithmetic with the command's; for iSER writes, check how both sides count immediate data."),
    KEY_WRONG_DIRECTION(
            Area.KEYS,
            "An access goes against the advertisement",
            "A buffer advertised as a source was written, or one advertised as a sink was read. Linux initiators register both rights, so this often goes unpunished.",
            "Check how the target derives the direction from the command."),
    KEY_SHARED(
            Area.KEYS,
            "One key serves many commands",
            "The same key is advertised again and again, so it is a global or long-lived key and has no lifetime to check. It gives the peer access to more than one command's buffer.",
            "If that is not intended, turn on registration for every command (always_register for iSER, register_always for NVMe and SRP)."),
    WRONG_KEY_INVALIDATED(
            Area.KEYS,
            "A completion invalidated another command's key",
            "The Send with Invalidate names a key that the completed command did not advertise. Linux initiators treat that as fatal.",
            "Check how the target stores the key with each command, and that it is cleared for commands without data."),
    INVALIDATION_NOT_AGREED(
            Area.KEYS,
            "Send with Invalidate was used though it was ruled out",
            "The private data of the set-up refused remote invalidation, and a Send with Invalidate followed all the same.",
            "Check that the sender reads the peer's private data; in iSER the bits are negative."),
    REQUEST_REFUSED(
            Area.STALLS,
            "The responder refused a request",
            "A fatal NAK or a Terminate, other than an access error, ended the connection.",
            "For a Send, check that a receive of at least that size was posted. For a READ or atomic, check the responder's IRD and access flags. The responder's log has its own error."),
    CONNECTION_RESET(
            Area.STALLS,
            "TCP was reset with operations unanswered",
            "One side reset the TCP connection under iWARP and sent no Terminate, so the wire does not say why.",
            "Read the log of the side that reset. Linux siw does this when more READs arrive than its IRD."),
    RECEIVER_NOT_READY(
            Area.STALLS,
            "The receiver had no receive posted",
            "A Send, or a WRITE with immediate data, drew an RNR NAK, and the sender had to wait for the timer in it. Timer code 0, the default of the Linux CM, is the longest wait: 655 ms.",
            "Post receives earlier or more of them, or use credits. A shorter min_rnr_timer makes each stall cheaper."),
    PACKET_LOSS(
            Area.STALLS,
            "Packets were lost and sent again",
            "The endpoints themselves showed the loss, by a sequence NAK, a repeated request or a TCP retransmission, so it is not a defect of the capture. Reordering on the path, or an answer slower than the time-out, can have the same effect.",
            "Read the drop and pause counters of the switches and adapters on the path, and check that PFC or ECN covers this traffic's priority in both directions."),
    NEEDLESS_RETRANSMISSION(
            Area.STALLS,
            "TCP sent segments again that had arrived",
            "The receiver reported the copies as duplicates (D-SACK), so no data was lost. Its acknowledgment was slow to come, or was lost.",
            "Nothing, unless it is frequent: then look at the receiver's load, and for drops on the way back."),
    NO_RESPONSE(
            Area.STALLS,
            "The peer stopped answering",
            "The same packet was sent three times or more and nothing answered it. A lossy path would have let some attempt through.",
            "Check whether the peer's QP still exists and is not in error, and whether the path drops packets of this size (MTU) or kind. A capture at the peer tells the two apart."),
    PACKET_REORDERING(
            Area.STALLS,
            "Packets were seen out of order",
            "Some packets came after later ones, too soon to be retransmissions. The path or the capture reordered them.",
            "If packet-loss is reported too, look at multipath hashing and bonding."),
    SEQUENCE_GAP(
            Area.STALLS,
            "Packets are missing, for no visible reason",
            "Sequence numbers were skipped, and nothing shows whether the peer got them: the service is unreliable, or the answers are not in the capture.",
            "Compare with the receiver's counters, or capture both directions."),
    BAD_CRC(
            Area.STALLS,
            "Packets have a bad CRC",
            "The ICRC or MPA CRC does not match, and the peer was not seen to accept those packets. The sender computes it wrongly, or the path changes covered bytes.",
            "Read the receiver's CRC error counters. NAT, a rewritten IP id or a faulty link will each do this."),
    COMMAND_INCOMPLETE(
            Area.COMMANDS,
            "Commands never completed",
            "The capture holds the command and no completion, though the connection ended or went on for long. If the data moved, only the completion is missing.",
            "Look in the target's log for these commands, and at the findings just before them."),
    COMPLETION_UNMATCHED(
            Area.COMMANDS,
            "A completion matches no command",
            "The capture holds the whole connection, and no open command has this completion's tag. It is a second completion, or its tag is wrong.",
            "Check the target for double completions after an abort or a time-out."),
    COMMAND_FAILED(
            Area.COMMANDS,
            "Commands completed with a failure status",
            "The target answered with an error. Some are routine, such as those with which an initiator probes a new device.",
            "See the io table for the commands and their status."),
    CREDIT_STALL(
            Area.COMMANDS,
            "A sender ran out of credits",
            "The upper protocol's flow control left the sender with no credit, and it sent again as soon as it got one.",
            "Raise the credits or the queue size that the receiver grants, or find out why it is slow to return them."),
    CONGESTION(
            Area.CONGESTION,
            "Switches marked congestion, and the receiver told the sender",
            "Packets carry the CE mark and CNPs go back, so congestion control is at work and the sender is being slowed.",
            "If throughput matters here, look for the oversubscribed port."),
    CE_WITHOUT_CNP(
            Area.CONGESTION,
            "Congestion marks drew no CNP",
            "Packets were marked CE, and the capture shows the receiver's other packets but no CNP from it, so the sender does not slow down.",
            "Check that the receiver's notification point is on for this priority, and that CNPs, which have a DSCP of their own, reach the capture."),
    CNP_WITHOUT_CE(
            Area.CONGESTION,
            "CNPs came with no congestion mark in sight",
            "The receiver sent CNPs, and no packet in the capture is marked. That is normal if the capture is taken before the congested switch.",
            "Capture at the receiver to see the marks."),
    QOS_MISMATCH(
            Area.CONGESTION,
            "DSCP or ECN differs by direction",
            "The two directions of a connection carry their data in different classes, so one may be in a lossless queue and the other not. A switch may also have rewritten one before the capture.",
            "Compare the type of service and traffic class settings of the two hosts."),
    PAUSE_FRAMES(
            Area.CONGESTION,
            "A port paused its neighbour",
            "PFC or pause frames asked the neighbour to stop sending. A quantum is 512 bit times, so its length depends on the link's speed, which a capture does not hold.",
            "Occasional pauses are how a lossless fabric works. For long ones, find the slow receiver behind this port."),
    DC_CONNECT_RETRIED(
            Area.DC,
            "DC connects were refused or repeated",
            "A CNAK says that the target had no free context; it says nothing about the access key. This rests on a reconstructed layout of DC.",
            "If it is frequent, spread the initiators over more targets or keep connections for longer."),
    DC_KEY_MISMATCH(
            Area.DC,
            "Possible DC key mismatch",
            "Connects to this target succeeded with another access key, and this one got no positive answer. What a wrong key causes on the wire is not known, so this is a hint only.",
            "Compare the initiator's key with the target's, and read the target's key violation counter."),
    CAPTURE_LOSS(
            Area.CAPTURE,
            "The capture missed packets",
            "The peer acknowledged packets that the capture does not hold, or the capturing program counted drops. The network delivered them.",
            "Use a larger capture buffer, a shorter snap length or a narrower filter. Counts in this report are lower bounds."),
    CAPTURE_TRUNCATED(
            Area.CAPTURE,
            "Packets are cut short",
            "The snap length, or a switch mirror, cut packets. Headers are analysed as far as they go; CRCs and upper protocols may be out of reach.",
            "A snap length of 400 bytes keeps CM messages and most commands. iWARP needs whole packets, as headers lie anywhere in a segment."),
    CAPTURE_ONE_DIRECTION(
            Area.CAPTURE,
            "Only one direction was captured",
            "Without the other direction, no operation's fate, no read depth and no loss can be judged.",
            "Mirror both directions of the port, or both links of the bond."),
    CAPTURE_DUPLICATES(
            Area.CAPTURE,
            "Packets appear twice",
            "Copies follow their originals too soon to be retransmissions, as when a mirror takes both ingress and egress, or the 'any' device sees a bond and its member. Each is counted once.",
            "Capture on one interface, or mirror one direction of each port."),
    CAPTURE_REORDERED(
            Area.CAPTURE,
            "Acknowledgments were recorded before their data",
            "The two directions reached the capture through different queues. Latencies are unreliable, and read depths are not judged.",
            "Capture at one of the endpoints."),
    CAPTURE_TIME_BACKWARDS(
            Area.CAPTURE,
            "Time steps back",
            "Some frames are stamped earlier than the frame before them, as with several capture queues or a clock adjustment.",
            "Do not trust short latencies around those frames."),
    CAPTURE_REWRITTEN(
            Area.CAPTURE,
            "CRCs are bad on packets that were accepted",
            "The peer went on as if these packets were good, so they were changed on their way into the capture: by a mirror, an anonymiser, or an adapter that fills in the CRC later.",
            "Nothing on the network. Do not rely on the fields that the capture path may have rewritten."),
    MALFORMED_PACKET(
            Area.CAPTURE,
            "Packets are malformed",
            "Their lengths contradict their headers, so they were decoded only in part and left out of the analysis.",
            "Look at them with -V -Y _ws.malformed."),
    NO_RDMA(
            Area.CAPTURE,
            "The capture holds no RDMA traffic",
            "RDMA adapters handle their traffic in hardware, past the network interface that tcpdump sees, so a capture of that interface shows none of it.",
            "Capture on the RDMA device (such as mlx5_0) or on a switch mirror; rdmascope -D lists the ways. For RoCEv2 on another UDP port, use -d udp.port==N,infiniband."),
    ANALYSIS_LIMIT(
            Area.CAPTURE,
            "A limit of rdmascope was reached",
            "A table of open state was full, so its oldest entries were given up. The connections concerned are marked as partly analysed.",
            "Cut the capture down to the connections of interest."),
    INTERNAL_ERROR(
            Area.CAPTURE,
            "rdmascope failed on some packets",
            "This is a bug in rdmascope, not a fault of the traffic. The run went on, but results for the connections of those packets may be incomplete.",
            "Report it, with the frames if you can share them.");

    public enum Area {
        SETUP("Set-up"),
        DEPTH("Read depth (ORD/IRD)"),
        KEYS("Memory keys"),
        STALLS("Refusals, loss and stalls"),
        COMMANDS("Commands"),
        CONGESTION("Congestion"),
        DC("DC"),
        CAPTURE("The capture itself");

        private final String title;

        Area(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }
    }

    private final Area area;
    private final String title;
    private final String explanation;
    private final String advice;

    Rule(Area area, String title, String explanation, String advice) {
        this.area = area;
        this.title = title;
        this.explanation = explanation;
        this.advice = advice;
    }

    /** Users' scripts depend on it, so a constant here is never renamed. */
    public String id() {
        return Words.of(this);
    }

    public static Optional<Rule> withId(String id) {
        return Stream.of(values()).filter(rule -> rule.id().equals(id)).findFirst();
    }

    public Area area() {
        return area;
    }

    public String title() {
        return title;
    }

    public String explanation() {
        return explanation;
    }

    public String advice() {
        return advice;
    }
}
