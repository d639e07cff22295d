package org.rdmascope.diagnosis;

import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.analysis.Observer;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.diagnosis.capture.CaptureCheck;
import org.rdmascope.diagnosis.capture.DcCheck;
import org.rdmascope.diagnosis.connection.CommandCheck;
import org.rdmascope.diagnosis.connection.CongestionCheck;
import org.rdmascope.diagnosis.connection.DepthCheck;
import org.rdmascope.diagnosis.connection.KeyCheck;
import org.rdmascope.diagnosis.connection.SetupCheck;
import org.rdmascope.diagnosis.connection.StallCheck;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.PauseFrame;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.transport.event.Stall;

/** Shows each conclusion of the analysis to the rules that need it, and then passes it on. */
public final class Diagnosis implements Observer {
    private final Observer next;
    private final Findings findings;
    private final CaptureFacts capture;
    private final Coverage coverage = new Coverage();
    private final SetupCheck setup;
    private final DepthCheck depth;
    private final KeyCheck keys;
    private final StallCheck stalls;
    private final CommandCheck commands;
    private final CongestionCheck congestion;
    private final DcCheck dc;
    private final CaptureCheck defects;

    public Diagnosis(FrameNotes notes, CaptureFacts capture, Observer next, FindingListener listener) {
        this.next = next;
        this.capture = capture;
        findings = new Findings(notes, listener);
        setup = new SetupCheck(findings, capture);
        depth = new DepthCheck(findings);
        keys = new KeyCheck(findings);
        stalls = new StallCheck(findings);
        commands = new CommandCheck(findings, capture);
        congestion = new CongestionCheck(findings);
        dc = new DcCheck(findings);
        defects = new CaptureCheck(findings, capture);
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
