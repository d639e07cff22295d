package org.rdmascope.diagnosis.pace;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.flows.FlowWindow;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Operation;

/** How fast one host's messages to another move, and what their sender waits for. */
final class Throughput {
    private static final int FEWEST_MESSAGES = 16;
    private static final int FEWEST_PACKETS = 64;

    /** With fewer than this outstanding, each message waits for the one before. */
    private static final double ONE_AT_A_TIME = 1.5;

    private final Load load = new Load();
    private FrameCount frames = FrameCount.NONE;
    private long firstFrame;
    private long lastFrame;
    private long readBytes;
    private long transferNanos;
    private long recoveringNanos;
    private long unacknowledged;
    private long lastEnd;

    /** The gaps between the messages' ends, squared and summed, which shows how evenly they come. */
    private double squaredGaps;

    private long turns;
    private long turnNanos;
    private long turnNanosOnTheWay;

    /** The packets with data at the tap, and what the sequence numbers show beside them. */
    private long packets;

    private long wireBytes;
    private long marks;
    private long pausedNanos;
    private long missedPackets;
    private long missedBytes;

    /** A limit that the connection's own terms set, as a clause. */
    @Nullable
    Sentence statedLimit;

    void message(Operation message) {
        double gap = load.count == 0 ? 0 : (double) Math.max(0, message.dataEndTime - lastEnd);
        squaredGaps += gap * gap;
        lastEnd = Math.max(lastEnd, message.dataEndTime);
        long busyBefore = load.busyNanos;
        unacknowledged += message.connection.service.isReliable() ? 0 : 1;
        firstFrame = load.count == 0 ? message.firstFrame : firstFrame;
        lastFrame = message.lastFrame;
        load.add(message.firstTime, message.lastTime, message.bytesMoved());
        recoveringNanos += message.resentPackets > 0 ? load.busyNanos - busyBefore : 0;
        readBytes += message.kind == OperationKind.READ ? message.bytesMoved() : 0;
        transferNanos += message.kind.needsResponse() ? 0 : message.dataEndTime - message.firstTime;
    }

    void turn(long nanos, long onTheWay) {
        turns++;
        turnNanos += nanos;
        turnNanosOnTheWay += onTheWay;
    }

    void window(FlowWindow flow) {
        if (flow.result().carriesData()
                && flow.result().first() != null
                && flow.result().last() != null) {
            packets += flow.result().counts().dataPackets();
            wireBytes += flow.result().counts().dataBytes();
            marks += Math.max(
                    flow.result().counts().marks(), flow.result().counts().cnps());
            pausedNanos = pausedNanos + Objects.requireNonNullElse(flow.result().pausedNanos(), 0L);
            frames = frames.plus(new FrameCount(
                    1,
                    flow.result().first().frame(),
                    flow.result().last().frame(),
                    flow.dataStart(),
                    flow.dataStart() + flow.dataNanos()));
        }
    }

    void gap(Gap gap) {
        if (gap.connection().transport.isByteStream()) {
            missedBytes += gap.amount();
        } else {
            missedPackets += gap.amount();
        }
    }

    boolean takesTurns() {
        return 2 * turns >= FEWEST_MESSAGES && 4 * turns >= load.count;
    }

    long bytes() {
        return Math.max(load.bytes, isThinned() ? wireBytes : 0);
    }

    /** Whether the capture lacks so much that its messages say little. */
    private boolean isThinned() {
        return packets >= FEWEST_PACKETS / 2 && 10 * (missedPackets * (wireBytes / packets) + missedBytes) > wireBytes;
    }

    /** Null if there is too little to judge. {@code back} is of the other direction. */
    @Nullable
    Note summary(Pace pace, @Nullable Throughput back) {
        if (isThinned() && frames.span().nanos() > 0) {
            double sent =
                    (double) wireBytes * (double) (packets + missedPackets) / (double) packets + (double) missedBytes;
            Sentence words = Sentence.of(
                            "{sender} sends to {receiver} at about {rate}, by the sequence numbers; the capture holds {captured} of that")
                    .host(pace.from)
                    .host(pace.to)
                    .rate(8e9 * sent / (double) frames.span().nanos())
                    .share((double) wireBytes / sent);
            return new Note(
                    pace.observed(frames.span()).frames(frames.first(), frames.last()),
                    new Claim(ChangeRule.RATE_LIMIT, Severity.INFO, words)
                            .likely()
                            .advice(
                                    "To see what limits the rate, capture with a shorter snap length, so that fewer packets are dropped."),
                    frames.span().nanos());
        }
        Load.Reading whole = load.whole();
        if ((load.count < FEWEST_MESSAGES && (packets < FEWEST_PACKETS || load.count < 2))
                || whole.time() <= 0
                || whole.bytes() == 0) {
            return null;
        }
        Claim claim = back != null && takesTurns() && back.takesTurns() && evenness(whole) >= 0.1
                ? inTurns(pace, back)
                : streaming(pace, whole);
        return new Note(
                pace.observed(load.span()).frames(firstFrame, lastFrame), claim.times(load.count), whole.time());
    }

