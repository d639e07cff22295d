package org.rdmascope.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Verdict;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Trace;

/** Whatever a capture does to real traffic, healthy endpoints get no blame for it, and a fault does not pass as clean. */
class DamagedCaptureTest {
    /** Their evidence is in a set-up or in a command's data, of which a short snap length leaves no trace. */
    private static final Set<String> BEYOND_THE_HEADERS =
            Set.of("rxe-depth-exceeded", "rxe-iser-chap-failure", "siw-nvme-ana-inaccessible");

    private static final int TRIES = Integer.getInteger("rdmascope.tries", 25);

    static Stream<String> healthy() {
        return Stream.of(
                "rxe-all-operations",
                "rxe-iser-lio-ipv6",
                "rxe-iser-lio-no-remote-invalidate",
                "rxe-nvme",
                "rxe-perftest-multi-qp",
                "rxe-psn-wrap",
                "rxe-srp",
                "siw-depth-lowered",
                "siw-iser-lio-parallel",
                "siw-mid-connection",
                "siw-mpa-crc",
                "siw-nfs4");
    }

    private static void neverBlames(String sample, BiFunction<Trace, Random, Trace> damage) {
        Trace clean = Trace.sample(sample);
        for (int seed = 0; seed < TRIES; seed++) {
            assertThat(damage.apply(clean, new Random(seed * 7919L)).analyse().alarms())
                    .as("seed %d", seed)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("healthy")
    void scatteredFramesRemoved(String sample) {
        neverBlames(sample, (clean, random) -> {
            double share = Math.pow(random.nextDouble(), 3) * 0.6;
            return clean.keeping(number -> random.nextDouble() >= share);
        });
    }

    @ParameterizedTest
    @MethodSource("healthy")
    void aRunOfFramesRemoved(String sample) {
        neverBlames(sample, (clean, random) -> {
            long from = random.nextLong(clean.last());
            long to = from + random.nextLong(clean.last() / 4);
            return clean.keeping(number -> number < from || number > to);
        });
    }

    @ParameterizedTest
    @MethodSource("healthy")
    void startedLateAndStoppedEarly(String sample) {
        neverBlames(sample, (clean, random) -> {
            long from = random.nextBoolean() ? 0 : random.nextLong(clean.last());
            long to = random.nextLong(from, clean.last()) + 1;
            return clean.keeping(number -> number > from && number <= to);
        });
    }

    @ParameterizedTest
    @MethodSource("healthy")
    void snapped(String sample) {
        neverBlames(sample, (clean, random) -> clean.snapped(random.nextInt(30, 420)));
    }

    @ParameterizedTest
    @MethodSource("healthy")
    void duplicatedFramesChangeNoRow(String sample) {
        neverBlames(sample, (clean, random) -> clean.duplicating(number -> random.nextInt(3) == 0));
        Outcome clean = Trace.sample(sample).analyse();
        Outcome doubled = Trace.sample(sample).duplicating(number -> true).analyse();
        assertThat(doubled.connections).hasSameSizeAs(clean.connections);
        assertThat(doubled.operations).hasSameSizeAs(clean.operations);
        assertThat(doubled.chains).hasSameSizeAs(clean.chains);
        assertThat(doubled.commands).hasSameSizeAs(clean.commands);
    }

    static Stream<Fault> faulty() {
        return Fault.files();
    }

    /** Some gaps make those that are left out clean. */
    static Stream<Fault> faultyWhateverIsMissed() {
        return Fault.except(
                faulty(),
                "rxe-depth-exceeded",
                "siw-iser-stall",
                "siw-nvme-ana-inaccessible",
                "siw-nvme-hung-disk",
                "siw-small-receive-window");
    }

    /** The damage spares the frames that the findings list, since with no evidence nothing can be said. */
    private static void neverClean(Fault fault, BiFunction<Trace, Random, LongPredicate> kept) {
        Trace whole = fault.trace();
        Set<Long> evidence = Fault.evidence(whole.analyse());
        assertThat(evidence).isNotEmpty();
        Random random = fault.random();
        for (int attempt = 0; attempt < TRIES; attempt++) {
            assertThat(whole.keeping(kept.apply(whole, random).or(evidence::contains))
                            .analyse()
                            .verdict
                            .kind())
                    .as("attempt %d", attempt)
                    .isNotEqualTo(Verdict.Kind.CLEAN);
        }
    }

    @ParameterizedTest
    @MethodSource("faultyWhateverIsMissed")
    void aFaultOutlivesScatteredGaps(Fault fault) {
        neverClean(fault, (whole, random) -> {
            double share = Math.pow(random.nextDouble(), 3) * 0.3;
            return number -> random.nextDouble() >= share;
        });
    }

    @ParameterizedTest
    @MethodSource("faultyWhateverIsMissed")
    void aFaultOutlivesOneLongGap(Fault fault) {
        neverClean(fault, (whole, random) -> {
            long from = random.nextLong(whole.last());
            long to = from + random.nextLong(1 + whole.last() / 10);
            return number -> number < from || number > to;
        });
    }

    @ParameterizedTest
    @MethodSource("faulty")
    void aFaultOutlivesASnapLength(Fault fault) {
        Trace whole = fault.trace();
        assertThat(Stream.of(40, 96, 128, 256, 400).filter(length -> {
                    Verdict verdict = whole.snapped(length).analyse().verdict;
                    return verdict.kind() == Verdict.Kind.CLEAN
                            && !(BEYOND_THE_HEADERS.contains(fault.name())
                                    && length <= 128
                                    && verdict.headline().contains("packets are cut"));
                }))
                .as("snap lengths at which it is clean")
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("faulty")
    void duplicatedFramesChangeNoCause(Fault fault) {
        Trace whole = fault.trace();
        assertThat(whole.duplicating(number -> true).analyse().verdict.finding())
                .extracting(Finding::rule)
                .isEqualTo(whole.analyse().verdict.finding().rule());
    }
}
