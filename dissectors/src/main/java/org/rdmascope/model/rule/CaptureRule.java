package org.rdmascope.model.rule;

/** Defects of the capture, and limits of rdmascope. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum CaptureRule implements Rule {
    CAPTURE_LOSS(Area.CAPTURE
            .rule(
                    "The capture missed packets",
                    "The peer acknowledged packets that the capture does not hold, or the capturing program counted drops. This is a defect of the capture, and not loss in the network.",
                    "Use a larger capture buffer, a shorter snap length or a narrower filter. Until then, take the counts as lower bounds.")
            .is(Symptom.MISSING_PACKETS)),
    CAPTURE_SAMPLED(Area.CAPTURE
            .rule(
                    "The capture holds only samples",
                    "A switch sent one packet in many, by sFlow or a sampling mirror. Samples show who talks to whom, at what rate and with which marks. They hide loss, stalls, refusals and whole messages.",
                    "To find a fault, mirror the port or the flow without sampling.")
            .explains(Symptom.MISSING_PACKETS)),
    CAPTURE_TRUNCATED(
            Area.CAPTURE.rule(
                    "Packets are cut short",
                    "The snap length, or a switch mirror, cut packets. Headers are analysed as far as they go; CRCs and upper protocols may be out of reach.",
                    "If commands or set-up messages are missing from the results, capture again with a larger snap length. 400 bytes keep most of them, except on iWARP, which needs whole packets.")),
    CAPTURE_DAMAGED(Area.CAPTURE.rule(
            "The file could not be read to its end",
            "The file is cut short or damaged, or is no capture. The results cover the packets before the damage, and nothing is known of any after it.",
            "Copy the file again. If the capturing program was killed or its disk was full, only the end is missing.")),
    CAPTURE_ONE_DIRECTION(Area.CAPTURE.rule(
            "Only one direction was captured",
            "Without the answers, nothing shows whether an operation succeeded, how many READs were outstanding, or whether packets were lost.",
            "Mirror both directions of the port, or both links of the bond.")),
    CAPTURE_DUPLICATES(Area.CAPTURE.rule(
            "Packets appear twice",
            "They are the very same packets and not retransmissions, as when a mirror takes both ingress and egress, or the 'any' device sees a bond and its member. Each is counted once.",
            "Capture on one interface, or mirror one direction of each port.")),
    CAPTURE_REORDERED(Area.CAPTURE.rule(
            "Acknowledgments were recorded before their data",
            "The two directions reached the capture through different queues. Latencies are unreliable, and the number of outstanding READs is not checked.",
            "Capture at one of the endpoints.")),
    CAPTURE_TIME_BACKWARDS(Area.CAPTURE.rule(
            "Time stamps go backwards",
            "Some frames are stamped earlier than the frame before them, as with several capture queues or a clock adjustment.",
            "Do not trust short latencies around those frames.")),
    CAPTURE_REWRITTEN(
            Area.CAPTURE.rule(
                    "CRCs are bad on packets that were accepted",
                    "The peer went on as if these packets were good, so they were changed on their way into the capture: by a mirror, an anonymiser, or an adapter that fills in the CRC later.",
                    "Nothing is wrong with the network. Do not rely on addresses and other fields that may have been rewritten on the way into the capture.")),
    MALFORMED_PACKET(Area.CAPTURE.rule(
            "Packets are malformed",
            "Their lengths contradict their headers, so they were decoded only in part and left out of the analysis.",
            "Look at them with -V -Y _ws.malformed.")),
    NO_RDMA(
            Area.CAPTURE.rule(
                    "The capture holds no RDMA traffic",
                    "Either the hosts used no RDMA, or the capture cannot see it. RDMA adapters handle their traffic in hardware, past the network interface that tcpdump sees, so a capture of that interface shows none of it.",
                    "Capture on the RDMA device (such as mlx5_0) or on a switch mirror; rdmascope -D lists the ways. For RoCEv2 on another UDP port, use -d udp.port==N,infiniband.")),
    ANALYSIS_LIMIT(Area.CAPTURE.rule(
            "A limit of rdmascope was reached",
            "More was open at once than rdmascope keeps track of, so it forgot the oldest. The connections concerned are marked as partly analysed, and faults on them may be missed.",
            "Cut the capture down to the connections of interest.")),
    INTERNAL_ERROR(Area.CAPTURE.rule(
            "rdmascope failed on some packets",
            "This is a bug in rdmascope, not a fault of the traffic. The run went on, but results for the connections of those packets may be incomplete.",
            "Report it, with the frames if you can share them."));

    private final Definition definition;

    CaptureRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
