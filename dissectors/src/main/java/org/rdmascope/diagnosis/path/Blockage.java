package org.rdmascope.diagnosis.path;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Stall;

/** A stall that never ended, beside the other traffic of its two hosts. It asks each explanation whether it fits. */
final class Blockage {
    /** The largest RoCE payload that fits a frame of 1500 bytes, and a TCP payload that fits through any tunnel. */
    private static final int SAFE_PACKET = 1024;

    private static final int SAFE_SEGMENT = 1200;

    /** No sender has more packets in flight than this behind a lost one, for all of its retries. */
    private static final int PLAUSIBLE_HOLE = 1024;

    private static final int PSNS = 1 << 24;
    private static final int PARTITION = 0x7fff;
    private static final int FULL_MEMBER = 0x8000;

    private final Stall stall;
    private final Connection connection;
    private final Endpoint from;
    private final Endpoint to;
    private final List<Neighbours.Ends> all;

    Blockage(Stall stall, Neighbours neighbours) {
        this.stall = stall;
        connection = stall.connection();
        from = stall.from();
        to = stall.to();
        all = neighbours.between(from.address, to.address);
    }

    static boolean mayExceedMtu(Transport transport, long payload) {
        return payload > (transport.isByteStream() ? SAFE_SEGMENT : SAFE_PACKET);
    }

    /** The strongest explanations that fit. None if the packets are corrupt, which has a finding of its own. */
    List<Explanation> explanations() {
        if (CrcCheck.wereDropped(connection, stall.sender())
                && from.badCrcs.frames.count() + from.badChecksums.frames.count()
                        >= stall.tries().rounds()) {
            return List.of();
        }
        List<Explanation> fitting = Stream.of(
                        startPsn(),
                        largePackets(),
                        roceVersion(),
                        partition(),
                        macAddress(),
                        oneWay(),
                        ignoredAnswers())
                .filter(Objects::nonNull)
                .sorted(Comparator.comparing(Explanation::strength))
                .toList();
        return fitting.stream()
                .filter(one -> one.strength() == fitting.get(0).strength())
                .toList();
    }

    /** How many other connections of the two hosts, open at the time, got answers after this one had stopped getting them. */
    long othersAnswered() {
        long since = Math.min(stall.tries().firstTime(), stall.began() + 4 * from.roundTrip);
        return all.stream()
                .filter(ends -> ends.connection() != connection
                        && ends.connection().start.time() < stall.tries().lastTime()
                        && ends.from().lastAnsweredTime > since)
                .count();
    }

    private boolean isIgnoring() {
        return stall.tries().ignored() > 0;
    }

    private @Nullable Explanation startPsn() {
        Stall.Resend resumed = stall.resumed();
        if (!stall.fromStart() || resumed == null || connection.transport.isByteStream()) {
            return null;
        }
        boolean isAhead = stall.trigger() == Stall.Trigger.SEQUENCE_NAK && stall.stuck() == null;
        if (!isAhead && stall.answers().beyond() < 0) {
            return null;
        }
        long expected = isAhead ? stall.awaited() : (stall.answers().beyond() + 1) % PSNS;
        boolean isFar = Math.floorMod(resumed.sequence() - expected + PLAUSIBLE_HOLE, PSNS) > 2 * PLAUSIBLE_HOLE;
        return new Explanation(
                PathRule.PSN_MISMATCH,
                isFar ? Explanation.Strength.PROVEN : Explanation.Strength.SPECIFIC,
                Sentence.of("{receiver} expects PSN {expected}, and {sender} keeps beginning at PSN {sent}")
                        .host(to.address)
                        .number(expected)
                        .host(from.address)
                        .number(resumed.sequence()),
                "Compare the sender's sq_psn with the receiver's rq_psn.");
    }

