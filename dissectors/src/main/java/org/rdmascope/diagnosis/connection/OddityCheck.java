package org.rdmascope.diagnosis.connection;

import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Ending;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.Need;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.PsnReused;
import org.rdmascope.transport.event.UnknownOpcode;
import org.rdmascope.transport.event.WindowClosed;
import org.rdmascope.transport.event.WindowLimited;

/** What is abnormal on one connection, and is neither a stall nor a refusal. What no rule accounts for is called unexplained. */
public final class OddityCheck implements Check {
    /** Longer than any ACK time-out in use, and than a peer takes to serve a READ. */
    private static final long OVERDUE_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** A window limits a sender that fills it this often, and is at fault if it is smaller than any system's default. */
    private static final int FEWEST_FILLS = 16;

    private static final int SMALL_WINDOW = 16 * 1024;

    private final Findings findings;
    private final CaptureFacts capture;

    public OddityCheck(Findings findings, CaptureFacts capture) {
        this.findings = findings;
        this.capture = capture;
    }

    @Override
    public void watch(Bus events) {
        events.on(Operation.class, this::operation)
                .on(PsnReused.class, this::reused)
                .on(WindowClosed.class, this::windowClosed)
                .on(WindowLimited.class, this::windowLimited)
                .on(UnknownOpcode.class, unknown -> unknownOpcode(unknown.packet()))
                .on(Closed.class, this::closed);
    }

    private void operation(Operation operation) {
        Connection connection = operation.connection;
        if (operation.answeredShort) {
            findings.raise(new Claim(
                            PathRule.SHORT_READ_RESPONSE,
                            Severity.INFO,
                            Sentence.of("{responder} answered {} with only {received}")
                                    .host(connection.end(operation.from.peer()).address)
                                    .clause(Phrases.request(operation))
                                    .count(operation.bytesSeen, "byte"))
                    .on(connection)
                    .variant(operation.from.name())
                    .frames(operation.firstFrame, operation.responseFrame));
        } else if (operation.status != Status.OK
                && operation.status != Status.FAILED
                && operation.resentPackets == 0
                && connection.failure == null
                && connection.service.isReliable()
                && operation.length != 0) {
            overdue(operation);
        }
    }

    private void overdue(Operation operation) {
        Connection connection = operation.connection;
        Endpoint responder = connection.end(operation.from.peer());
        long waited = (connection.ending == null
                        ? capture.now
                        : connection.ending.at().time())
                - operation.lastTime;
        // Only a peer that is heard afterwards shows that the capture would have held its answer.
        if (waited >= OVERDUE_NANOS && operation.kind.needsResponse() && responder.lastTime > operation.lastTime) {
            findings.raise(new Claim(
                            PathRule.UNEXPLAINED,
                            Severity.WARNING,
                            Sentence.of("{responder} left {} unanswered for {wait}, and it was never sent again")
                                    .host(responder.address)
                                    .clause(Phrases.request(operation))
                                    .nanos(waited))
                    .during(operation.firstTime, operation.lastTime + waited)
                    .on(connection)
                    .variant("overdue" + operation.from)
                    .frames(operation.firstFrame)
                    .advice(
                            "The request arrived or would have been repeated, so look at the responder: its log, and whether its RDMA stack still runs.")
                    .ifChecked(Need.UNBROKEN));
        }
    }

    private void reused(PsnReused event) {
        Operation later = event.later();
        findings.raise(new Claim(
                        PathRule.PSN_REUSED,
                        Severity.ERROR,
                        Sentence.of(
                                        "{sender} gave PSN {psn} to a new {operation} (frame {frame}), though {} had taken {span} from {first_psn}")
                                .host(later.connection.end(later.from).address)
                                .number(later.sequence)
                                .text(later.kind.word().toUpperCase(Locale.ROOT))
                                .frame(later.firstFrame)
                                .clause(Phrases.request(event.earlier()))
                                .count(event.span(), "PSN")
                                .number(event.earlier().sequence))
                .on(later.connection)
                .frames(event.earlier().firstFrame, later.firstFrame));
    }

