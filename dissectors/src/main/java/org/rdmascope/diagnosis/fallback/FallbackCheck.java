package org.rdmascope.diagnosis.fallback;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.FallbackRule;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.protocol.spi.Obstacle;
import org.rdmascope.protocol.spi.PlainFlow;
import org.rdmascope.protocol.spi.TcpProtocol;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Opened;
import org.rdmascope.transport.event.RefusedConnect;
import org.rdmascope.transport.event.RepeatedConnect;
import org.rdmascope.transport.event.Tick;

/** Tells which protocols run on plain TCP though they could use RDMA, and why. */
public final class FallbackCheck implements Check {
    private static final int MOST_USES = 4096;
    private static final int MOST_FAILURES = 64;

    /** A use that has been quiet for this long is over. */
    private static final long OVER_NANOS = 60_000_000_000L;

    /** Ranks the notes without a reason: by the time that their bytes would take at about 100 Gb/s. */
    private static final int BYTES_PER_NANO = 12;

    private record Key(TcpProtocol protocol, Address client, Address server) {}

    /** What is said of one use. Those with the same variant differ only in their client. */
    private record Told(TcpUse use, Sentence reason, String advice, boolean isLikely, long frame) {
        String variant() {
            Obstacle obstacle = use.obstacle;
            return use.protocol + " " + use.server + " " + use.isKnownByContent + reason.template()
                    + (obstacle == null ? "" : obstacle.detail());
        }
    }

    private final Ledger ledger;
    private final Surroundings around;
    private final Ledger.Tally tally;

    /** The one that has been quiet for longest comes first. */
    private final Map<Key, TcpUse> uses = new LinkedHashMap<>(16, 0.75f, true);

    /** iWARP connects that failed before MPA began. */
    private final Deque<RdmaBeside.Failure> failedOnTcp = new ArrayDeque<>();

    /** When an RDMA connection last began at each address that an SMB server has offered. */
    private final Map<Address, Long> offeredAndUsed = new LinkedHashMap<>();

    private long bytesTold;
    private long leadingWeight = -1;
    private String leadingAdvice = "";

    public FallbackCheck(Ledger ledger, Surroundings around) {
        this.ledger = ledger;
        this.around = around;
        tally = ledger.follow(() -> tell(uses.values()));
    }

    @Override
    public void watch(Bus events) {
        events.on(PlainFlow.class, this::flow)
                .on(RefusedConnect.class, event -> {
                    TcpSegment reset = event.reset();
                    failedOnTcp(reset.destination, reset.source, reset.sourcePort, reset.moment(), true);
                })
                .on(RepeatedConnect.class, event -> {
                    TcpSegment syn = event.syn();
                    failedOnTcp(syn.source, syn.destination, syn.destinationPort, syn.moment(), false);
                })
                .on(Opened.class, opened -> opened(opened.connection()))
                .on(Tick.class, tick -> endQuiet(tick.now()))
                .on(CaptureEnded.class, ended -> tell(uses.values()));
    }

    /** Empty unless the findings account for so much of the capture that it must be the traffic that the user was after. */
    public Optional<String> adviceFor(CaptureFacts capture) {
        return bytesTold > 0 && 4 * bytesTold >= capture.bytes ? Optional.of(leadingAdvice) : Optional.empty();
    }

    private void flow(PlainFlow flow) {
        uses.computeIfAbsent(new Key(flow.protocol, flow.client, flow.server), unused -> new TcpUse(flow))
                .add(flow);
        Obstacle obstacle = flow.obstacle;
        if (obstacle != null && obstacle.frame() == flow.at.frame()) {
            obstacle.offered().forEach(address -> offeredAndUsed.putIfAbsent(address, Long.MIN_VALUE));
            while (offeredAndUsed.size() > MOST_USES) {
                offeredAndUsed.remove(offeredAndUsed.keySet().iterator().next());
            }
        }
        tally.changed();
        if (uses.size() > MOST_USES) {
            tell(List.of(
                    Objects.requireNonNull(uses.remove(uses.keySet().iterator().next()))));
        }
    }

    private void opened(Connection connection) {
        if (!offeredAndUsed.isEmpty()) {
            offeredAndUsed.replace(connection.passive.address, connection.start.time());
        }
    }

    private void failedOnTcp(Address client, Address server, int port, Moment at, boolean wasRefused) {
        if (TcpProtocol.onRdmaPort(port) != null && TcpProtocol.onTcpPort(port) == null) {
            failedOnTcp.add(new RdmaBeside.Failure(client, server, port, at, wasRefused, true));
            if (failedOnTcp.size() > MOST_FAILURES) {
                failedOnTcp.remove();
            }
        }
    }

    private void endQuiet(long now) {
        List<TcpUse> over = new ArrayList<>(0);
        for (Iterator<TcpUse> all = uses.values().iterator(); all.hasNext(); ) {
            TcpUse use = all.next();
            if (now - use.last.time() < OVER_NANOS) {
                break;
            }
            over.add(use);
            all.remove();
        }
        if (!over.isEmpty()) {
            tell(over);
            tally.changed();
        }
    }

