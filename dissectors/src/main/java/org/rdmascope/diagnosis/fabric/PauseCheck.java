package org.rdmascope.diagnosis.fabric;

import java.util.List;
import org.rdmascope.analysis.flows.PauseSummary;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Cost;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.packet.decode.PauseFrame;
import org.rdmascope.text.Hex;

/** Judges each paused priority: how long, whom it held up, and who ignored it. */
final class PauseCheck implements Check {
    /** A priority that is paused for this share of the time, and for this long in all, draws a warning. */
    private static final double HEAVY_SHARE = 0.25;

    private static final long HEAVY_NANOS = 1_000_000;

    private final Ledger ledger;

    PauseCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(PauseSummary.class, this::judge);
    }

    private void judge(PauseSummary lane) {
        String variant = Hex.mac(lane.mac()) + "/" + lane.priority();
        PauseSummary.Time time = lane.time();
        PauseSummary.Stretch longest = time.longestStretch();
        if (longest.nanos() >= PauseSummary.STORM_NANOS) {
            Observation observed = Observation.during(
                            longest.start().time(), longest.start().time() + longest.nanos())
                    .frames(longest.start().frame(), longest.lastFrame());
            ledger.settle(observed.among(hosts(lane.held())), storm(lane).variant(variant));
        } else {
            ledger.settle(
                    Observation.during(time.span())
                            .frames(time.frames().first(), time.frames().last())
                            .among(hosts(lane.held())),
                    pauses(lane).variant(variant));
        }
        PauseSummary.Overrun overrun = lane.overrun();
        if (overrun != null) {
            ledger.settle(
                    Observation.of(overrun.packets())
                            .frames(
                                    time.frames().first(),
                                    overrun.packets().first(),
                                    overrun.packets().last())
                            .among(hosts(overrun.flows())),
                    overrun(lane, overrun).variant(variant));
        }
    }

    private static List<HostPair> hosts(PauseSummary.Group flows) {
        return flows.routes().stream()
                .map(route -> HostPair.of(route.from(), route.to()))
                .toList();
    }

    private static double share(PauseSummary lane, long nanos) {
        return Math.min(1, (double) nanos / (double) Math.max(1, lane.watchedNanos()));
    }

    private static Sentence paused(long mac, int priority) {
        return Sentence.of("{port} paused ")
                .mac(mac)
                .and(
                        priority == PauseFrame.ALL_PRIORITIES
                                ? Sentence.of("all traffic")
                                : Sentence.of("priority {priority}").number(priority));
    }

    private static Claim storm(PauseSummary lane) {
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
        words = words.and(held(lane));
        // Slower renewals make a storm only on a slower link, of which stopped flows are the sign.
        Claim claim = new Claim(
                        FabricRule.PFC_STORM,
                        unbroken || lane.held().flows() > 0 ? Severity.ERROR : Severity.WARNING,
                        words)
                .cost(new Cost(total, 0, 0));
        return unbroken ? claim : claim.likely();
    }

    private static Claim pauses(PauseSummary lane) {
        PauseSummary.Time time = lane.time();
        Sentence words = paused(lane.mac(), lane.priority())
                .and(" for {paused}, {share} of {watched}, in {pauses}")
                .nanos(time.nanos())
                .share(share(lane, time.nanos()))
                .nanos(lane.watchedNanos())
                .count(time.pauses(), "pause");
        if (time.pauses() > 1) {
            words = words.and(" of up to {longest}").nanos(time.longestNanos());
        }
        words = (time.allLifted() ? words : words.and(speed(lane))).and(held(lane));
        boolean heavy = share(lane, time.nanos()) >= HEAVY_SHARE
                && time.nanos() >= HEAVY_NANOS
                && lane.held().flows() > 0;
        Claim claim = new Claim(FabricRule.PAUSE_FRAMES, heavy ? Severity.WARNING : Severity.INFO, words)
                .times(time.frames().count());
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
                .likely();
    }
}
