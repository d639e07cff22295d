package org.rdmascope.rules;

import org.rdmascope.analysis.Chain;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.analysis.Observer;
import org.rdmascope.analysis.ReadLimit;
import org.rdmascope.decode.PauseFrame;
import org.rdmascope.dissect.Notes;
import org.rdmascope.event.Budgets;
import org.rdmascope.event.Connection;
import org.rdmascope.event.Gap;
import org.rdmascope.event.Offer;
import org.rdmascope.event.Operation;
import org.rdmascope.event.Refusal;
import org.rdmascope.event.Side;
import org.rdmascope.event.Stall;
import org.rdmascope.upper.Anomaly;
import org.rdmascope.upper.Command;

/** Shows each conclusion of the analysis to the rules that need it, and then passes it on. */
public final class Diagnosis implements Observer {
    private final Observer next;
    private final Findings findings;
    private final CaptureFacts capture;
    private final Coverage coverage = new Coverage();
    private final SetupRules setup;
    private final ReadDepthRules depth;
    private final KeyRules keys;
    private final StallRules stalls;
    private final CommandRules commands;
    private final CongestionRules congestion;
    private final DcRules dc;
    private final CaptureRules defects;

    public Diagnosis(Notes notes, CaptureFacts capture, Observer next, FindingListener listener) {
        this.next = next;
        this.capture = capture;
        findings = new Findings(notes, listener);
        setup = new SetupRules(findings, capture);
        depth = new ReadDepthRules(findings);
        keys = new KeyRules(findings);
        stalls = new StallRules(findings);
        commands = new CommandRules(findings, capture);
        congestion = new CongestionRules(findings);
        dc = new DcRules(findings);
        defects = new CaptureRules(findings, capture);
    }

    @Override
    public void offered(Connection connection, Side side, Offer offer) {
        setup.offered(connection, side, offer);
        next.offered(connection, side, offer);
    }

    @Override
    public void operation(Operation operation) {
        keys.operation(operation);
        next.operation(operation);
    }

    @Override
    public void chain(Chain chain) {
        keys.chain(chain);
        next.chain(chain);
    }

    @Override
    public void command(Command command) {
        commands.command(command);
        next.command(command);
    }

    @Override
    public void connection(ConnectionReport report) {
        Connection connection = report.connection();
        setup.connection(report);
        depth.connection(report);
        stalls.connection(report);
        congestion.connection(connection);
        defects.connection(connection);
        if (connection.dc != null) {
            dc.episode(connection, connection.dc);
        }
        coverage.add(report);
        findings.close(connection);
        next.connection(report);
    }

    @Override
    public void readsOutstanding(Connection connection, Side reader, long time, int count, int limit) {
        next.readsOutstanding(connection, reader, time, count, limit);
    }

    @Override
    public void commandsOutstanding(Connection connection, long time, int count) {
        next.commandsOutstanding(connection, time, count);
    }

    @Override
    public void gap(Gap gap) {
        defects.gap(gap);
        next.gap(gap);
    }

    @Override
    public void stall(Stall stall) {
        stalls.stall(stall);
        next.stall(stall);
    }

    @Override
    public void refusal(Refusal refusal, int readsInFlight, ReadLimit limit) {
        keys.refusal(refusal, readsInFlight, limit);
        next.refusal(refusal, readsInFlight, limit);
    }

    @Override
    public void anomaly(Connection connection, Anomaly anomaly) {
        switch (anomaly.kind()) {
            case LOGIN_FAILED -> setup.loginFailed(connection, anomaly);
            case WRONG_KEY_INVALIDATED -> keys.wrongKeyInvalidated(connection, anomaly);
            case INVALIDATION_NOT_AGREED -> keys.invalidationNotAgreed(connection, anomaly);
            case UNMATCHED_COMPLETION -> commands.unmatched(connection, anomaly);
            case CREDIT_STALL, AT_CREDIT_LIMIT -> commands.creditStall(connection, anomaly);
        }
        next.anomaly(connection, anomaly);
    }

    public void pause(PauseFrame frame) {
        congestion.pause(frame);
    }

    /** After every connection has been closed. */
    public Coverage finish(Budgets budgets) {
        congestion.finish(capture.strayNotifications);
        dc.finish();
        defects.finish(budgets);
        findings.finish();
        return coverage;
    }
}
