package org.rdmascope.model.rule;

/** Connections that were refused, went unanswered or were slow to come up. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum SetupRule implements Rule {
    CONNECT_REJECTED(Area.SETUP
            .rule(
                    "A connection was refused",
                    "One side turned the set-up down: with a CM REJ, an MPA Reply with the Reject bit, a Terminate before any data, a TCP reset or close in place of the Reply, or CNAKs to every DC connect.",
                    "Read the reason and the private data, and the log of the side that refused.")
            .needs(Need.SETUP)
            .is(Symptom.NO_CONNECTION)),
    CONNECT_UNANSWERED(Area.SETUP
            .rule(
                    "A connect request got no answer",
                    "The capture holds a connect request, but no reply, no rejection and no data after it.",
                    "Check that the request reaches the peer (addresses, GID index, VLAN, P_Key, filters on UDP port 4791) and that the listener still accepts. After many good connections, look for a limit on QPs, memory or the backlog.")
            .needs(Need.SETUP)
            .is(Symptom.NO_CONNECTION)),
    REPLY_UNCONFIRMED(Area.SETUP
            .rule(
                    "A connect reply was never confirmed",
                    "The passive side accepted, and its reply passed the tap, but the active side neither confirmed it nor sent data.",
                    "Look between the tap and the active side: its firewall, the route and VLAN back to it, and the GID that it named in its request.")
            .needs(Need.SETUP)
            .is(Symptom.NO_CONNECTION)),
    MPA_FALLBACK(Area.SETUP.rule(
            "MPA fell back to revision 1",
            "The responder does not know the enhanced set-up, so the initiator tried again without it, as RFC 6581 allows. ORD and IRD are then not negotiated.",
            "Nothing, as long as both ends are configured with matching READ depths.")),
    CONNECT_RETRIED(Area.SETUP
            .rule(
                    "A connect request had to be repeated",
                    "The request was sent more than once before an answer came, which delays the connection by whole CM time-outs.",
                    "Management datagrams are not retransmitted by the transport: look for drops on the path, or for a listener that is slow to accept.")
            .needs(Need.SETUP)
            .is(Symptom.NO_CONNECTION)),
    LOGIN_FAILED(
            Area.SETUP.rule(
                    "The upper protocol's login failed",
                    "The RDMA connection was made, and the target then refused the login or the negotiation that follows it.",
                    "The fabric is not at fault. Check the target's name, access list and credentials, and read the target's log."));

    private final Definition definition;

    SetupRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
