package org.rdmascope.diagnosis;

import java.util.List;
import java.util.function.Function;
import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.capture.CaptureCheck;
import org.rdmascope.diagnosis.capture.DcCheck;
import org.rdmascope.diagnosis.capture.SamplingCheck;
import org.rdmascope.diagnosis.capture.SessionCheck;
import org.rdmascope.diagnosis.capture.SetupCheck;
import org.rdmascope.diagnosis.capture.TapCheck;
import org.rdmascope.diagnosis.capture.TcpConnectCheck;
import org.rdmascope.diagnosis.connection.CommandCheck;
import org.rdmascope.diagnosis.connection.DepthCheck;
import org.rdmascope.diagnosis.connection.KeyCheck;
import org.rdmascope.diagnosis.connection.OddityCheck;
import org.rdmascope.diagnosis.connection.RecordingCheck;
import org.rdmascope.diagnosis.connection.RefusalCheck;
import org.rdmascope.diagnosis.fabric.FabricChecks;
import org.rdmascope.diagnosis.hosts.HostCheck;
import org.rdmascope.diagnosis.path.AddressCheck;
import org.rdmascope.diagnosis.path.CrcCheck;
import org.rdmascope.diagnosis.path.FirstTransferCheck;
import org.rdmascope.diagnosis.path.IcmpCheck;
import org.rdmascope.diagnosis.path.Neighbours;
import org.rdmascope.diagnosis.path.StallCheck;
import org.rdmascope.model.path.FramePlace;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.event.Tick;

/** The checks of one run, and the findings that come of them. */
public final class Diagnosis {
    private final Context context;
    private final CaptureFacts capture;
    private final Findings findings;
    private final Neighbours neighbours = new Neighbours();
    private final IcmpCheck icmp;
    private final Completeness completeness = new Completeness();

    public Diagnosis(Context context, CaptureFacts capture, Function<List<Long>, List<FramePlace>> places) {
        this.context = context;
        this.capture = capture;
        findings = new Findings(context, places);
        neighbours.watch(context.events());
        icmp = new IcmpCheck(findings, neighbours);
        for (List<Check> checks : List.of(captureChecks(), connectionChecks())) {
            checks.forEach(check -> check.watch(context.events()));
        }
        // Last, so that every check has had its say on the connection.
        context.events()
                .on(Closed.class, closed -> findings.close(closed.result()))
                .on(Tick.class, tick -> findings.tick(tick.now()));
    }

    /** These keep nothing from one connection to the next. */
    private List<Check> connectionChecks() {
        return List.of(
                new DepthCheck(findings),
                new KeyCheck(findings),
                new RefusalCheck(findings),
                new CrcCheck(findings),
                new OddityCheck(findings, capture),
                new CommandCheck(findings),
                new RecordingCheck(findings));
    }

    /** These need the whole capture, or compare connections. */
    private List<Check> captureChecks() {
        return List.of(
                completeness,
                icmp,
                new StallCheck(findings, neighbours, icmp),
                new FirstTransferCheck(findings, neighbours),
                new AddressCheck(findings, neighbours),
                new SetupCheck(findings, capture),
                new TcpConnectCheck(findings),
                new SessionCheck(findings),
                new FabricChecks(findings, capture, context.results()),
                new DcCheck(findings),
                new HostCheck(findings),
                new TapCheck(findings),
                new SamplingCheck(findings),
                new CaptureCheck(findings, context.budgets()));
    }

    /** After every connection has been closed. */
    public void finish() {
        context.events().publish(new CaptureEnded(capture));
        findings.finish();
        context.results().publish(completeness.result(capture));
    }
}
