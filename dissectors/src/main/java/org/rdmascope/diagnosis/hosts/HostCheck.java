package org.rdmascope.diagnosis.hosts;

import java.util.concurrent.TimeUnit;
import org.rdmascope.analysis.hosts.HostAccount;
import org.rdmascope.analysis.hosts.IgnoredSnapshot;
import org.rdmascope.analysis.hosts.RefusedKey;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.HostRule;
import org.rdmascope.model.rule.Rule;

/** Says what the hosts' snapshots are worth, and what they tell of refused keys. */
public final class HostCheck implements Check {
    private static final long FAR = TimeUnit.MINUTES.toNanos(1);

    private final Ledger ledger;
    private final CaptureFacts capture;

    public HostCheck(Ledger ledger, CaptureFacts capture) {
        this.capture = capture;
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(IgnoredSnapshot.class, this::ignored)
                .on(HostAccount.class, this::host)
                .on(RefusedKey.class, this::refused);
    }

    private void note(Rule rule, Sentence words) {
        ledger.settle(Observation.during(capture.span()), new Claim(rule, Severity.INFO, words).variant(words.words()));
    }

    private void ignored(IgnoredSnapshot snapshot) {
        Sentence where = snapshot.file().isEmpty()
                ? Sentence.of("the capture")
                : Sentence.of("{file}").text(snapshot.file());
        note(
                HostRule.HOST_SNAPSHOT_IGNORED,
                Sentence.of("a host's snapshot in {} is ignored: {reason}")
                        .clause(where)
                        .text(snapshot.reason()));
    }

    private void host(HostAccount host) {
        if (!host.isOnWire() && !host.isCapturer()) {
            note(
                    HostRule.HOST_SNAPSHOT_IGNORED,
                    Sentence.of("the snapshot of {host} is ignored: no RDMA packet has one of that host's addresses")
                            .text(host.name()));
            return;
        }
        for (String lack : host.lacks()) {
            note(
                    HostRule.HOST_SNAPSHOT_INCOMPLETE,
                    Sentence.of("of {host}, the snapshots lack {lack}")
                            .text(host.name())
                            .text(lack));
        }
        if (!host.isCapturer() && Math.abs(host.distance()) > FAR) {
            note(
                    HostRule.HOST_SNAPSHOT_INCOMPLETE,
                    Sentence.of("by its own clock, the snapshot of {host} was taken {distance} ")
                            .text(host.name())
                            .nanos(Math.abs(host.distance()))
                            .and(host.distance() < 0 ? "before" : "after")
                            .and(" the capture, so its processes and keys may be others"));
        }
        new CounterClaims(host).all().forEach(claim -> ledger.settle(Observation.during(capture.span()), claim));
    }

    private void refused(RefusedKey key) {
        Sentence snapshot = Sentence.of(
                        key.nanos() < 0 ? "{distance} before the request" : "{distance} after the request")
                .nanos(Math.abs(key.nanos()));
        Sentence state = switch (key.state()) {
            case GONE -> Sentence.of("; a snapshot {} no longer lists it").clause(snapshot);
            case TOO_SHORT ->
                Sentence.of("; the request of {request_length} does not fit into it")
                        .count(key.request().length, "byte");
            case OTHER_DOMAIN -> Sentence.of(", in another protection domain than the connection's queue pair");
            case REGISTERED ->
                Sentence.of(
                        ", both before and after the request; that leaves its access rights or the request's address");
            case LISTED_ONCE ->
                Sentence.of(", {}; whether it was registered at the time is unknown")
                        .clause(snapshot);
        };
        Sentence words = Sentence.of("{host} listed the refused key {key} as {length} of {process}")
                .text(key.host())
                .key(key.request().key)
                .size(key.region().length())
                .text(key.region().process().describe())
                .and(state);
        ledger.settle(
                Observation.at(new Moment(key.request().firstFrame, key.request().firstTime))
                        .on(key.connection()),
                new Claim(HostRule.HOST_KEY_STATE, Severity.INFO, words)
                        .alsoOnOthers()
                        .variant(key.host() + " " + key.request().key + " " + key.state()));
    }
}
