package org.rdmascope.model;

import java.io.Serializable;
import java.util.Map;

/** What the handshake made of the read depths, and which rules it broke on the way. */
public record Negotiation(Sides<ReadLimit> byReader, Outcome outcome, Map<Flaw, Side> flaws) implements Serializable {
    public enum Outcome {
        AGREED("agreed as asked"),
        REDUCED("the reply lowered what was asked"),
        ONE_WAY("only one side may read, as is usual for storage protocols"),
        NO_READS("neither side may read"),
        MORE_THAN_ASKED("the reply granted more than was asked"),
        REPLY_ORD_TOO_HIGH("the reply's ORD is above the request's IRD"),
        REFUSED_FOR_DEPTH("refused over the read depth"),
        REFUSED_LIKELY_FOR_DEPTH(
                "refused after a reply whose ORD is above the request's IRD; the depth is a likely cause"),
        REFUSED("the set-up was refused"),
        PARTIAL("only one of request and reply is in the capture"),
        UNKNOWN("no handshake in the capture"),
        NOT_NEGOTIATED("the handshake carries no depths"),
        LEFT_TO_UPPER_LAYER("both sides left the depths to the upper layer (0x3FFF)"),
        ONE_DIRECTION_OPEN("one direction was left to the upper layer (0x3FFF)"),
        BOTH_SWITCHED_OFF("the request left one depth open (0x3FFF) and the reply both, as nes and irdma do"),
        OPEN_UNASKED("the reply left a depth open (0x3FFF) that the request had stated, as nes did before its fix"),
        OPEN_NOT_ECHOED("the request left a depth open (0x3FFF) and the reply stated one");

        private final String words;

        Outcome(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** Against RFC 6581. Each comes with the side that sent it. */
    public enum Flaw {
        ORD_ABOVE_IRD("the Reply's ORD is above the Request's IRD (section 9.1)"),
        OPEN_NOT_ECHOED("the Reply does not echo the Request's 0x3FFF (section 9.1)"),
        ENHANCED_MISMATCH("only one of Request and Reply is enhanced (section 10)"),
        ENHANCED_IN_REVISION_1("a revision 1 frame has the enhanced bit (section 6)"),
        DEPTHS_MISSING("an enhanced frame is too short to hold IRD and ORD (section 9)"),
        PEER_TO_PEER_MISMATCH("the Reply's peer-to-peer bit differs from the Request's (section 9.2)"),
        RTR_WITHOUT_PEER_TO_PEER("a frame lists ready-to-receive kinds without the peer-to-peer bit (section 9.2)"),
        NO_RTR_LISTED("a peer-to-peer frame lists no ready-to-receive kind (section 9.2)"),
        READ_RTR_WITHOUT_ROOM("the Reply accepts only a Read as ready-to-receive but has IRD 0 (section 9.1)"),
        WRONG_FIRST_MESSAGE(
                "the first FPDU is not a ready-to-receive message of a kind that the Reply accepts (section 9.2)");

        private final String words;

        Flaw(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }
}
