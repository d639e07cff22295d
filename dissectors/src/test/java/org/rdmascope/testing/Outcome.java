package org.rdmascope.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Severity;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Operation;

/** Every row that the engine gave for a capture. A run that hit a bug of the engine fails the test. */
public final class Outcome {
    public final List<Closed> connections = new ArrayList<>();
    public final List<Operation> operations = new ArrayList<>();
    public final List<ChainResult> chains = new ArrayList<>();
    public final List<Command> commands = new ArrayList<>();
    public final List<Finding> findings = new ArrayList<>();
    public final List<SessionResult> sessions = new ArrayList<>();
    public final List<PathHop> hops = new ArrayList<>();
    public CaptureFacts capture;
    public CaptureResult result;

    /** An engine that fills this. */
    public Engine engine(Options options, PacketListener packets) {
        Bus results = new Bus()
                .on(Finding.class, findings::add)
                .on(SessionResult.class, sessions::add)
                .on(PathHop.class, hops::add)
                .on(ChainResult.class, chains::add)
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

    public Closed onlyConnection() {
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
