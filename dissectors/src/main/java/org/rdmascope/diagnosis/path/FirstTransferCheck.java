package org.rdmascope.diagnosis.path;

import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Need;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Connection;

/** A command whose data never appears, where that data would have been the first large packets from its target. */
public final class FirstTransferCheck implements Check {
    private final Findings findings;
    private final Neighbours neighbours;

    public FirstTransferCheck(Findings findings, Neighbours neighbours) {
        this.findings = findings;
        this.neighbours = neighbours;
    }

    @Override
    public void watch(Bus events) {
        events.on(Command.class, this::command);
    }

    private void command(Command command) {
        Connection connection = command.connection;
        SetupMessage.CmRequest terms = connection.cmTerms();
        if (command.completed != null
                || command.mayStayOpen
                || command.bytesMoved() > 0
                || terms == null
                || connection.failure != null
                || connection.lastTime - command.sent.time() < TrackedConnection.SECOND) {
            return;
        }
        Address target = connection.end(command.from.peer()).address;
        Address initiator = connection.end(command.from).address;
        long size = Math.min(command.length, terms.mtu());
        int passed = neighbours.between(target, initiator).stream()
                .mapToInt(ends -> ends.from().largestSent)
                .max()
                .orElse(0);
        if (command.buffers.stream().anyMatch(buffer -> buffer.allows(OperationKind.WRITE))
                && Blockage.mayExceedMtu(connection.transport, size)
                && !Blockage.mayExceedMtu(connection.transport, passed)) {
            Sentence words = Sentence.of(
                            "the data of {command}, the first to need packets of {failed} from {target} to {initiator}, never appears, while packets of up to {passed} pass: the target's link or one before the tap may have a smaller MTU")
                    .text(command.name)
                    .count(size, "byte")
                    .host(target)
                    .host(initiator)
                    .count(passed, "byte");
            findings.raise(new Claim(PathRule.PATH_MTU, Severity.WARNING, words)
                    .on(connection)
                    .alsoOnOthers()
                    .variant(target + " " + initiator)
                    .frames(command.sent.frame())
                    .likely()
                    .ifChecked(Need.UNBROKEN));
        }
    }
}
