package org.rdmascope.diagnosis.contrast;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.NvmeDisk;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/** A fault is planted on an attribute that the seed picks, and must be named. Its twin has as many failures at random. */
class ContrastTest {
    private static final int SEEDS = Integer.getInteger("rdmascope.seeds", 40);
    private static final byte[] SMALL = new byte[8];

    /** {@code words} are what the description must hold. */
    private record Plant<T>(String words, Predicate<T> fails) {}

    private record Link(int sender, int receiver, int dscp, int ttl, int mtu, int depth) {}

    private record Request(int kind, long key, int length) {}

    static IntStream seeds() {
        return IntStream.range(0, SEEDS);
    }

    private static int oneOf(SplittableRandom random, int... values) {
        return values[random.nextInt(values.length)];
    }

    /** With {@code atRandom}, the same number fail, whatever they are like. */
    private static <T> List<Boolean> fates(List<T> trials, Plant<T> plant, boolean atRandom, int seed) {
        List<Boolean> fates = trials.stream().map(plant.fails::test).collect(Collectors.toCollection(ArrayList::new));
        if (atRandom) {
            Collections.shuffle(fates, new Random(seed));
        }
        return fates;
    }

    private static List<Finding> roots(Trace trace) {
        return trace.analyse().alarms().stream()
                .filter(finding -> finding.cause() == null)
                .toList();
    }

    private static void assertUndescribed(List<Finding> findings) {
        assertThat(findings)
                .isNotEmpty()
                .allSatisfy(finding ->
                        assertThat(finding.summary()).doesNotContainPattern("(failed|lost) \\w+ are|this \\w+ is"));
    }

