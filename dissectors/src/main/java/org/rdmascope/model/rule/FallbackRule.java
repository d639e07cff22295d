package org.rdmascope.model.rule;

/** Traffic that could use RDMA and does not. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum FallbackRule implements Rule {
    RUNS_ON_TCP(
            Area.SETUP.rule(
                    "A protocol that could use RDMA runs on plain TCP",
                    "Its messages are in the capture as ordinary TCP, so no other way of capturing would show them as RDMA. That is no fault unless RDMA was intended.",
                    "If RDMA was intended, check that both sides are set up for it. A capture that begins before the client connects may show the reason."));

    private final Definition definition;

    FallbackRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