    /** 1 if the messages come like clockwork, and near 0 if a few pauses take all the time. */
    private double evenness(Load.Reading whole) {
        return (double) whole.time() * (double) whole.time() / Math.max(1, (double) load.count * squaredGaps);
    }

    private Claim inTurns(Pace pace, Throughput back) {
        double all = (double) load.whole().time();
        double own = (double) (turnNanos - turnNanosOnTheWay) / all;
        double peers = (double) (back.turnNanos - back.turnNanosOnTheWay) / all;
        long onTheWay = turnNanosOnTheWay + back.turnNanosOnTheWay;
        Sentence words = Sentence.of("{sender} and {receiver} take turns, and a round takes {round}")
                .host(pace.from)
                .host(pace.to)
                .nanos(Math.round(all / (double) turns));
        if (2.0 * (double) (onTheWay + transferNanos + back.transferNanos) >= all) {
            words = words.and(", mostly on the network and in the adapters");
        } else if (Math.max(own, peers) >= 0.5) {
            words = words.and(
                            onTheWay > 0
                                    ? ", mostly in the program at {slower}"
                                    : ", mostly at {slower} or on the way to it")
                    .host(own > peers ? pace.from : pace.to);
        }
        return new Claim(ChangeRule.RATE_LIMIT, Severity.INFO, words)
                .advice(
                        "Each side waits for the other, so the time of a round sets the rate. More bandwidth does not help.");
    }

    private Claim streaming(Pace pace, Load.Reading whole) {
        Sentence words = Sentence.of(
                        2 * readBytes > whole.bytes()
                                ? "{reader} reads from {responder} at {rate}"
                                : "{sender} sends to {receiver} at {rate}")
                .host(pace.from)
                .host(pace.to)
                .rate(whole.bitsPerSecond());
        String advice;
        if (statedLimit != null) {
            words = words.and(", limited by ").and(statedLimit);
            advice = "Raise that limit, or use larger messages.";
        } else if (2 * unacknowledged > load.count) {
            words = words.and(", and waits for no acknowledgment");
            advice = "Only the sender's program and its link set the pace.";
        } else if (2 * recoveringNanos > whole.time()) {
            words = words.and(", and spends most of the time on messages that it has to send again");
            advice = "Mend what makes it send them again.";
        } else if (whole.idleShare() > 0.5 && 4 * pausedNanos < whole.time()) {
            words = words.and(", and is idle for {idle} of the time").share(whole.idleShare());
            advice =
                    "Nothing at the capture point holds it back, so look at its program. If the capture was made far from it, it may also be waiting for acknowledgments that are on their way.";
        } else if (4 * pausedNanos >= whole.time() || (marks >= FEWEST_MESSAGES && 100 * marks >= packets)) {
            words = words.and(
                    4 * pausedNanos >= whole.time()
                            ? ", held back by pause frames"
                            : ", while its packets draw congestion marks");
            advice = "Look for the congested port on its path.";
        } else if (whole.depth() < ONE_AT_A_TIME && 2 * transferNanos < whole.busyNanos()) {
            words = words.and(", one message at a time, and waits {wait} for each to be answered")
                    .nanos(whole.openNanos() / load.count);
            advice = "Keep more messages in flight, or use larger ones.";
        } else if (2 * transferNanos >= whole.busyNanos()) {
            words = words.and(
                    ", and the time goes to the transfers themselves, as at the ceiling of a link, a shaper or an adapter");
            advice =
                    "Compare the rate with the speed of the slowest link, any rate limit, and the adapters' PCIe width.";
        } else if (evenness(whole) >= 0.5) {
            words = words.and(", steadily, with about {depth} in flight").count(Math.round(whole.depth()), "message");
            advice =
                    "If that is near the speed of the slowest link or of a rate limit, it is the ceiling. Otherwise keep more messages in flight.";
        } else {
            words = words.and(", in bursts of about {depth} with a wait for their answers between them")
                    .count(Math.round(whole.depth()), "message");
            advice = "Keep more messages in flight, or shorten the round trip.";
        }
        return new Claim(ChangeRule.RATE_LIMIT, Severity.INFO, words).advice(advice);
    }

    static String outstanding(Load.Reading whole, String noun) {
        return Words.count(Math.round(whole.depth()), noun) + " outstanding at a time"
                + (whole.idleShare() > 0.5
                        ? ", and none for " + Words.percent(whole.idleShare()) + " of the time"
                        : "");
    }
}