    private @Nullable Explanation largePackets() {
        Stall.Resend stuck = stall.stuck();
        if (stuck == null) {
            return neverAtTheTap();
        }
        if (stuck.replySize() > 0) {
            return isIgnoring()
                            || stall.trigger() == Stall.Trigger.RESPONSE_MISSED
                            || from.lastAnsweredTime != Long.MIN_VALUE
                            || connection.setup != Setup.INFERRED
                    ? tooLarge(
                            to.address,
                            from.address,
                            stuck.replySize(),
                            largest(ends -> ends.to().largestDelivered),
                            "READ responses")
                    : null;
        }
        boolean smallOnesPass = connection.setup != Setup.INFERRED
                || all.stream().anyMatch(ends -> ends.from().lastAnsweredTime != Long.MIN_VALUE)
                || stall.answers().naks() > 0;
        return smallOnesPass && !isIgnoring()
                ? tooLarge(
                        from.address,
                        to.address,
                        stuck.size(),
                        largest(ends -> ends.from().largestDelivered),
                        "packets")
                : null;
    }

    /** The peer asks again and again for what dies before the tap, while what follows it passes. */
    private @Nullable Explanation neverAtTheTap() {
        SetupMessage.CmRequest terms = connection.cmTerms();
        int passed = largest(ends -> ends.from().largestSent);
        if (stall.answers().missingBytes() > 0) {
            return passed < stall.answers().missingBytes()
                            && !mayExceedMtu(connection.transport, passed)
                            && mayExceedMtu(
                                    connection.transport, stall.answers().missingBytes())
                    ? mtu(Sentence.of(
                                    "{missing} from {sender} to {receiver} never pass, while segments of up to {passed} do")
                            .count(stall.answers().missingBytes(), "byte")
                            .host(from.address)
                            .host(to.address)
                            .count(passed, "byte"))
                    : null;
        }
        return terms == null ? null : tooLarge(from.address, to.address, terms.mtu(), passed, "packets");
    }

    private int largest(ToIntFunction<Neighbours.Ends> size) {
        return all.stream().mapToInt(size).max().orElse(0);
    }

    private @Nullable Explanation tooLarge(Address sender, Address receiver, int failed, int passed, String what) {
        if (failed <= passed || !mayExceedMtu(connection.transport, failed)) {
            return null;
        }
        Sentence words = Sentence.of(what + " of {failed} from {sender} to {receiver} never get through, ")
                .count(failed, "byte")
                .host(sender)
                .host(receiver);
        return mtu(
                passed > 0
                        ? words.and("while those of up to {passed} do").count(passed, "byte")
                        : words.and("while the small ones of the set-up and the acknowledgments do"));
    }

    private static Explanation mtu(Sentence words) {
        return new Explanation(
                PathRule.PATH_MTU,
                Explanation.Strength.SPECIFIC,
                words.and(": an MTU on the path is too small"),
                "Ping with a packet of that size and fragmentation forbidden.");
    }

    private @Nullable Explanation roceVersion() {
        Transport own = from.transport;
        Transport peers = all.stream()
                .map(ends -> ends.to().transport)
                .filter(other -> other != null && other != own && other.isOnEthernet())
                .findFirst()
                .orElse(null);
        boolean ownWorked = all.stream().anyMatch(ends -> ends.from().transport == own && ends.to().transport == own);
        if (own == null || peers == null || ownWorked || !own.isOnEthernet() || !stall.fromStart()) {
            return null;
        }
        return new Explanation(
                PathRule.ROCE_VERSION_MISMATCH,
                Explanation.Strength.SPECIFIC,
                Sentence.of("{older} speaks RoCEv1 and {newer} speaks RoCEv2")
                        .host((own == Transport.ROCEV1 ? from : to).address)
                        .host((own == Transport.ROCEV1 ? to : from).address),
                "Compare the type of the GID index that each end uses.");
    }

