package org.rdmascope.diagnosis;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.conformance.BreachCheck;
import org.rdmascope.diagnosis.contrast.Incidents;
import org.rdmascope.diagnosis.datagrams.DatagramChecks;
import org.rdmascope.diagnosis.delivery.AnswerCheck;
import org.rdmascope.diagnosis.delivery.CrcCheck;
import org.rdmascope.diagnosis.delivery.DiscardCheck;
import org.rdmascope.diagnosis.delivery.EndingCheck;
import org.rdmascope.diagnosis.delivery.IcmpCheck;
import org.rdmascope.diagnosis.delivery.StallCheck;
import org.rdmascope.diagnosis.delivery.WindowCheck;
import org.rdmascope.diagnosis.fabric.CompetitionWatch;
import org.rdmascope.diagnosis.fabric.FabricChecks;
import org.rdmascope.diagnosis.fallback.FallbackCheck;
import org.rdmascope.diagnosis.hosts.HostCheck;
import org.rdmascope.diagnosis.memory.DepthCheck;
import org.rdmascope.diagnosis.memory.KeyCheck;
import org.rdmascope.diagnosis.memory.RefusalCheck;
import org.rdmascope.diagnosis.pace.PaceCheck;
import org.rdmascope.diagnosis.recording.CaptureCheck;
import org.rdmascope.diagnosis.recording.CopyCheck;
import org.rdmascope.diagnosis.recording.RecordingCheck;
import org.rdmascope.diagnosis.setup.AddressCheck;
import org.rdmascope.diagnosis.setup.DcCheck;
import org.rdmascope.diagnosis.setup.RefusedSetupCheck;
import org.rdmascope.diagnosis.setup.SetupCheck;
import org.rdmascope.diagnosis.setup.SynCheck;
import org.rdmascope.diagnosis.storage.CommandCheck;
import org.rdmascope.diagnosis.storage.SessionCheck;
import org.rdmascope.diagnosis.storage.WaitCheck;
import org.rdmascope.diagnosis.taps.TapCheck;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.path.FramePlace;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.event.Tick;

/** The checks of one run, and the ledger that they report to. */
public final class Diagnosis {
    private final Context context;
    private final CaptureFacts capture;
    private final Ledger ledger;
    private final PaceCheck pace;
    private final Completeness completeness;

    /** {@code troubledHops} tells at any time what has gone wrong between taps so far. */
    public Diagnosis(
            Context context,
            boolean isMeasuring,
            CaptureFacts capture,
            Function<List<Long>, List<FramePlace>> places,
            Supplier<List<PathHop>> troubledHops) {
        this.context = context;
        this.capture = capture;
        completeness = new Completeness(capture);
        Surroundings around = new Surroundings();
        Incidents incidents = new Incidents(around, capture, Causes.AFTERMATH_NANOS);
        Changes changes = new Changes(capture, this::settle);
        Findings findings = new Findings(context, capture, places, new Comparisons(incidents, changes, capture));
        ledger = new Ledger(context.reviews(), capture, findings);
        around.watch(context.events());
        if (isMeasuring) {
            incidents.watch(context.events());
        }
        changes.watch(context.events());
        completeness.watch(context.events());
        FallbackCheck fallback = new FallbackCheck(ledger, around);
        pace = new PaceCheck(ledger);
        List<Check> checks = List.of(
                isMeasuring ? pace : unused -> {},
                new SetupCheck(ledger),
                new RefusedSetupCheck(ledger, around),
                new SynCheck(ledger, around),
                new CompetitionWatch(context.events(), capture),
                new BreachCheck(ledger),
                new DcCheck(ledger),
                new AddressCheck(ledger, around, capture),
                new IcmpCheck(ledger, around),
                new DiscardCheck(ledger, around),
                new StallCheck(ledger, around),
                new CrcCheck(ledger),
                new AnswerCheck(ledger),
                new WindowCheck(ledger),
                new EndingCheck(ledger),
                new DepthCheck(ledger),
                new KeyCheck(ledger),
                new RefusalCheck(ledger),
                new CommandCheck(ledger),
                new WaitCheck(ledger, around),
                new SessionCheck(ledger),
                new FabricChecks(ledger, context.results()),
                new HostCheck(ledger, capture),
                new TapCheck(ledger, capture, troubledHops),
                new DatagramChecks(ledger, capture),
                new CopyCheck(ledger),
                new RecordingCheck(ledger, capture),
                fallback,
                new CaptureCheck(ledger, capture, context.budgets(), fallback::adviceFor));
        for (Check check : checks) {
            check.watch(context.events());
            check.watch(context.reviews().soFar);
        }
        context.events()
                .on(Closed.class, closed -> findings.closed(closed.connection().id))
                .on(Tick.class, tick -> ledger.advanceTo(tick.now()));
    }

    private void settle(Observation observation, Settlement settlement) {
        ledger.settle(observation, settlement);
    }

    /** After every connection has been closed. */
    public void finish() {
        context.events().publish(new CaptureEnded(capture));
        CaptureResult result = completeness.result();
        String lack = Completeness.lack(result);
        if (lack != null) {
            ledger.settle(Observation.during(capture.span()), new Settlement.Undecided(lack, null));
        }
        context.results()
                .publish(ledger.close(Stream.concat(completeness.unchecked().stream(), pace.unchecked().stream())
                        .toList()));
        context.results().publish(result);
    }
}
