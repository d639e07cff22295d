package org.rdmascope.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Coverage;
import org.rdmascope.engine.Results;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.transport.event.Operation;

/** Every row that the engine gave for a capture. A run that hit a bug of the engine fails the test. */
public final class Outcome implements Results {
    public final List<ConnectionReport> connections = new ArrayList<>();
    public final List<Operation> operations = new ArrayList<>();
    public final List<Chain> chains = new ArrayList<>();
    public final List<org.rdmascope.protocol.spi.Command> commands = new ArrayList<>();
    public final List<Finding> findings = new ArrayList<>();
    public CaptureFacts capture;
    public Coverage coverage;

    @Override
    public void connection(ConnectionReport report) {
        connections.add(report);
    }

    @Override
    public void operation(Operation operation) {
        operations.add(operation);
    }

    @Override
    public void chain(Chain chain) {
        chains.add(chain);
    }

    @Override
    public void command(org.rdmascope.protocol.spi.Command command) {
        commands.add(command);
    }

    @Override
    public void finding(Finding finding) {
        findings.add(finding);
    }

    @Override
    public void finished(CaptureFacts facts, Coverage coverage) {
        assertThat(facts.firstBug).as("bug in frame %d", facts.bugs.first()).isEmpty();
        capture = facts;
        this.coverage = coverage;
        connections.sort(Comparator.comparingInt(report -> report.connection().id));
        operations.sort(Comparator.comparingLong(operation -> operation.firstFrame));
        chains.sort(Comparator.comparingLong(chain -> chain.steps.get(0).first.frame()));
        commands.sort(Comparator.comparingLong(command -> command.sent.frame()));
    }

    public ConnectionReport onlyConnection() {
        assertThat(connections).hasSize(1);
        return connections.get(0);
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
        List<Finding> found =
                findings.stream().filter(finding -> finding.rule() == rule).toList();
        assertThat(found).as("%s among %s", rule, findings).hasSize(1);
        return found.get(0);
    }
}