    private void windowClosed(WindowClosed window) {
        Connection connection = window.connection();
        long nanos = window.to().time() - window.from().time();
        findings.raise(new Claim(
                        PathRule.RECEIVE_WINDOW_CLOSED,
                        Severity.WARNING,
                        Sentence.of("{receiver} kept its TCP window closed to {sender} for {duration}"
                                        + (window.reopened() ? "" : ", and was not seen to open it"))
                                .host(connection.end(window.receiver()).address)
                                .host(connection.end(window.receiver().peer()).address)
                                .nanos(nanos))
                .during(window.from().time(), window.to().time())
                .on(connection)
                .variant(window.receiver().name())
                .frames(window.from().frame(), window.to().frame())
                .cost(new Cost(nanos, 0, 0)));
    }

    private void windowLimited(WindowLimited window) {
        Connection connection = window.connection();
        long fills = window.filled().count();
        if (fills >= FEWEST_FILLS && 4 * fills >= window.segments()) {
            findings.raise(new Claim(
                            PathRule.RECEIVE_WINDOW_LIMITED,
                            window.largest() < SMALL_WINDOW ? Severity.WARNING : Severity.INFO,
                            Sentence.of(
                                            "{sender} used up the TCP window of {receiver} with {fills} of {segments}; the window was never above {window}")
                                    .host(connection.end(window.sender()).address)
                                    .host(connection.end(window.sender().peer()).address)
                                    .number(fills)
                                    .count(window.segments(), "segment")
                                    .size(window.largest()))
                    .on(connection)
                    .variant(window.sender().name())
                    .tally(window.filled()));
        }
    }

    private void unknownOpcode(IbPacket packet) {
        findings.raise(new Claim(
                        PathRule.UNKNOWN_OPCODE,
                        Severity.INFO,
                        Sentence.of("{sender} sent packets with the unknown opcode {opcode}, which are not analysed")
                                .host(packet.source)
                                .text("0x" + Integer.toHexString(packet.opcode.value())))
                .variant(Integer.toString(packet.opcode.value()))
                .frames(packet.frame));
    }

    private void closed(Closed report) {
        Connection connection = report.connection();
        Transport active = connection.active.transport;
        Transport passive = connection.passive.transport;
        if (active != null && passive != null && active != passive && connection.failure == null) {
            findings.raise(new Claim(
                            PathRule.ROCE_VERSION_MISMATCH,
                            Severity.INFO,
                            Sentence.of(
                                            "{active} speaks {version} and {passive} speaks {peer_version}, and each accepts the other's")
                                    .host(connection.active.address)
                                    .text(active.title())
                                    .host(connection.passive.address)
                                    .text(passive.title()))
                    .on(connection)
                    .alsoOnOthers()
                    .uncaused()
                    .variant(connection.active.address + " " + connection.passive.address)
                    .frames(connection.start.frame()));
        }
        for (Side side : Side.values()) {
            FrameCount disconnects = connection.end(side).disconnects;
            if (disconnects.count() > 1) {
                findings.raise(new Claim(
                                PathRule.DISCONNECT_UNANSWERED,
                                disconnects.count() > 2 ? Severity.WARNING : Severity.INFO,
                                Sentence.of("{sender} had to send its disconnect request to {receiver} {times}")
                                        .host(connection.end(side).address)
                                        .host(connection.end(side.peer()).address)
                                        .count(disconnects.count(), "time"))
                        .on(connection)
                        .alsoOnOthers()
                        .variant(connection.end(side).address + " " + connection.end(side.peer()).address)
                        .frames(disconnects.first(), disconnects.last()));
            }
        }
        Ending ending = connection.ending;
        if (ending != null && ending.abortedWork()) {
            reset(report, ending);
        }
    }

    private void reset(Closed report, Ending ending) {
        Connection connection = report.connection();
        ReadUsage reads = report.result().reads().of(ending.by().peer());
        Sentence words = Sentence.of("{sender} reset the connection with operations unanswered and no Terminate")
                .host(connection.end(ending.by()).address);
        if (reads.count() > 0) {
            words = words.and("; its peer had up to {reads} in flight, {limit}")
                    .count(reads.peak(), "READ")
                    .text(reads.limit().inWords());
        }
        findings.raise(new Claim(PathRule.CONNECTION_RESET, Severity.WARNING, words)
                .on(connection)
                .frames(ending.at().frame())
                .seenAs("IBV_WC_WR_FLUSH_ERR")
                .ifChecked(Need.UNBROKEN));
    }
}
