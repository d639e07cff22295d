package org.rdmascope.diagnosis.recording;

import org.rdmascope.analysis.Standing;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Holes;
import org.rdmascope.transport.event.UnknownOpcode;

/** What the capture did to one connection: its holes, copies, disorder and sampling. Most fold over all connections. */
public final class RecordingCheck implements Check {
    private static final Settlement CUT_SHORT =
            new Settlement.Undecided("the snap length cuts off headers that would show a failure or a hang", null);

    private final Ledger ledger;
    private final CaptureFacts capture;

    public RecordingCheck(Ledger ledger, CaptureFacts capture) {
        this.capture = capture;
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Gap.class, this::gap)
                .on(Command.class, this::command)
                .on(UnknownOpcode.class, unknown -> unknownOpcode(unknown.packet()))
                .on(Standing.class, standing -> connection(standing.connection()));
    }

    private void gap(Gap gap) {
        if (!gap.connection().service.isReliable()) {
            return; // Told with the messages that it spoils.
        }
        Observation observed =
                Observation.during(gap.place().span()).on(gap.connection()).frames(gap.frame());
        if (gap.cause() == Gap.Cause.UNPROVEN) {
            ledger.settleAfter(
                    Holes.SHOW_WITHIN,
                    observed,
                    () -> judge(gap, wasAnsweredLater(gap) ? Gap.Cause.ACKNOWLEDGED : gap.cause()));
        } else {
            ledger.settle(observed, judge(gap, gap.cause()));
        }
    }

    /** A reliable sender that goes on getting answers, and sends nothing again, has lost nothing. */
    private static boolean wasAnsweredLater(Gap gap) {
        Endpoint sender = gap.connection().end(gap.sender());
        return sender.lastAnsweredTime > gap.place().until().time() && gap.connection().lastResentFrame < gap.frame();
    }

    private Settlement judge(Gap gap, Gap.Cause cause) {
        return switch (cause) {
            case MISFRAMED ->
                new Claim(
                                CaptureRule.MALFORMED_PACKET,
                                Severity.INFO,
                                Sentence.of(
                                                "FPDUs from {sender} do not start where the lengths and markers before them say")
                                        .host(gap.connection().end(gap.sender()).address))
                        .variant(gap.sender().name())
                        .undecided("some of an iWARP stream cannot be framed");
            case ACKNOWLEDGED ->
                missing(CaptureRule.CAPTURE_LOSS, "the capture lacks {unit} that their receiver got", gap);
            case UNPROVEN ->
                missing(
                                DeliveryRule.SEQUENCE_GAP,
                                "{unit} are missing, lost either by the network or by the capture",
                                gap)
                        .undecided("packets are missing, and either the network or the capture lost them");
            case LOST -> new Settlement.Benign("gaps behind a packet that is reported as never delivered");
            case UNREADABLE ->
                capture.cut.any() ? CUT_SHORT : new Settlement.Benign("iWARP bytes between a gap and the next header");
        };
    }

    private static Claim missing(Rule rule, String template, Gap gap) {
        String unit = gap.connection().transport.delivery().sequenceUnit();
        return new Claim(rule, Severity.INFO, Sentence.of(template).text(unit))
                .alsoOnOthers()
                .variant(unit)
                .times(gap.amount());
    }

    private void command(Command command) {
        if (capture.cut.any() && command.status != null && command.status.kind() == CommandStatus.Kind.NOT_CAPTURED) {
            ledger.settle(Observation.at(command.ended).on(command.connection), CUT_SHORT);
        }
    }

    private void unknownOpcode(IbPacket packet) {
        Sentence words = Sentence.of("{sender} sent packets with the unknown opcode {opcode}, which are not analysed")
                .host(packet.source)
                .text("0x" + Integer.toHexString(packet.opcode.value()));
        ledger.settle(
                Observation.at(packet.moment()),
                new Claim(DeliveryRule.UNKNOWN_OPCODE, Severity.INFO, words)
                        .variant(Integer.toString(packet.opcode.value())));
    }

    private void connection(Connection connection) {
        end(connection, connection.active);
        end(connection, connection.passive);
        Side only = connection.onlySender();
        if (only != null) {
            Sentence words = Sentence.of("packets from {sender} have no packets from the peer that can be tied to them")
                    .host(connection.end(only).address);
            ledger.settle(
                    wholeOf(connection),
                    new Claim(CaptureRule.CAPTURE_ONE_DIRECTION, Severity.INFO, words).alsoOnOthers());
        }
        if (connection.hasUnreadMessages && capture.cut.any()) {
            ledger.settle(wholeOf(connection), CUT_SHORT);
        }
        if (connection.sampling() > 1) {
            ledger.settle(wholeOf(connection), sampled(connection));
        }
    }

    private static Observation wholeOf(Connection connection) {
        return Observation.during(connection.start.time(), connection.lastTime)
                .on(connection)
                .frames(connection.start.frame());
    }

    private static Settlement sampled(Connection connection) {
        boolean stated = connection.samplingRate > 1;
        Sentence words = Sentence.of(
                        stated
                                ? "sFlow sampled 1 packet in {rate}, so the flows' counts and rates are scaled estimates"
                                : "the capture seems sampled, with about 1 packet in {rate}; the flows' counts and rates are those of the samples")
                .number(connection.sampling());
        Claim claim = new Claim(CaptureRule.CAPTURE_SAMPLED, Severity.INFO, words)
                .alsoOnOthers()
                .variant(String.valueOf(stated));
        return (stated ? claim : claim.likely())
                .undecided("the capture holds only samples, which hide loss, stalls and refusals");
    }

    private void end(Connection connection, Endpoint end) {
        note(
                CaptureRule.CAPTURE_REORDERED,
                connection,
                end.afterTheirAck,
                "packets were recorded after the acknowledgment for them");
        note(
                DeliveryRule.PACKET_REORDERING,
                connection,
                end.reordered,
                "packets were seen after later ones of the same sender");
    }

    private void note(Rule rule, Connection connection, FrameCount tally, String summary) {
        if (tally.any()) {
            ledger.settle(
                    Observation.of(tally).on(connection),
                    new Claim(rule, Severity.INFO, Sentence.of(summary))
                            .alsoOnOthers()
                            .times(tally.count()));
        }
    }
}
