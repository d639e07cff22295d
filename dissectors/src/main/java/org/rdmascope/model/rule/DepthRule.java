package org.rdmascope.model.rule;

/** The negotiation and use of ORD and IRD. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum DepthRule implements Rule {
    MPA_VIOLATION(
            Area.DEPTH.rule(
                    "The MPA handshake breaks RFC 6581",
                    "A start-up frame, or the first message after them, does something that the enhanced set-up forbids. Many stacks go on regardless, each with its own idea of the terms.",
                    "Compare the ORD and IRD that each driver programmed, and try both ends with the same MPA revision and peer-to-peer setting.")),
    READ_DEPTH_MISMATCH(Area.DEPTH
            .rule(
                    "The reply's ORD is above the request's IRD",
                    "The passive side says that it will have more READs outstanding than the active side offered to hold. Linux adopts the reply's number if its device allows that, and rejects otherwise.",
                    "Have the passive side accept with an initiator depth no larger than the responder resources of the request.")
            .needs(Need.DEPTH_LIMIT)),
    READ_DEPTH_EXCEEDED(Area.DEPTH
            .rule(
                    "More READs were outstanding than the responder granted",
                    "The capture shows more READs and atomics in flight than the responder's IRD, even after rounding that up to a power of two, or a READ where the depth is 0. A responder may refuse the excess, drop it, or serve it as Soft-RoCE does.",
                    "Compare the requester's max_rd_atomic with the responder's max_dest_rd_atomic, and look for code that sets them by hand after the handshake.")
            .needs(Need.DEPTH_LIMIT, Need.ANSWERS, Need.DEPTH_COUNT)
            .explains(Symptom.HANG_UP, Symptom.REFUSAL)),
    READ_DEPTH_LIMITED(Area.DEPTH
            .rule(
                    "READs were limited by the depth",
                    "The reader sat at its agreed depth for most of the time that it read, and sent a new READ as soon as one finished. This is not a fault.",
                    "If READ throughput is too low, raise the initiator depth and the peer's responder resources, or use larger READs.")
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
