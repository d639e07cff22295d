package org.rdmascope.model.rule;

/** The negotiation and use of ORD and IRD. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum DepthRule implements Rule {
    MPA_VIOLATION(
            Area.DEPTH.rule(
                    "The MPA handshake breaks RFC 6581",
                    "The MPA Request or Reply, or the first message after them, does something that RFC 6581 forbids. Many stacks go on regardless, each with its own idea of what was agreed.",
                    "Compare the ORD and IRD that each driver programmed, and try both ends with the same MPA revision and peer-to-peer setting.")),
    READ_DEPTH_MISMATCH(Area.DEPTH
            .rule(
                    "The reply's ORD is above the request's IRD",
                    "The listener says that it will have more READs outstanding (its ORD) than the connecting side offered to serve at once (its IRD). Linux adopts the reply's number if its device allows that, and rejects the connection otherwise.",
                    "Have the listener accept with an initiator_depth no larger than the responder_resources of the request.")
            .needs(Need.DEPTH_LIMIT)),
    READ_DEPTH_EXCEEDED(Area.DEPTH
            .rule(
                    "More READs were outstanding than the responder granted",
                    "More READs and atomics were in flight than the responder had agreed to serve at once (its IRD), even with that rounded up to a power of two. A responder may end the connection, drop the excess, or serve it all the same.",
                    "Compare the requester's max_rd_atomic with the responder's max_dest_rd_atomic, and look for code that sets them by hand after the handshake.")
            .needs(Need.DEPTH_LIMIT, Need.ANSWERS, Need.DEPTH_COUNT)
            .explains(Symptom.HANG_UP, Symptom.REFUSAL)),
    READ_DEPTH_LIMITED(Area.DEPTH
            .rule(
                    "The agreed number of outstanding READs limits the rate",
                    "For most of the time that it read, the reader had as many READs outstanding as were agreed, and sent a new one as soon as one finished. This is not a fault.",
                    "If READ throughput is too low, raise the reader's initiator_depth and its peer's responder_resources, or use larger READs.")
            .needs(Need.DEPTH_LIMIT, Need.ANSWERS)),
    READ_DEPTH_ABOVE_AGREED(Area.DEPTH
            .rule(
                    "More READs were outstanding than agreed, for a known reason",
                    "Either the reply granted more than was asked, and Linux then uses the larger number, or the drivers rounded the depth up to a power of two. Neither is a fault.",
                    "Nothing, unless the peer is a device that holds exactly the depth it advertised.")
            .needs(Need.DEPTH_LIMIT));

    private final Definition definition;

    DepthRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
