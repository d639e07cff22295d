package org.rdmascope.model.rule;

/** Congestion, pauses and traffic classes. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum FabricRule implements Rule {
    CONGESTION(Area.CONGESTION.rule(
            "Switches marked packets as congested",
            "Packets carry a congestion mark, and the receiver tells the sender with congestion notification packets (CNPs). Congestion control is at work, and slows the sender.",
            "If throughput matters here, look for the oversubscribed port.")),
    CE_WITHOUT_CNP(
            Area.CONGESTION.rule(
                    "Congestion marks drew no CNP",
                    "Packets were marked as congested (CE). The capture holds the receiver's other packets but no congestion notification (CNP) from it, so the sender does not slow down.",
                    "Check that the receiver's adapter is set to send CNPs for this priority, and that CNPs, which have a DSCP of their own, reach the capture.")),
    CNP_WITHOUT_CE(Area.CONGESTION.rule(
            "CNPs came with no congestion mark in sight",
            "The receiver sent CNPs, and no packet in the capture is marked. That is normal if the capture is taken before the congested switch.",
            "Capture at the receiver to see the marks.")),
    QOS_MISMATCH(Area.CONGESTION.rule(
            "DSCP or ECN differs by direction",
            "The two directions of a connection carry their data in different classes, so one may be in a lossless queue and the other not. A switch may also have rewritten one before the capture.",
            "Compare the type of service and traffic class settings of the two hosts.")),
    CNP_WITH_NAK(Area.CONGESTION.rule(
            "CNPs came together with NAKs",
            "Some adapters send a CNP with each NAK, so that the sender restarts slowly after a loss. No congestion mark is missing.",
            "Look for the cause of the NAKs.")),
    PACKETS_TRIMMED(Area.CONGESTION
            .rule(
                    "A congested switch trimmed packets",
                    "Packets are shorter than their headers or the path MTU require, as when a switch with a full queue cuts off the payload instead of dropping the packet. Their CRC went with the payload, so this is congestion and not corruption.",
                    "Find the port whose trim counter rises, and check that ECN marks begin well below its trimming threshold.")
            .explains(Symptom.LOSS)
            .accountsFor(Definition.Extent.ITS_PACKETS)),
    TRAFFIC_CLASS_CHANGED(
            Area.CONGESTION.rule(
                    "DSCP or ECN changed in mid-flow",
                    "A queue pair keeps its traffic class, so a switch began to rewrite it or the flow took another path. The flow may have left its lossless queue, and without ECN it gets drops in place of marks.",
                    "Compare the trust and rewrite settings of the switches on both paths, and look for a change of route or of configuration at that time.")),
    PAUSE_FRAMES(Area.CONGESTION
            .rule(
                    "A port paused its neighbour",
                    "PFC or pause frames asked the neighbour to stop sending. Pauses that overlap are counted once.",
                    "Occasional pauses are how a lossless fabric works. For long ones, find the slow receiver behind this port.")
            .explainsBetweenHosts(Symptom.SLOWNESS)),
    PFC_STORM(Area.CONGESTION
            .rule(
                    "A PFC storm stopped a priority",
                    "One port renewed its pause for 100 ms or more, so nothing of that priority could reach it. Queue pairs time out, and the pause spreads to the ports upstream.",
                    "If the port is an adapter's, look for a hung host or a stalled PCIe link. If it is a switch's, follow the pauses downstream to their source or to a loop. Turn on the PFC watchdog.")
            .explainsBetweenHosts(
                    Symptom.BLOCKED,
                    Symptom.SILENCE,
                    Symptom.LOSS,
                    Symptom.SLOWNESS,
                    Symptom.STUCK_WORK,
                    Symptom.HANG_UP)),
    PAUSE_IGNORED(Area.CONGESTION
            .rule(
                    "A sender kept sending while it was paused",
                    "Packets went on well after a pause frame for their priority. Either PFC is off for that priority at the sender, or the two ends map traffic to priorities differently. The pausing port then has to drop.",
                    "Compare the PFC priorities, the trust mode (DSCP or PCP) and the DSCP map at both ends of the link.")
            .explainsBetweenHosts(Symptom.LOSS)),
    SLOW_FLOW(Area.CONGESTION
            .rule(
                    "A flow is far slower than others that do the same work",
                    "Other flows that carry messages of the same size at the same time do much better. A collective runs at the pace of its slowest flow.",
                    "Look at what this flow does not share with the others: its hosts, its path and its priority.")
            .is(Symptom.SLOWNESS)),
    STRAGGLER(Area.CONGESTION.rule(
            "One host starts each step late",
            "The hosts send in steps, as in a collective, and one of them begins well after the others, who wait for it. The time is lost before its first packet.",
            "Look at that host: a throttled or failing GPU, a slow data loader, or a process on the wrong NUMA node.")),
    INCAST(Area.CONGESTION
            .rule(
                    "Many senders crowd one receiver",
                    "Several hosts send to one at the same time, and many of them meet congestion marks, pauses or losses, so the congested port is probably the receiver's. This is a warning only if packets had to be sent again.",
                    "Check the buffer and the marking thresholds of the switch port in front of the receiver, or have the senders take turns.")
            .explainsBetweenHosts(Symptom.LOSS, Symptom.SLOWNESS)),
    SHARED_SOURCE_PORT(Area.CONGESTION.rule(
            "Many queue pairs share one UDP source port",
            "Switches choose among equal paths by a hash of the addresses and ports. These queue pairs all take the same path, so using several of them spreads no load.",
            "If the hosts have several paths between them, give each queue pair its own flow label or source port.")),
    MANAGEMENT_QUERY_FAILED(
            Area.SETUP.rule(
                    "A management query failed",
                    "The subnet administrator or a management agent answered with an error. Without a path record, a connection fails with RDMA_CM_EVENT_ROUTE_ERROR before it sends a request. Probes for things that need not exist are only noted.",
                    "Check that the destination's port is active, that both ports are in the partition, and what the subnet manager logged.")),
    MANAGEMENT_QUERY_UNANSWERED(
            Area.SETUP.rule(
                    "A management query drew no answer",
                    "A query was sent and its answer did not come, or came only after it was repeated.",
                    "For a query to the subnet administrator, check with sminfo that a subnet manager runs and is not overloaded. For any other, check the link to that node and its M_Key.")),
    LINK_TRAP(
            Area.CONGESTION.rule(
                    "A trap reported trouble on a link",
                    "A node told the subnet manager that a link changed its state or passed an error threshold, or the manager announced that a port came or went. Trap 128 names the switch, and not the port or the new state.",
                    "Run iblinkinfo and ibqueryerrors on that node. A trap that repeats points to a flapping cable or transceiver.")),
    KEY_TRAP(Area.SETUP.rule(
            "A trap reported a wrong P_Key, Q_Key or M_Key",
            "A port dropped a packet whose key it does not accept, and told the subnet manager.",
            "Compare the partitions and keys of the two ports that the trap's fields name.")),
    PORT_ERRORS_RISING(Area.CONGESTION.rule(
            "A port's error counters rose",
            "The port's error counters were higher at a second reading. Symbol errors, retrainings and link failures point to the cable or its ends, and discards to congestion or to a port that is down.",
            "For physical errors, reseat or replace the cable. For discards, look at the port's neighbour.")),
    SWITCH_DISCARDS(Area.CONGESTION
            .rule(
                    "A switch reported that it dropped RDMA packets",
                    "The switch sent the first bytes of each dropped packet by sFlow, with its reason. Switches limit the rate of these reports, so it may have dropped more.",
                    "Look up the reason, and the ports with these interface indexes, on that switch.")
            .explainsBetweenHosts(Symptom.LOSS, Symptom.SILENCE, Symptom.BLOCKED, Symptom.NO_CONNECTION)),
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
