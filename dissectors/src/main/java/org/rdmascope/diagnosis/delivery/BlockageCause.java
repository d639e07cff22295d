package org.rdmascope.diagnosis.delivery;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Explanation;
import org.rdmascope.diagnosis.OtherTraffic;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.Area;
import org.rdmascope.model.rule.Definition;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.Symptom;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Stall;

/** Why a sender never got through. Each is a finding of its own; a new cause needs only a constant here. */
public enum BlockageCause implements Rule, Explanation<Blockage> {
    PSN_MISMATCH(Area.STALLS
            .rule(
                    "The ends disagree about the first PSN",
                    "The receiver expects another PSN than the sender began with, so it takes every packet as out of sequence or as a duplicate.",
                    "Compare the sender's sq_psn with the receiver's rq_psn, and how the program exchanges them.")
            .cutsOffHosts()) {
        @Override
        public @Nullable Fit fit(Blockage blockage) {
            Stall stall = blockage.stall();
            Stall.Resend resumed = stall.resumed();
            boolean isAhead = stall.trigger() == Stall.Trigger.SEQUENCE_NAK && stall.stuck() == null;
            if (!stall.fromStart()
                    || resumed == null
                    || blockage.connection().transport.isByteStream()
                    || (!isAhead && stall.answers().beyond() < 0)) {
                return null;
            }
            long expected = isAhead ? stall.awaited() : (stall.answers().beyond() + 1) % PSNS;
            boolean isFar = Math.floorMod(resumed.sequence() - expected + PLAUSIBLE_HOLE, PSNS) > 2 * PLAUSIBLE_HOLE;
            return fits(
                    isFar ? Strength.PROVEN : Strength.SPECIFIC,
                    Sentence.of("{receiver} expects PSN {expected}, and {sender} keeps beginning at PSN {sent}")
                            .host(blockage.to().address)
                            .number(expected)
                            .host(blockage.from().address)
                            .number(resumed.sequence()),
                    "Compare the sender's sq_psn with the receiver's rq_psn.");
        }
    },
    PATH_MTU(Area.STALLS
            .rule(
                    "Only large packets die",
                    "Small packets get through, and the first of a larger size never does. A link or a host on the path has a smaller MTU than the ends use, and drops silently.",
                    "Ping with a packet of that size and fragmentation forbidden. Give every port on the path the same MTU, or lower it at both ends.")
            .is(Symptom.BLOCKED)
            .cutsOffHosts()) {
        @Override
        public @Nullable Fit fit(Blockage blockage) {
            Sentence words = TooLarge.in(blockage);
            return words == null
                    ? null
                    : fits(
                            Strength.SPECIFIC,
                            words.and(": an MTU on the path is too small"),
                            "Ping with a packet of that size and fragmentation forbidden.");
        }
    },
    ROCE_VERSION_MISMATCH(Area.STALLS
            .rule(
                    "The ends use different RoCE versions",
                    "One sends RoCEv1 and the other RoCEv2. Some adapters accept both on one link; others drop the version that their queue pair was not set up for.",
                    "Choose GID indexes of the same type at both ends; show_gids lists them.")
            .is(Symptom.BLOCKED)
            .cutsOffHosts()) {
        @Override
        public @Nullable Fit fit(Blockage blockage) {
            Transport own = blockage.from().transport;
            boolean peerDiffers = blockage.all().stream()
                    .map(ends -> ends.to().transport)
                    .anyMatch(other -> other != null && other != own && other.isOnEthernet());
            boolean ownWorked = blockage.all().stream()
                    .anyMatch(ends -> ends.from().transport == own && ends.to().transport == own);
            if (own == null
                    || !peerDiffers
                    || ownWorked
                    || !own.isOnEthernet()
                    || !blockage.stall().fromStart()) {
                return null;
            }
            return fits(
                    Strength.SPECIFIC,
                    Sentence.of("{older} speaks RoCEv1 and {newer} speaks RoCEv2")
                            .host((own == Transport.ROCEV1 ? blockage.from() : blockage.to()).address)
                            .host((own == Transport.ROCEV1 ? blockage.to() : blockage.from()).address),
                    "Compare the type of the GID index that each end uses.");
        }
    },
    PARTITION_MISMATCH(Area.STALLS
            .rule(
                    "The ends are in different partitions",
                    "A port silently drops packets whose P_Key names another partition, or if both ends are limited members.",
                    "Compare the P_Key index of the two queue pairs with the ports' tables, and read the receiver's P_Key violation counter.")
            .is(Symptom.BLOCKED)
            .cutsOffHosts()) {
        @Override
        public @Nullable Fit fit(Blockage blockage) {
            int own = blockage.from().partitionKey;
            if (own == Endpoint.UNKNOWN
                    || !blockage.stall().fromStart()
                    || blockage.all().stream()
                            .anyMatch(ends -> ends.from().partitionKey == own
                                    && ends.from().lastAnsweredTime != Long.MIN_VALUE)) {
                return null;
            }
            return blockage.all().stream()
                    .map(ends -> ends.to().partitionKey)
                    .filter(peers -> peers != Endpoint.UNKNOWN
                            && ((own & PARTITION) != (peers & PARTITION) || ((own | peers) & FULL_MEMBER) == 0))
                    .findFirst()
                    .map(peers -> fits(
                            Strength.SPECIFIC,
                            Sentence.of(
                                            "packets from {sender} with P_Key {p_key} never get through, and {receiver} uses P_Key {peer_p_key}")
                                    .host(blockage.from().address)
                                    .text(Hex.partitionKey(own))
                                    .host(blockage.to().address)
                                    .text(Hex.partitionKey(peers)),
                            "Compare the P_Key tables, and read the receiver's P_Key violation counter."))
                    .orElse(null);
        }
    },
    PSN_WRAP(Area.STALLS
            .rule(
                    "A queue pair dies where its PSN wraps",
                    "A PSN has 24 bits, and 0 follows 0xffffff. The connection worked up to that point and not beyond it, which chance does once in millions of times.",
                    "Report it to the maker of the receiver's adapter or driver. To confirm it, set the starting PSN just below 0xffffff.")
            .is(Symptom.BLOCKED)
            .explains(Symptom.SILENCE, Symptom.STUCK_WORK, Symptom.HANG_UP)) {
        @Override
        public @Nullable Fit fit(Blockage blockage) {
            Stall stall = blockage.stall();
            // The last answer may be for a packet a little before the wrap, in the same message.
            boolean isAtWrap = (stall.awaited() + NEAR_THE_WRAP) % PSNS <= NEAR_THE_WRAP;
            return isAtWrap
                            && !blockage.neverWorked()
                            && !stall.fromStart()
                            && !blockage.connection().transport.isByteStream()
                    ? fits(
                            Strength.SPECIFIC,
                            Sentence.of(
                                            "{receiver} stops answering {sender} exactly where the PSN wraps from 0xffffff to 0")
                                    .host(blockage.to().address)
                                    .host(blockage.from().address),
                            "Set the starting PSN just below 0xffffff, and see whether it fails at once.")
                    : null;
        }
    },
    NOT_ROUTABLE(Area.STALLS
            .rule(
                    "The packets cannot cross a router",
                    "RoCEv1 has no IP header, and a link-local address is valid only on its own link, so no router passes such packets. The sender reaches its peer only by way of one.",
                    "Choose the GID index of RoCEv2 with the host's IP address, at both ends; show_gids lists them.")
            .is(Symptom.BLOCKED)
            .cutsOffHosts()) {
        @Override
        public @Nullable Fit fit(Blockage blockage) {
            boolean wasEverHeard = blockage.all().stream().anyMatch(ends -> ends.to().lastTime != Long.MIN_VALUE);
            OtherTraffic.Answer contact = blockage.isUnroutable() && blockage.neverWorked() && !wasEverHeard
                    ? blockage.routedContact()
                    : null;
            return contact == null
                    ? null
                    : fits(
                            Strength.SPECIFIC,
                            Sentence.of(
                                            "{sender} sends {kind}, which no router passes, straight to MAC address {mac}; the host that it had just talked with, {contact}, is reached by way of {router}")
                                    .host(blockage.from().address)
                                    .text(
                                            blockage.from().transport == Transport.ROCEV1
                                                    ? "RoCEv1"
                                                    : "to a link-local address")
                                    .mac(blockage.from().destinationMac)
                                    .host(contact.from())
                                    .mac(contact.fromMac()),
                            "Choose a RoCEv2 GID with an IP address.");
        }
    },
    WRONG_MAC_ADDRESS(Area.STALLS
            .rule(
                    "Packets go to another MAC address",
                    "Packets for a host go to another MAC address than the one that worked or that its own come from, and have no effect. The peer was given a wrong address, or another host has taken the IP address.",
                    "Compare the address that each end was given with the one that the other uses, and look for a duplicate IP address or a stale neighbour entry.")
            .is(Symptom.BLOCKED)
            .explainsBetweenHosts(
                    Symptom.MISDELIVERY,
                    Symptom.SILENCE,
                    Symptom.STUCK_WORK,
                    Symptom.HANG_UP,
                    Symptom.NO_CONNECTION,
                    Symptom.SLOWNESS)) {
        @Override
        public @Nullable Fit fit(Blockage blockage) {
            String test = "Look up the address in the neighbour table of the host that sends to it.";
            Stall stall = blockage.stall();
            if (stall.detour() != null && !blockage.isIgnoring()) {
                return fits(Strength.SPECIFIC, Phrases.detour(stall, stall.detour()), test);
            }
            // Behind redundant routers the two directions differ in their addresses, so it counts only if they never
            // worked that way.
            Endpoint from = blockage.from();
            Endpoint to = blockage.to();
            boolean neverWorked = stall.fromStart() || (to.workingMac != 0 && to.workingMac != to.destinationMac);
            if (!blockage.isIgnoring()
                    || !neverWorked
                    || to.destinationMac == 0
                    || from.sourceMac == 0
                    || to.destinationMac == from.sourceMac) {
                return null;
            }
            return fits(
                    Strength.SPECIFIC,
                    Sentence.of(
                                    "{sender} sends its answers for {receiver} to MAC address {used}, but that host's packets come from {own}")
                            .host(to.address)
                            .host(from.address)
                            .mac(to.destinationMac)
                            .mac(from.sourceMac),
                    test);
        }
    },
    ONE_WAY_PATH(Area.STALLS
            .rule(
                    "The path is dead in one direction",
                    "One host keeps sending, and reacts to nothing that the other sends. Those packets pass the capture point and die after it.",
                    "Look between the capture point and the host that hears nothing: its firewall, access lists, and the route and VLAN towards it.")
            .is(Symptom.BLOCKED)
            .cutsOffHosts()) {
        @Override
        public @Nullable Fit fit(Blockage blockage) {
            Stall stall = blockage.stall();
            boolean isIgnoring = blockage.isIgnoring();
            if ((blockage.othersAnswered() > 0 && !isIgnoring)
                    || stall.answers().naks() > 0) {
                return null;
            }
            // A host that hears nothing repeats its own messages though they are answered, or gives up on several
            // connections at once.
            // What it sent early in the stall may have been its last, as a dying host's queue pairs do not all stop at
            // once.
            long stuck = stall.began() + stall.span().nanos() / 3;
            boolean repeats = blockage.all().stream().anyMatch(ends -> ends.to().lastResentTime > stuck);
            long unheard = blockage.all().stream()
                    .filter(ends -> ends.from().lastResentTime > stall.began()
                            && ends.from().lastAnsweredTime < stall.tries().firstTime()
                            && ends.to().lastTime
                                    > Math.max(stuck, stall.tries().firstTime()))
                    .count();
            if (!repeats && (isIgnoring || unheard <= 1)) {
                return null;
            }
            Endpoint unheardEnd = isIgnoring ? blockage.to() : blockage.from();
            Endpoint deaf = isIgnoring ? blockage.from() : blockage.to();
            OtherTraffic.Answer other = blockage.otherAnswer(deaf, unheardEnd);
            if (other != null) {
                // A queue pair that was given wrong numbers looks the same, and needs no filter that picks out RDMA.
                return stall.fromStart() && blockage.connection().setup == Setup.INFERRED
                        ? null
                        : fits(
                                Strength.GENERAL,
                                Sentence.of(
                                                "RDMA is blocked in one direction: none from {sender} has any effect on {receiver}, which still sends its own, and answers {protocol} (frame {answer_frame})")
                                        .host(unheardEnd.address)
                                        .host(deaf.address)
                                        .text(other.what())
                                        .frame(other.at().frame()),
                                "Look for a filter on this port or class of traffic.");
            }
            return fits(
                    Strength.GENERAL,
                    Sentence.of(
                                    "the path is dead in one direction: nothing from {sender} has any effect on {receiver}, whose own packets still arrive")
                            .host(unheardEnd.address)
                            .host(deaf.address),
                    "Capture at the host that hears nothing.");
        }
    },
    ANSWERS_IGNORED(Area.STALLS
            .rule(
                    "Answers pass the capture point and have no effect",
                    "The peer got the request and answered each copy of it, and the sender kept repeating it. The answers die after the capture point, or the sender discards them.",
                    "Check the firewall of the sender, and that the peer sends its answers to the right address and queue pair.")
            .is(Symptom.BLOCKED)
            .cutsOffHosts()) {
        @Override
        public @Nullable Fit fit(Blockage blockage) {
            if (!blockage.isIgnoring() || ONE_WAY_PATH.fit(blockage) != null) {
                return null;
            }
            Sentence words = Sentence.of(
                            "the answers from {receiver} pass the capture point, and {sender} acts as if none came")
                    .host(blockage.to().address)
                    .host(blockage.from().address);
            OtherTraffic.Answer other = blockage.otherAnswer(blockage.from(), blockage.to());
            if (other != null) {
                words = words.and(", though it answers that host's {protocol}").text(other.what());
            }
            if (other != null
                    && blockage.stall().fromStart()
                    && blockage.connection().setup == Setup.INFERRED
                    && blockage.from().qp != Endpoint.UNKNOWN) {
                words = words.and("; they never had an effect, so QP {qp}, which they name, may not be its own")
                        .qp(blockage.from().qp);
            }
            return fits(Strength.GENERAL, words, "Capture at the sender.");
        }
    };

    public static final List<BlockageCause> ALL = List.of(values());

    /** No sender has more packets in flight than this behind a lost one, for all of its retries. */
    private static final int PLAUSIBLE_HOLE = 1024;

    private static final int PSNS = 1 << 24;
    private static final int NEAR_THE_WRAP = 16;
    private static final int PARTITION = 0x7fff;
    private static final int FULL_MEMBER = 0x8000;

    @SuppressWarnings("ImmutableEnumChecker") // Its sets are unmodifiable.
    private final Definition definition;

    BlockageCause(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }

    final Fit fits(Strength strength, Sentence words, String test) {
        Claim claim =
                new Claim(this, Severity.ERROR, words).variant(words.words()).alsoOnOthers();
        return new Fit(strength, strength == Strength.PROVEN ? claim : claim.likely(), test);
    }
}