    private void tell(Collection<TcpUse> all) {
        Map<String, List<Told>> alike = new LinkedHashMap<>();
        for (TcpUse use : all) {
            if (use.carriesData()) {
                use.rdma.update(around, failedOnTcp, ledger.now());
                if (isOnTcp(use)) {
                    Told told = told(use);
                    alike.computeIfAbsent(told.variant(), unused -> new ArrayList<>())
                            .add(told);
                }
            }
        }
        alike.values().forEach(this::settle);
    }

    private boolean isOnTcp(TcpUse use) {
        if (use.protocol == TcpProtocol.SMC) {
            return true;
        }
        // Until its framing is found, iWARP looks like any other TCP on that port.
        if (use.rdma.carriesTheData() || (!use.isKnownByContent && use.rdma.hasIwarp)) {
            return false;
        }
        Obstacle obstacle = use.obstacle;
        if (use.protocol != TcpProtocol.SMB
                || use.rdma.lastingFailure() != null
                || (obstacle != null && Reasons.rulesRdmaOut(obstacle))
                || use.lastBulkTime - (use.has(Obstacle.Kind.CAPABLE_INTERFACE) ? use.obstacleTime : use.start.time())
                        >= RdmaBeside.SETTLING_NANOS) {
            return true;
        }
        // SMB moves its first data on TCP. It may then have gone on from another address, or where the tap cannot see.
        return obstacle == null
                || (obstacle.offered().stream()
                                .noneMatch(address ->
                                        offeredAndUsed.getOrDefault(address, Long.MIN_VALUE) >= use.obstacleTime)
                        && (obstacle.offered().isEmpty()
                                || ledger.now() - use.lastBulkTime < RdmaBeside.SETTLING_NANOS));
    }

    private static Told told(TcpUse use) {
        Obstacle obstacle = use.obstacle;
        RdmaBeside.Failure failure = use.rdma.lastingFailure();
        boolean isFinal = obstacle != null && Reasons.rulesRdmaOut(obstacle);
        boolean isLikely = !use.isKnownByContent;
        Sentence reason = Sentence.EMPTY;
        String advice = Reasons.setUp(use.protocol);
        long frame = 0;
        if (obstacle != null && (isFinal || (failure == null && use.rdma.bytes == 0))) {
            boolean byClient = obstacle.by().equals(use.client);
            reason = Sentence.of(": ").and(Reasons.words(obstacle, byClient));
            advice = Reasons.advice(use.protocol, obstacle, byClient);
            frame = obstacle.frame();
            if (obstacle.kind() == Obstacle.Kind.CAPABLE_INTERFACE) {
                reason = reason.and(", and the capture shows no attempt of the client to connect to it");
                isLikely = true;
            }
        } else if (failure != null) {
            reason = Sentence.of(
                            failure.wasRefused()
                                    ? ": an RDMA connect to {listener} was refused"
                                    : ": an RDMA connect to {listener} got no answer")
                    .service(failure.server(), failure.port())
                    .and(failure.at().frame() < use.start.frame() ? " just before" : "");
            advice = "The client did try RDMA, so find out why that connect failed.";
            frame = failure.at().frame();
            isLikely |= !failure.isSure();
        } else if (use.rdma.bytes > 0) {
            reason = Sentence.of("; RDMA between them carried {rdma_bytes}, up to frame {rdma_frame}")
                    .size(use.rdma.bytes)
                    .frame(use.rdma.lastFrame);
        }
        if (use.rdma.worksForOthers) {
            reason = reason.and("; another protocol does use RDMA between them");
        }
        return new Told(use, reason, advice, isLikely, frame);
    }

    private void settle(List<Told> alike) {
        Told lead = Collections.max(alike, Comparator.comparingLong(told -> told.use.bytes));
        TcpUse use = lead.use;
        long bytes = alike.stream().mapToLong(told -> told.use.bytes).sum();
        TimeSpan span = alike.stream().map(told -> told.use.span()).reduce(use.span(), TimeSpan::with);
        Sentence words = Sentence.of(use.isKnownByContent ? "{protocol}" : "what its port suggests is {protocol}")
                .text(use.protocol.title())
                .and(" from {client}")
                .host(use.client);
        if (alike.size() > 1) {
            words = words.and(" and {others}").count(alike.size() - 1L, "other client");
        }
        words = words.and(" to {server}")
                .service(use.server, use.port)
                .and(
                        use.protocol == TcpProtocol.SMC
                                ? " fell back to TCP ({bytes})"
                                : " runs on TCP ({bytes}), not on RDMA")
                .size(bytes)
                .and(lead.reason);
        long weight = bytes / BYTES_PER_NANO + (lead.frame > 0 ? span.nanos() : 0);
        Claim claim = new Claim(FallbackRule.RUNS_ON_TCP, Severity.INFO, words)
                .variant(lead.variant())
                .times(alike.size())
                .advice(lead.advice)
                .inHeadline(weight);
        ledger.settle(
                Observation.during(span)
                        .frames(LongStream.of(use.start.frame(), lead.frame, use.last.frame())
                                .sorted()
                                .distinct()
                                .toArray())
                        .among(alike.stream()
                                .map(told -> HostPair.of(told.use.client, told.use.server))
                                .toList()),
                lead.isLikely ? claim.likely() : claim);
        if (!ledger.isReviewing() && use.isKnownByContent) {
            bytesTold += bytes;
            leadingAdvice = weight > leadingWeight ? lead.advice : leadingAdvice;
            leadingWeight = Math.max(leadingWeight, weight);
        }
    }
}