    private static List<Finding> connections(int seed, boolean atRandom, Consumer<String> planted) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Link> links = Stream.generate(() -> new Link(
                        oneOf(random, 1, 2, 3, 4),
                        oneOf(random, 11, 12, 13, 14),
                        oneOf(random, 0, 24, 26, 46),
                        oneOf(random, 8, 32, 64, 255),
                        oneOf(random, 256, 512, 1024, 2048),
                        oneOf(random, 1, 4, 8, 16)))
                .limit(64)
                .toList();
        Link bad = links.get(0);
        Plant<Link> plant = List.<Plant<Link>>of(
                        new Plant<>("are from 192.0.2." + bad.sender, link -> link.sender == bad.sender),
                        new Plant<>("are to 192.0.2." + bad.receiver, link -> link.receiver == bad.receiver),
                        new Plant<>("DSCP " + bad.dscp, link -> link.dscp == bad.dscp),
                        new Plant<>("TTL " + bad.ttl, link -> link.ttl == bad.ttl),
                        new Plant<>("MTU of " + bad.mtu, link -> link.mtu == bad.mtu),
                        new Plant<>("ORD " + bad.depth, link -> link.depth == bad.depth))
                .get(random.nextInt(6));
        planted.accept(plant.words);
        List<Boolean> fails = fates(links, plant, atRandom, seed);
        Trace trace = new Trace();
        List<RoceDialogue> working = new ArrayList<>();
        List<Long> unanswered = new ArrayList<>();
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            RoceDialogue roce = new RoceDialogue(trace, link.sender, link.receiver, 0x100 + i, 0x900 + i);
            roce.mtu = link.mtu;
            roce.trafficClass.put(Side.ACTIVE, link.dscp << 2);
            roce.hopLimit.put(Side.ACTIVE, link.ttl);
            roce.connect(link.depth);
            roce.acknowledging = !fails.get(i);
            roce.send(Side.ACTIVE, SMALL);
            if (fails.get(i)) {
                unanswered.add(trace.last());
            } else {
                working.add(roce);
            }
        }
        for (int round = 0; round < 7; round++) {
            trace.pause(70 * Trace.MILLISECOND);
            unanswered.forEach(trace::repeat);
            working.forEach(roce -> roce.send(Side.ACTIVE, SMALL));
        }
        return roots(trace);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void connectionsThatFailAlikeAreOneFindingThatNamesWhatTheyShare(int seed) {
        StringBuilder words = new StringBuilder();
        List<Finding> roots = connections(seed, false, words::append);
        assertThat(roots).singleElement().satisfies(finding -> {
            assertThat(finding.summary()).contains(words + ", unlike the");
            assertThat(finding.connections()).isEqualTo(Outcome.fact(finding, "failed"));
            assertThat(finding.atFault() != null).isEqualTo(words.toString().contains("192.0.2."));
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void connectionsThatFailAtRandomGetNoDescription(int seed) {
        assertUndescribed(connections(seed, true, words -> {}));
    }

    private static List<Finding> commands(int seed, boolean atRandom, Consumer<String> planted) {
        SplittableRandom random = new SplittableRandom(seed);
        List<NvmeDisk.Io> load = Stream.generate(() -> new NvmeDisk.Io(
                        random.nextBoolean(),
                        oneOf(random, 1, 2, 3),
                        8L * random.nextInt(20),
                        oneOf(random, 512, 1024, 2048, 4096)))
                .limit(400)
                .toList();
        int unit = oneOf(random, 1, 2, 3);
        long lba = 8L * (2 + random.nextInt(12));
        Plant<NvmeDisk.Io> plant = List.<Plant<NvmeDisk.Io>>of(
                        new Plant<>("are of the kind Write,", NvmeDisk.Io::isWrite),
                        new Plant<>("are to unit " + unit + ",", io -> io.namespace() == unit),
                        new Plant<>("are of 2 KiB or more,", io -> io.length() >= 2048),
                        new Plant<>(
                                "are at LBA " + lba + " to " + (lba + 24) + ",",
                                io -> io.lba() >= lba && io.lba() <= lba + 24),
                        new Plant<>(
                                "are to unit " + unit + " and of the kind Write,",
                                io -> io.isWrite() && io.namespace() == unit))
                .get(random.nextInt(5));
        planted.accept(plant.words);
        List<Boolean> fails = fates(load, plant, atRandom, seed);
        NvmeDisk disk = new NvmeDisk(seed % 2 == 0 ? Transport.ROCEV2 : Transport.IWARP);
        for (int i = 0; i < load.size(); i++) {
            disk.serve(disk.ask(load.get(i)), load.get(i), !fails.get(i));
        }
        return roots(disk.link.trace);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatFailedCommandsShareIsNamed(int seed) {
        StringBuilder words = new StringBuilder();
        assertThat(commands(seed, false, words::append))
                .isNotEmpty()
                .hasSizeLessThanOrEqualTo(2)
                .allSatisfy(finding -> assertThat(finding.summary()).contains(words + " unlike the"));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void commandsThatFailAtRandomGetNoDescription(int seed) {
        assertUndescribed(commands(seed, true, words -> {}));
    }

    /** A refusal or a silence ends its connection, so each failure is on another. */
    private static List<Finding> requests(int seed, boolean atRandom, Consumer<String> planted) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Request> load = Stream.generate(() -> new Request(
                        oneOf(random, 0, 0, 0, 1),
                        oneOf(random, 0x1501, 0x1602, 0x1703, 0x1804, 0x1905),
                        oneOf(random, 8, 64, 128, 256, 512)))
                .limit(100)
                .toList();
        Plant<Request> plant = List.<Plant<Request>>of(
                        new Plant<>("are of the kind READ,", request -> request.kind == 1),
                        new Plant<>("are for key 0x00001602,", request -> request.key == 0x1602),
                        new Plant<>("are of 512 B or more,", request -> request.length == 512))
                .get(random.nextInt(3));
        planted.accept(plant.words);
        List<Boolean> fails = fates(load, plant, atRandom, seed);
        boolean isSilent = seed % 2 == 0;
        Trace trace = new Trace();
        List<Long> unanswered = new ArrayList<>();
        RoceDialogue roce = null;
        for (int i = 0; i < load.size(); i++) {
            roce = roce != null
                    ? roce
                    : new RoceDialogue(trace, 1, 2, 0x100 + i, 0x900 + i)
                            .connect(7471, 4, Dialogue.NOTHING, Dialogue.NOTHING);
            Request request = load.get(i);
            roce.acknowledging = !fails.get(i);
            if (request.kind == 0) {
                roce.write(Side.ACTIVE, request.key, 0x1000, new byte[request.length]);
            } else {
                roce.requestRead(Side.ACTIVE, request.key, 0x1000, request.length);
            }
            if (fails.get(i) && isSilent) {
                unanswered.add(trace.last());
            } else if (fails.get(i)) {
                roce.acknowledge(Side.PASSIVE, 0x63, roce.psn.get(Side.ACTIVE) - 1);
            } else if (request.kind == 1) {
                roce.answerRead(Side.PASSIVE, new byte[request.length]);
            }
            roce = fails.get(i) ? null : roce;
        }
        for (int round = 0; round < 7; round++) {
            trace.pause(70 * Trace.MILLISECOND);
            unanswered.forEach(trace::repeat);
        }
        return roots(trace);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatRefusedOrUnansweredRequestsShareIsNamed(int seed) {
        StringBuilder words = new StringBuilder();
        assertThat(requests(seed, false, words::append))
                .isNotEmpty()
                .hasSizeLessThanOrEqualTo(2)
                .allSatisfy(finding -> assertThat(finding.summary()).contains(words));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void requestsThatFailAtRandomGetNoDescription(int seed) {
        assertUndescribed(requests(seed, true, words -> {}));
    }

    private static List<Finding> losses(int seed, boolean atRandom) {
        SplittableRandom random = new SplittableRandom(seed);
        Trace trace = new Trace();
        List<RoceDialogue> links = IntStream.range(0, 12)
                .mapToObj(i -> new RoceDialogue(trace, 1, 11 + i % 4, 0x100 + i, 0x900 + i)
                        .connect(7471, 4, Dialogue.NOTHING, Dialogue.NOTHING))
                .toList();
        for (int i = 0; i < 1200; i++) {
            int chosen = random.nextInt(links.size());
            RoceDialogue roce = links.get(chosen);
            boolean isLost = atRandom ? random.nextInt(40) == 0 : chosen % 4 == seed % 4 && random.nextInt(10) == 0;
            roce.acknowledging = !isLost;
            roce.send(Side.ACTIVE, SMALL);
            if (isLost) {
                long lost = trace.last();
                trace.pause(70 * Trace.MILLISECOND);
                trace.repeat(lost);
                roce.acknowledge(Side.PASSIVE, 0x1f, roce.psn.get(Side.ACTIVE) - 1);
            }
        }
        return roots(trace);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void lossOnOnePathIsOneFindingThatNamesIt(int seed) {
        assertThat(losses(seed, false))
                .singleElement()
                .extracting(Finding::summary)
                .asString()
                .contains("lost packets are to 192.0.2." + (11 + seed % 4) + ", against");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void lossAtRandomGetsNoDescription(int seed) {
        assertUndescribed(losses(seed, true));
    }
}
