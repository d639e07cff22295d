package org.rdmascope.diagnosis.storage;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.diagnosis.contrast.Trial;
import org.rdmascope.model.CommandOutcome;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.Cost;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.Symptom;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;

/** A command that waited too long or in vain, beside the other connections of its two hosts, each seen from its target. */
public record Wait(Command command, List<Surroundings.Ends> all) {
    Connection connection() {
        return command.connection;
    }

    /** A command that was merely under way when its connection ended is abnormal only from that moment. */
    Observation observed() {
        Command abort = command.abortRequest;
        boolean wasOnlyCutOff = command.outcome == CommandOutcome.CUT_OFF && !command.hasStalled() && abort == null;
        return Observation.during((wasOnlyCutOff ? command.ended : command.sent).time(), command.ended.time())
                .on(command.connection)
                .frames(
                        command.sent.frame(),
                        command.dataEnd == null ? 0 : command.dataEnd.frame(),
                        abort == null ? 0 : abort.sent.frame(),
                        command.outcome == CommandOutcome.OPEN ? 0 : command.ended.frame());
    }

    Sentence subject() {
        return command.described().and(" from {sender}").host(command.connection.end(command.from).address);
    }

    LatencySplit.@Nullable Wait mainPart() {
        return command.split == null || command.waited() < Command.STALL_NANOS ? null : command.split.mainWait();
    }

    /** Whether its target was to fetch its data, and sent no READ for it. */
    boolean isNeverFetched() {
        LatencySplit.Wait wait = mainPart();
        return command.completed == null
                && command.rdmaOperations == 0
                && command.purpose == CommandPurpose.WRITE
                && command.lacksData()
                && !command.buffers.isEmpty()
                && wait != null
                && wait.party() == LatencySplit.Party.TARGET;
    }

    /** Where it waited, and what still worked. */
    Sentence where() {
        LatencySplit.Wait wait = mainPart();
        if (wait == null) {
            return Sentence.EMPTY;
        }
        long nanos = Objects.requireNonNull(command.split).nanos(wait.party());
        // The whole wait has been said already.
        boolean isAll = nanos >= command.waited() - command.waited() / 50;
        Sentence words = isAll
                ? Sentence.of("; that time was spent")
                : Sentence.of(
                                wait.party() == LatencySplit.Party.NETWORK
                                        ? "; {network_wait} of that was spent"
                                        : "; {host_wait} of that was spent")
                        .nanos(nanos);
        words = wait.party() == LatencySplit.Party.NETWORK
                ? words.and(" on the network: {phase}").text(wait.reason().words())
                : words.and(" in the {party}, {phase}")
                        .text(Words.of(wait.party()))
                        .text(
                                isNeverFetched()
                                        ? "which never read the data that the command offered"
                                        : wait.reason().words());
        if (command.meanwhile.isEmpty()) {
            return words.and(
                    wait.party() == LatencySplit.Party.NETWORK
                            ? ""
                            : "; it had been acknowledged, and no other command was answered meanwhile");
        }
        String joint = "; meanwhile ";
        for (Command.Witness witness : command.meanwhile) {
            words = words.and(joint + "{answered} (frame {answered_frame})")
                    .text(witness.name())
                    .frame(witness.answered().frame());
            joint = " and ";
        }
        return words.and(command.meanwhile.size() == 1 ? " was still answered" : " were still answered");
    }

    /** The same command in the same state at one target is one finding, on however many connections. */
    Claim claim(Rule rule, Sentence words, String state) {
        LatencySplit.Wait wait = mainPart();
        Claim claim = new Claim(rule, Severity.WARNING, words)
                .of(Trial.of(command))
                .alsoOnOthers()
                .variant(command.connection.end(command.from.peer()).address + " " + command.name + " " + state + " "
                        + (wait == null ? "" : wait.party()))
                .cost(new Cost(wait == null ? 0 : command.waited(), 0, 0));
        if (wait == null) {
            return claim;
        }
        boolean inHost = wait.party() != LatencySplit.Party.NETWORK
                && wait.reason() != LatencySplit.Reason.NOT_READY
                && command.completed != null;
        if (inHost) {
            claim.is(Symptom.HOST_BEHAVIOUR);
        }
        // With no completion, only other answers meanwhile show that the path was not to blame.
        if (inHost || (wait.party() != LatencySplit.Party.NETWORK && !command.meanwhile.isEmpty())) {
            claim.by(command.connection.end(
                            wait.party() == LatencySplit.Party.TARGET ? command.from.peer() : command.from)
                    .address);
        }
        return claim.advice(
                isNeverFetched()
                        ? "The data never reached the target, so the disk was not yet asked to write it. Look in the target's log for a failure to map memory or to post the READ, and at the read depth that it was granted."
                        : advice(wait.party()));
    }

    private static String advice(LatencySplit.Party party) {
        return switch (party) {
            case TARGET ->
                "The target had all that it needed, so look at its disk or back end and at its log. Only a packet of its own that was lost before the capture point would look the same.";
            case NETWORK -> "Look at the path, and at the findings on loss or silence between these hosts.";
            case INITIATOR ->
                "Look for what held the initiator up: its load, a paused virtual machine, or receive buffers that it did not post.";
        };
    }
}
