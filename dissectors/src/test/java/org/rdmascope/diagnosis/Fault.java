package org.rdmascope.diagnosis;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rdmascope.model.Severity;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Traffic that gives a warning or an error. It is read anew for each test, so that not all of it is held at once. */
record Fault(String name, Supplier<Trace> traffic) {
    /** Named, so that one whose fault is no longer found fails its tests and does not just leave the list. */
    private static final List<String> SAMPLES = List.of(
            "rxe-cm-reject",
            "rxe-depth-exceeded",
            "rxe-iser-chap-failure",
            "rxe-loss-before-tap",
            "rxe-nvme-errors",
            "rxe-nvme-unknown-subsystem",
            "rxe-peer-gone",
            "rxe-rnr-exhausted",
            "rxe-srp-reject",
            "rxe-window-remote-invalidate",
            "siw-cm-reject",
            "siw-fault-bounds-write",
            "siw-fault-invalidated",
            "siw-loss-before-tap",
            "synthetic-incast",
            "synthetic-management",
            "synthetic-pfc-storm");

    private static final List<String> INCIDENTS = List.of(
            "rxe-duplicate-ip",
            "rxe-iser-target-killed",
            "rxe-policer",
            "rxe-server-driver-not-loaded",
            "rxe-srp-abort",
            "siw-firewall-idle-timeout",
            "siw-iser-bad-sectors",
            "siw-iser-stall",
            "siw-middlebox-corrupts",
            "siw-middlebox-reset",
            "siw-nfs-restart",
            "siw-nvme-ana-inaccessible",
            "siw-nvme-attach-late",
            "siw-nvme-host-freeze",
            "siw-nvme-hung-disk",
            "siw-server-never-accepts",
            "siw-small-receive-window",
            "siw-target-is-nvme-tcp");

    static Stream<Fault> files() {
        return Stream.concat(
                SAMPLES.stream().map(name -> new Fault(name, () -> Trace.sample(name))),
                INCIDENTS.stream().map(name -> new Fault(name, () -> Trace.of(Samples.incident(name)))));
    }

    static Stream<Fault> all() {
        return Stream.concat(
                files(),
                RulesTest.scenarios()
                        .filter(scenario -> scenario.severity() != Severity.INFO)
                        .map(scenario -> new Fault(
                                scenario.toString(), () -> scenario.traffic().apply(true))));
    }

    /** Leaves out those whose names begin with one of these. */
    static Stream<Fault> except(Stream<Fault> faults, String... names) {
        return faults.filter(fault -> Stream.of(names).noneMatch(fault.name::startsWith));
    }

    /** The frames that the warnings and errors list. */
    static Set<Long> evidence(Outcome outcome) {
        return outcome.alarms().stream()
                .flatMap(alarm -> alarm.frames().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    Trace trace() {
        return traffic.get();
    }

    Random random() {
        return new Random(Long.getLong("rdmascope.seed", 1) * 7919 + name.hashCode());
    }

    @Override
    public String toString() {
        return name;
    }
}
