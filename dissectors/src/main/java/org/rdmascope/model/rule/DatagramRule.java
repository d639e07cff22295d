package org.rdmascope.model.rule;

/** The unreliable datagram service (UD), whose receivers drop what they do not want and tell nobody. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum DatagramRule implements Rule {
    DATAGRAM_UNANSWERED(Area.STALLS
            .rule(
                    "A program repeats a datagram and gets no answer",
                    "UD acknowledges nothing, so libraries such as UCX and libfabric send again by themselves until the peer answers. The datagrams or their answers are lost, or the receiver drops them in silence, as it does when their QP is gone, has no receive posted or has another key.",
                    "Check that the receiving program is running and has that QP. A capture at the receiver shows whether the datagrams arrive.")
            .is(Symptom.SILENCE)),
    DATAGRAM_KEY_MISMATCH(
            Area.STALLS.rule(
                    "Datagrams carry the wrong Q_Key or P_Key",
                    "A UD queue pair takes only datagrams with its own Q_Key and of its own partition. It drops any other in silence, and the sender's work request still succeeds.",
                    "Give the sender the receiver's key. The receiving port counts these drops: see qkey_viol_cntr and bad_pkey_cntr in 'ibv_devinfo -v'.")),
    DATAGRAM_REPEATED(Area.STALLS.rule(
            "A datagram was seen twice",
            "It has the same PSN and content, and UD never sends again, so the network or the capture doubled it. A UD receiver hands both copies to its program.",
            "Compare the receiver's count of datagrams with the sender's, or capture at the receiver.")),
    MULTICAST_GROUP(
            Area.STALLS.rule(
                    "Datagrams were sent to a multicast group",
                    "Nobody acknowledges multicast, so the capture shows who sent to the group and not who received it.",
                    "Nothing, unless a member gets no data. Then capture at that member, and check its join: IGMP or MLD snooping on Ethernet, and the subnet manager's groups on InfiniBand.")),
    MULTICAST_MISADDRESSED(Area.STALLS.rule(
            "Multicast datagrams are wrongly addressed",
            "A multicast datagram has a group's address, the destination QP 0xffffff and, on Ethernet, the MAC address that follows from the group. Switches or adapters drop any other.",
            "Check how the sender makes its address handle, and the remote_qpn of its work requests.")),
    SERVICE_LOOKUP_FAILED(Area.SETUP
            .rule(
                    "The look-up of a datagram service failed",
                    "A client of a UD service asks the server's CM for the service's QP and Q_Key with a SIDR request, as rdma_connect does in the UDP port space. Without a good reply it cannot send.",
                    "Check that the server's program listens on that port in the UDP port space, and that management datagrams reach it.")
            .is(Symptom.NO_CONNECTION));

    private final Definition definition;

    DatagramRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