    private @Nullable Explanation partition() {
        int own = from.partitionKey;
        if (own == Endpoint.UNKNOWN
                || !stall.fromStart()
                || all.stream()
                        .anyMatch(ends ->
                                ends.from().partitionKey == own && ends.from().lastAnsweredTime != Long.MIN_VALUE)) {
            return null;
        }
        return all.stream()
                .map(ends -> ends.to().partitionKey)
                .filter(peers -> peers != Endpoint.UNKNOWN && !mayTalk(own, peers))
                .findFirst()
                .map(peers -> new Explanation(
                        PathRule.PARTITION_MISMATCH,
                        Explanation.Strength.SPECIFIC,
                        Sentence.of(
                                        "packets from {sender} with P_Key {p_key} never get through, and {receiver} uses P_Key {peer_p_key}")
                                .host(from.address)
                                .text(Hex.partitionKey(own))
                                .host(to.address)
                                .text(Hex.partitionKey(peers)),
                        "Compare the P_Key tables, and read the receiver's P_Key violation counter."))
                .orElse(null);
    }

    private static boolean mayTalk(int one, int other) {
        return (one & PARTITION) == (other & PARTITION) && ((one | other) & FULL_MEMBER) != 0;
    }

    /** Behind redundant routers the two directions differ in their addresses, so it counts only if they never worked that way. */
    private @Nullable Explanation macAddress() {
        String test = "Look up the address in the neighbour table of the host that sends to it.";
        Stall.Detour detour = stall.detour();
        if (detour != null && !isIgnoring()) {
            return new Explanation(
                    PathRule.WRONG_MAC_ADDRESS, Explanation.Strength.SPECIFIC, detour(stall, detour), test);
        }
        boolean neverWorked = stall.fromStart() || (to.workingMac != 0 && to.workingMac != to.destinationMac);
        if (!isIgnoring()
                || !neverWorked
                || to.destinationMac == 0
                || from.sourceMac == 0
                || to.destinationMac == from.sourceMac) {
            return null;
        }
        return new Explanation(
                PathRule.WRONG_MAC_ADDRESS,
                Explanation.Strength.SPECIFIC,
                Sentence.of(
                                "{sender} sends its answers for {receiver} to MAC address {used}, but that host's packets come from {own}")
                        .host(to.address)
                        .host(from.address)
                        .mac(to.destinationMac)
                        .mac(from.sourceMac),
                test);
    }

    static Sentence detour(Stall stall, Stall.Detour detour) {
        return Sentence.of(
                        "{sender} began to send its packets for {receiver} to MAC address {used} in place of {working}, and they went unanswered")
                .host(stall.from().address)
                .host(stall.to().address)
                .mac(detour.mac())
                .mac(detour.workingMac());
    }

    /** A host that hears nothing repeats its own messages though they are answered, or gives up on several connections at once. */
    private @Nullable Explanation oneWay() {
        if ((othersAnswered() > 0 && !isIgnoring()) || stall.answers().naks() > 0) {
            return null;
        }
        boolean repeats = all.stream().anyMatch(ends -> ends.to().lastResentTime > stall.began());
        boolean allAreUnheard = !isIgnoring()
                && all.stream()
                                .filter(ends -> ends.from().lastResentTime > stall.began()
                                        && ends.from().lastAnsweredTime
                                                < stall.tries().firstTime()
                                        && ends.to().lastTime > stall.tries().firstTime())
                                .count()
                        > 1;
        if (!repeats && !allAreUnheard) {
            return null;
        }
        Endpoint deaf = isIgnoring() ? from : to;
        Endpoint unheard = isIgnoring() ? to : from;
        return new Explanation(
                PathRule.ONE_WAY_PATH,
                Explanation.Strength.GENERAL,
                Sentence.of(
                                "the path is dead in one direction: nothing from {sender} has any effect on {receiver}, whose own packets still arrive")
                        .host(unheard.address)
                        .host(deaf.address),
                "Capture at the host that hears nothing.");
    }

    private @Nullable Explanation ignoredAnswers() {
        if (!isIgnoring() || oneWay() != null) {
            return null;
        }
        return new Explanation(
                PathRule.ANSWERS_IGNORED,
                Explanation.Strength.GENERAL,
                Sentence.of("the answers from {receiver} pass the tap, and {sender} acts as if none came")
                        .host(to.address)
                        .host(from.address),
                "Capture at the sender.");
    }
}
