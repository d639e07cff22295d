package org.rdmascope.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Value;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Operation;

/** Every row that the engine gave for a capture. A run that hit a bug of the engine fails the test. */
public final class Outcome {
    public final List<Closed> connections = new ArrayList<>();
    public final List<Operation> operations = new ArrayList<>();
    public final List<ChainResult> chains = new ArrayList<>();
    public final List<Command> commands = new ArrayList<>();
    public final List<CommandResult> io = new ArrayList<>();
    public final List<Finding> findings = new ArrayList<>();
    /** The notes on where the time goes, which healthy traffic has too. They are not among the findings above. */
    public final List<Finding> paces = new ArrayList<>();

    public final List<SessionResult> sessions = new ArrayList<>();
    public final List<PathHop> hops = new ArrayList<>();
    public CaptureFacts capture;
    public CaptureResult result;
    public Verdict verdict;

    /** An engine that fills this. */
    public Engine engine(Options options, PacketListener packets) {
        Bus results = new Bus()
                .on(
                        Finding.class,
                        finding -> (finding.rule() == ChangeRule.TIME_SPENT || finding.rule() == ChangeRule.RATE_LIMIT
                                        ? paces
                                        : findings)
                                .add(finding))
                .on(SessionResult.class, sessions::add)
                .on(PathHop.class, hops::add)
                .on(ChainResult.class, chains::add)
                .on(CommandResult.class, io::add)
                .on(Verdict.class, this::judged)
                .on(CaptureResult.class, whole -> result = whole);
        Engine engine = new Engine(options, results, packets);
        engine.events()
                .on(Closed.class, connections::add)
                .on(Operation.class, operations::add)
                .on(Command.class, commands::add)
                .on(CaptureEnded.class, ended -> finished(ended.capture()));
        return engine;
    }

    private void finished(CaptureFacts facts) {
        assertThat(facts.firstBug).as("bug in frame %d", facts.bugs.first()).isEmpty();
        capture = facts;
        connections.sort(Comparator.comparingInt(report -> report.connection().id));
        operations.sort(Comparator.comparingLong(operation -> operation.firstFrame));
        chains.sort(Comparator.comparingLong(ChainResult::firstFrame));
        commands.sort(Comparator.comparingLong(command -> command.sent.frame()));
    }

    /** What must hold of every run: nothing is left unsettled, and every cause is a finding that began before its effect ended. */
    private void judged(Verdict told) {
        verdict = told;
        assertThat(capture.settlements).as("settlements").isEqualTo(capture.observations);
        Map<Long, Finding> byNumber = findings.stream().collect(Collectors.toMap(Finding::number, finding -> finding));
        for (Finding effect : findings) {
            if (effect.cause() != null) {
                Finding cause = byNumber.get(effect.cause().number());
                assertThat(cause.rule()).isEqualTo(effect.causedBy());
                assertThat(cause.span().from())
                        .isLessThanOrEqualTo(effect.span().to() + Trace.SECOND);
            }
        }
        assertThat(told.finding())
                .isEqualTo(
                        alarms().isEmpty()
                                ? null
                                : CauseTree.of(findings).get(0).finding());
    }

    public Closed onlyConnection() {
        assertThat(connections).hasSize(1);
        return connections.get(0);
    }

    public List<Finding> everyFinding() {
        return Stream.concat(findings.stream(), paces.stream()).toList();
    }

    public List<Rule> rules() {
        return findings.stream().map(Finding::rule).toList();
    }

    /** The warnings and errors. */
    public List<Finding> alarms() {
        return findings.stream()
                .filter(finding -> finding.severity() != Severity.INFO)
                .toList();
    }

    public Finding only(Rule rule) {
        List<Finding> found = everyFinding().stream()
                .filter(finding -> finding.rule() == rule)
                .toList();
        assertThat(found).as("%s among %s", rule, findings).hasSize(1);
        return found.get(0);
    }

    /** A number of a finding's sentence, by the name of its blank. */
    public static long fact(Finding finding, String name) {
        Value value = finding.sentence().facts().stream()
                .filter(fact -> fact.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no fact " + name + " in " + finding.sentence()))
                .value();
        return value instanceof Value.Count count ? count.number() : ((Value.Quantity) value).number();
    }
}
