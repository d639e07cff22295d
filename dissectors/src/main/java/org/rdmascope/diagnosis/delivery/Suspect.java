package org.rdmascope.diagnosis.delivery;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.event.Stall;

/** What may have silenced a peer, where no cause stands out. The advice names those that the capture does not rule out. */
enum Suspect {
    HEAVY_LOSS(
            "The path was losing packets, so read the drop counters along it, and check that PFC or ECN covers this traffic.") {
        @Override
        boolean isLeftBy(Facts facts) {
            return facts.beganWithLoss;
        }
    },
    NOT_ROUTED(
            "Check that the two hosts are on one link, since no router passes these packets; across subnets, choose a RoCEv2 GID with an IP address.") {
        @Override
        boolean isLeftBy(Facts facts) {
            return facts.blockage.isUnroutable() && facts.neverWorked() && !facts.pairWorks;
        }
    },
    SMALL_MTU(
            "No packet as large as the unanswered one has got through, so ping with that size and fragmentation forbidden, in case a link has an unusually small MTU.") {
        @Override
        boolean isLeftBy(Facts facts) {
            Stall.Resend stuck = facts.blockage.stall().stuck();
            int passed = facts.blockage.largest(ends -> ends.from().largestDelivered);
            return stuck != null
                    && passed > 0
                    && stuck.size() > Math.max(passed, FITS_ANY_LINK)
                    && !facts.blockage.connection().transport.mayExceedMtu(stuck.size());
        }
    },
    PEER_DOWN("Check whether the peer and its link are up.") {
        @Override
        boolean isLeftBy(Facts facts) {
            return !facts.peerIsUp();
        }
    },
    SENDERS_LINK("Check the sender's own link beyond the capture point.") {
        @Override
        boolean isLeftBy(Facts facts) {
            return facts.peerServesOthers && !facts.senderWorks && !facts.pathWorks();
        }
    },
    PATH_DOWN("Check the route and the links between these two hosts, since each works with others.") {
        @Override
        boolean isLeftBy(Facts facts) {
            return facts.peerServesOthers && facts.senderWorks && !facts.pathWorks();
        }
    },
    WRONG_ADDRESS("Compare what the two ends were told: the address or GID index, and the P_Key.") {
        @Override
        boolean isLeftBy(Facts facts) {
            return facts.isSetUpByHand() && !facts.pairWorks;
        }
    },
    NOT_READY(
            "Check that the peer's QP had reached RTR before the first packet came, and that each end was given the other's current QP number.") {
        @Override
        boolean isLeftBy(Facts facts) {
            return facts.isSetUpByHand();
        }
    },
    QUEUE_PAIR_GONE(
            "Check whether the peer's QP still exists and is not in error, as after a crash of its program or an overrun of its CQ.") {
        @Override
        boolean isLeftBy(Facts facts) {
            return !facts.isStream() && !facts.isSetUpByHand();
        }
    },
    FILTER("Check that nothing filters UDP port 4791.") {
        @Override
        boolean isLeftBy(Facts facts) {
            return facts.blockage.from().transport == Transport.ROCEV2
                    && !facts.pairWorks
                    && (facts.isSetUpByHand() || facts.answersOtherwise);
        }
    },
    STATE_LOST("Look for a firewall or NAT that has lost this connection's state.") {
        @Override
        boolean isLeftBy(Facts facts) {
            return facts.isStream();
        }
    },
    ONE_OF_EQUAL_PATHS(
            "If the ends are well, one of several equal paths may be dead; the source port chooses among them.") {
        @Override
        boolean isLeftBy(Facts facts) {
            return facts.pathWorks() && facts.blockage.from().dataLabels.sourcePort() != Packet.ABSENT;
        }
    };

    /** The payload that fits the 576 bytes of IPv4's smallest MTU in use. */
    private static final int FITS_ANY_LINK = 512;

    /** What worked while the sender got no answer. */
    record Facts(
            Blockage blockage,
            boolean beganWithLoss,
            boolean pairWorks,
            boolean answersOtherwise,
            boolean peerServesOthers,
            boolean senderWorks) {
        static Facts of(Blockage blockage) {
            Stall.Trigger trigger = blockage.stall().trigger();
            return new Facts(
                    blockage,
                    trigger == Stall.Trigger.SEQUENCE_NAK || trigger == Stall.Trigger.DUPLICATE_ACKS,
                    blockage.othersAnswered() > 0,
                    blockage.otherAnswer(blockage.to(), blockage.from()) != null,
                    blockage.othersServedBy(blockage.to()) > 0,
                    blockage.othersServedBy(blockage.from()) > 0);
        }

        boolean isStream() {
            return blockage.connection().transport.isByteStream();
        }

        boolean neverWorked() {
            return blockage.neverWorked();
        }

        boolean isSetUpByHand() {
            return neverWorked() && !isStream() && blockage.connection().setup == Setup.INFERRED;
        }

        boolean pathWorks() {
            return pairWorks || answersOtherwise;
        }

        boolean peerIsUp() {
            return pathWorks() || peerServesOthers;
        }
    }

    private final String test;

    Suspect(String test) {
        this.test = test;
    }

    abstract boolean isLeftBy(Facts facts);

    static String advice(Facts facts) {
        String tests = Stream.of(values())
                .filter(suspect -> suspect.isLeftBy(facts))
                .map(suspect -> suspect.test)
                .collect(Collectors.joining(" "));
        return facts.peerIsUp()
                ? tests
                : tests
                        + " The capture has no working traffic of the peer to compare with: ping it, or capture at the peer, to see whether the packets arrive.";
    }
}
