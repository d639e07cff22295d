package org.rdmascope.model.rule;

/** Connections that were refused, went unanswered or were slow to come up. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum SetupRule implements Rule {
    CONNECT_REJECTED(Area.SETUP
            .rule(
                    "A connection was refused",
                    "One side turned the set-up down, or ended it before any data moved.",
                    "Read the reason and any private data in the refusal, and the log of the side that refused.")
            .needs(Need.SETUP)
            .is(Symptom.NO_CONNECTION)),
    CONNECT_UNANSWERED(Area.SETUP
            .rule(
                    "A connect request got no answer",
                    "The capture holds a connect request, but no reply, no rejection and no data after it.",
                    "Check that the request reaches the peer: its address, the VLAN or partition, and any filter on the way. Then check that the listener still accepts. After many good connections, look for a limit on queue pairs, memory or the backlog.")
            .needs(Need.SETUP)
            .is(Symptom.NO_CONNECTION)),
    REPLY_UNCONFIRMED(Area.SETUP
            .rule(
                    "A connect reply was never confirmed",
                    "The listener accepted, and its reply is in the capture, but the side that had asked neither confirmed it nor sent data.",
                    "Look between the capture point and the side that asked: its firewall, the route back to it, and whether the source address in its request is really its own.")
            .needs(Need.SETUP)
            .is(Symptom.NO_CONNECTION)),
    MPA_FALLBACK(Area.SETUP.rule(
            "MPA fell back to revision 1",
            "The listener does not know MPA revision 2, so the other side tried again with revision 1, as RFC 6581 allows. The number of READs that may be outstanding (ORD and IRD) is then not negotiated.",
            "Nothing, as long as both ends are configured with the same ORD and IRD.")),
    CONNECT_RETRIED(Area.SETUP
            .rule(
                    "A connect request or its reply had to be repeated",
                    "The connection came up only after a set-up message was sent again. Each repeat waits for the connection manager's time-out, which is often seconds.",
                    "Look for drops on the path, or for a listener that is slow to accept.")
            .needs(Need.SETUP)
            .is(Symptom.NO_CONNECTION)),
    LOGIN_FAILED(
            Area.SETUP.rule(
                    "The login failed",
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
