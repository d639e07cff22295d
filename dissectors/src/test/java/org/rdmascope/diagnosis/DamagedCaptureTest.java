package org.rdmascope.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Trace;

/** Whatever a capture does to real, healthy traffic, the endpoints get no blame for it. */
class DamagedCaptureTest {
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

    private static void neverBlames(String sample, java.util.function.BiFunction<Trace, Random, Trace> damage) {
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
}
