package org.rdmascope.model.rule;

/** Congestion, pauses and traffic classes. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum FabricRule implements Rule {
    CONGESTION(Area.CONGESTION.rule(
            "Switches marked congestion, and the receiver told the sender",
            "Packets carry the CE mark and CNPs go back, so congestion control is at work and the sender is being slowed.",
            "If throughput matters here, look for the oversubscribed port.")),
    CE_WITHOUT_CNP(
            Area.CONGESTION.rule(
                    "Congestion marks drew no CNP",
                    "Packets were marked CE, and the capture shows the receiver's other packets but no CNP from it, so the sender does not slow down.",
                    "Check that the receiver's notification point is on for this priority, and that CNPs, which have a DSCP of their own, reach the capture.")),
    CNP_WITHOUT_CE(Area.CONGESTION.rule(
            "CNPs came with no congestion mark in sight",
            "The receiver sent CNPs, and no packet in the capture is marked. That is normal if the capture is taken before the congested switch.",
            "Capture at the receiver to see the marks.")),
    QOS_MISMATCH(Area.CONGESTION.rule(
            "DSCP or ECN differs by direction",
            "The two directions of a connection carry their data in different classes, so one may be in a lossless queue and the other not. A switch may also have rewritten one before the capture.",
            "Compare the type of service and traffic class settings of the two hosts.")),
    PAUSE_FRAMES(
            Area.CONGESTION.rule(
                    "A port paused its neighbour",
                    "PFC or pause frames asked the neighbour to stop sending. A quantum is 512 bit times, so its length depends on the link's speed, which a capture does not hold.",
                    "Occasional pauses are how a lossless fabric works. For long ones, find the slow receiver behind this port.")),
    ULTRA_ETHERNET(Area.CAPTURE.rule(
            "Ultra Ethernet traffic is not decoded",
            "The capture holds datagrams to Ultra Ethernet's UDP port. They are counted and not analysed, so the verdict says nothing about them.",
            "If the port carries RoCEv2 here, add -d udp.port==4793,infiniband."));

    private final Definition definition;

    FabricRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
