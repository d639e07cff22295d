package org.rdmascope.diagnosis.fabric;

import org.rdmascope.analysis.flows.PauseSummary;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.packet.decode.PauseFrame;
import org.rdmascope.text.Hex;

/** Judges each paused priority: how long, whom it held up, and who ignored it. */
final class PauseCheck implements Check {
    /** A priority that is paused for this share of the capture, and for this long in all, draws a warning. */
    private static final double HEAVY_SHARE = 0.25;

    private static final long HEAVY_NANOS = 1_000_000;

    private final Findings findings;
    private final CaptureFacts capture;

    PauseCheck(Findings findings, CaptureFacts capture) {
        this.findings = findings;
        this.capture = capture;
    }

    @Override
    public void watch(Bus events) {
        events.on(PauseSummary.class, this::judge);
    }

    private void judge(PauseSummary lane) {
        findings.raise(tied(
                lane.time().longestStretch().nanos() >= PauseSummary.STORM_NANOS ? storm(lane) : pauses(lane),
                lane,
                lane.held()));
        if (lane.overrun() != null) {
            findings.raise(
                    tied(overrun(lane, lane.overrun()), lane, lane.overrun().flows()));
        }
    }

    private static Claim tied(Claim claim, PauseSummary lane, PauseSummary.Group flows) {
        flows.routes().forEach(route -> claim.between(route.from(), route.to()));
        return claim.variant(variant(lane.mac(), lane.priority()));
    }

    private static String variant(long mac, int priority) {
        return Hex.mac(mac) + "/" + priority;
    }

    private double share(long nanos) {
        return Math.min(1, (double) nanos / (double) Math.max(1, capture.lastTime - capture.firstTime));
    }

    private static Sentence paused(long mac, int priority) {
        return Sentence.of("{port} paused ")
                .mac(mac)
                .and(
                        priority == PauseFrame.ALL_PRIORITIES
                                ? Sentence.of("all traffic")
                                : Sentence.of("priority {priority}").number(priority));
    }

    private Claim storm(PauseSummary lane) {
        PauseSummary.Stretch storm = lane.time().longestStretch();
        boolean unbroken = lane.speed() > 0 || storm.unbrokenUpTo() >= PauseSummary.ASSUMED_SPEED;
        Sentence words = paused(lane.mac(), lane.priority())
                .and(" for {storm} without a break")
                .nanos(storm.nanos());
        if (lane.speed() == 0) {
            words = words.and(" (on a link of up to {speed})").rate((double) storm.unbrokenUpTo());
        }
        long total = unbroken ? lane.time().nanos() : storm.nanos();
        if (total > storm.nanos() + storm.nanos() / 100) {
            words = words.and(", and for {paused} in all").nanos(total);
        }
        words = words.and(", {share} of the capture").share(share(total)).and(held(lane));
        // Slower renewals make a storm only on a slower link, of which stopped flows are the sign.
        Claim claim = new Claim(
                        FabricRule.PFC_STORM,
                        unbroken || lane.held().flows() > 0 ? Severity.ERROR : Severity.WARNING,
                        words)
                .frames(storm.start().frame(), storm.lastFrame())
                .cost(new Cost(total, 0, 0));
        return unbroken ? claim : claim.likely();
    }

    private Claim pauses(PauseSummary lane) {
        PauseSummary.Time time = lane.time();
        Sentence words = paused(lane.mac(), lane.priority())
                .and(" for {paused}, {share} of the capture, in {pauses}")
                .nanos(time.nanos())
                .share(share(time.nanos()))
                .count(time.pauses(), "pause");
        if (time.pauses() > 1) {
            words = words.and(" of up to {longest}").nanos(time.longestNanos());
        }
        words = (time.allLifted() ? words : words.and(speed(lane))).and(held(lane));
        boolean heavy = share(time.nanos()) >= HEAVY_SHARE
                && time.nanos() >= HEAVY_NANOS
                && lane.held().flows() > 0;
        Claim claim = new Claim(FabricRule.PAUSE_FRAMES, heavy ? Severity.WARNING : Severity.INFO, words)
                .times(time.frames().count())
                .frames(time.frames().first(), time.frames().last());
        return time.allLifted() || lane.speed() > 0 ? claim : claim.likely();
    }

    private static Sentence speed(PauseSummary lane) {
        return lane.speed() > 0
                ? Sentence.of(" at {speed}").rate((double) lane.speed())
                : Sentence.of(" at an assumed {speed} (--link-speed sets it)").rate(PauseSummary.ASSUMED_SPEED);
    }

    private static Sentence held(PauseSummary lane) {
        PauseSummary.Group held = lane.held();
        if (held.flows() == 0) {
            return lane.overrun() != null
                    ? Sentence.EMPTY
                    : Sentence.of("; no flow in the capture is seen to wait for it");
        }
        return Sentence.of("; it held up ").and(flows(held)).and(mapping(lane, held));
    }

    private static Sentence flows(PauseSummary.Group group) {
        HostRoute first = group.routes().get(0);
        return Sentence.of(
                        group.routes().size() == 1
                                ? "{flows} from {sender} to {receiver}"
                                : "{flows}, the first from {sender} to {receiver}")
                .count(group.flows(), "flow")
                .host(first.from())
                .host(first.to());
    }

    private static Sentence mapping(PauseSummary lane, PauseSummary.Group group) {
        return lane.priority() == PauseFrame.ALL_PRIORITIES
                ? Sentence.EMPTY
                : Sentence.of(
                        group.byVlanTag()
                                ? ", assuming that the priority is the VLAN tag's"
                                : ", assuming that the priority is the DSCP divided by 8");
    }

    private static Claim overrun(PauseSummary lane, PauseSummary.Overrun overrun) {
        Sentence words = Sentence.of("{packets} of ")
                .count(overrun.packets().count(), "packet")
                .and(flows(overrun.flows()))
                .and(" passed while ")
                .and(paused(lane.mac(), lane.priority()))
                .and(overrun.atAnySpeed() ? Sentence.EMPTY : speed(lane))
                .and(mapping(lane, overrun.flows()))
                .and(
                        overrun.senderKnown()
                                ? ""
                                : "; packets came back too, so one of the two directions ignores the pauses");
        return new Claim(FabricRule.PAUSE_IGNORED, overrun.atAnySpeed() ? Severity.WARNING : Severity.INFO, words)
                .times(overrun.packets().count())
                .frames(
                        lane.time().frames().first(),
                        overrun.packets().first(),
                        overrun.packets().last())
                .likely();
    }
}
