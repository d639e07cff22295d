package org.rdmascope.model.rule;

/** Connections that were refused, went unanswered or were slow to come up. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum SetupRule implements Rule {
    CONNECT_REJECTED(Area.SETUP
            .rule(
                    "A connection was refused",
                    "One side turned the set-up down: with a CM REJ, an MPA Reply with the Reject bit, a Terminate before any data, a TCP close in place of the Reply, or CNAKs to every DC connect.",
                    "Reason 8 means that nothing listens on that port. Reason 28 and an MPA reject come from the application or its accept call: read the private data, and the log of the side that refused. For the others, compare the parameter named with that side's limits.")
            .needs(Need.SETUP)),
    CONNECT_UNANSWERED(Area.SETUP
            .rule(
                    "A connect request got no answer",
                    "The capture holds a connect request, but no reply, no rejection and no data after it.",
                    "Check that the request reaches the peer (addresses, GID index, VLAN, P_Key, filters on UDP port 4791) and that the listener still accepts. After many good connections, look for a limit on QPs, memory or the backlog.")
            .needs(Need.SETUP)
            .is(Symptom.NO_CONNECTION)),
    CONNECT_RETRIED(Area.SETUP
            .rule(
                    "A connect request had to be repeated",
                    "The request was sent more than once before an answer came, which delays the connection by whole CM time-outs.",
                    "Management datagrams are not retransmitted by the transport: look for drops on the path, or for a listener that is slow to accept.")
            .needs(Need.SETUP)
            .is(Symptom.LOSS)),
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
