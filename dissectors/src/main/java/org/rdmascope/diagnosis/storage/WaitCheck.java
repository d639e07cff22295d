package org.rdmascope.diagnosis.storage;

import org.rdmascope.analysis.Noticed;
import org.rdmascope.analysis.commands.Housekeeping;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Explanation;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandOutcome;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Holes;

/** Commands that stalled, were aborted or never completed, and waits for credits. */
public final class WaitCheck implements Check {
    private final Ledger ledger;
    private final Surroundings around;

    public WaitCheck(Ledger ledger, Surroundings around) {
        this.ledger = ledger;
        this.around = around;
    }

    @Override
    public void watch(Bus events) {
        events.on(Command.class, this::command)
                .on(Housekeeping.class, event -> command(event.request()))
                .on(Noticed.class, event -> {
                    Anomaly.Kind kind = event.anomaly().kind();
                    if (kind == Anomaly.Kind.CREDIT_STALL || kind == Anomaly.Kind.AT_CREDIT_LIMIT) {
                        creditStall(event.connection(), event.anomaly());
                    }
                });
    }

    private void command(Command command) {
        if (command.isDue() && hasWaited(command)) {
            Connection connection = command.connection;
            Wait wait = new Wait(
                    command,
                    around.between(connection.end(command.from.peer()).address, connection.end(command.from).address));
            ledger.settleAfter(
                    Holes.SHOW_WITHIN,
                    wait.observed(),
                    () -> Explanation.best(WaitCause.ALL, wait, () -> WaitCause.ifNoneFits(wait)));
        }
    }

    private static boolean hasWaited(Command command) {
        if (command.outcome == CommandOutcome.UNDELIVERED || command.wasAborted()) {
            return true;
        }
        if (command.completed != null) {
            return command.hasStalled() && command.purpose != CommandPurpose.MANAGEMENT;
        }
        // A ping or a logout is often on its way at a disconnect, and nobody waits for its answer.
        boolean isWork = !command.isHousekeeping()
                && command.purpose != CommandPurpose.KEEP_ALIVE
                && command.purpose != CommandPurpose.LOGOUT;
        return command.hasStalled()
                || (command.outcome == CommandOutcome.CUT_OFF
                        && isWork
                        && command.sent.frame() < command.ended.frame());
    }

    /** Running at the credit limit is how a full queue looks; only a long wait is a stall to warn of. */
    private void creditStall(Connection connection, Anomaly anomaly) {
        boolean isLong = anomaly.kind() == Anomaly.Kind.CREDIT_STALL;
        Claim claim = new Claim(
                        CommandRule.CREDIT_STALL,
                        isLong ? Severity.WARNING : Severity.INFO,
                        Sentence.of("{sender} ran out of credits: {detail}")
                                .host(connection.end(anomaly.by()).address)
                                .text(anomaly.detail()))
                .variant(anomaly.by().name())
                .cost(new Cost(anomaly.nanos(), 0, 0));
        // A grant that the capture missed is lacking from the count ever after.
        TimeSpan soFar = TimeSpan.between(connection.start.time(), connection.lastTime);
        Holes holes = connection.end(anomaly.by().peer()).holes();
        ledger.settleAfter(
                Holes.SHOW_WITHIN,
                Observation.during(
                                isLong ? connection.lastTime - anomaly.nanos() : connection.start.time(),
                                connection.lastTime)
                        .on(connection)
                        .frames(anomaly.frames()),
                () -> !holes.maySendDuring(soFar)
                                && !holes.wasCutSince(0)
                                && connection.bothDirectionsSeen()
                                && !connection.isDisorderedSince(0)
                        ? claim
                        : isLong
                                ? claim.unless("the capture may have missed a grant")
                                : new Settlement.Benign("short waits for credits whose grant the capture may lack"));
    }
}
