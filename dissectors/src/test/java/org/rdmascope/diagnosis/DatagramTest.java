package org.rdmascope.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Severity.ERROR;
import static org.rdmascope.model.Severity.INFO;
import static org.rdmascope.model.Severity.WARNING;
import static org.rdmascope.model.rule.DatagramRule.DATAGRAM_KEY_MISMATCH;
import static org.rdmascope.model.rule.DatagramRule.DATAGRAM_REPEATED;
import static org.rdmascope.model.rule.DatagramRule.DATAGRAM_UNANSWERED;
import static org.rdmascope.model.rule.DatagramRule.MULTICAST_GROUP;
import static org.rdmascope.model.rule.DatagramRule.MULTICAST_MISADDRESSED;
import static org.rdmascope.model.rule.DatagramRule.SERVICE_LOOKUP_FAILED;
import static org.rdmascope.model.rule.DeliveryRule.SEQUENCE_GAP;
import static org.rdmascope.testing.DatagramSender.GROUP_MAC;
import static org.rdmascope.testing.DatagramSender.MULTICAST_QP;
import static org.rdmascope.testing.Trace.MILLISECOND;
import static org.rdmascope.testing.Trace.SECOND;

import java.util.OptionalLong;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.report.TextReport;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.DatagramSender;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/** UD and UC: gaps, repeats, keys, multicast and look-ups. */
class DatagramTest {
    /** Three queue pairs, on 192.0.2.1, .2 and .3. */
    private static final class Hosts {
        final Trace trace = new Trace();
        final DatagramSender client = new DatagramSender(trace, 1, 0x11);
        final DatagramSender server = new DatagramSender(trace, 2, 0x22);
        final DatagramSender other = new DatagramSender(trace, 3, 0x33);
        private final RoceDialogue cm = new RoceDialogue(trace);
        private long content;

        void converse(DatagramSender asker, int rounds) {
            for (int i = 0; i < rounds; i++) {
                asker.send(server, ++content);
                server.send(asker, ++content);
            }
        }

        void stream(int count) {
            IntStream.range(0, count).forEach(i -> client.send(server, ++content));
        }

        /** Each wait is {@code growth} times the one before. */
        void retry(int sendings, long firstWait, int growth) {
            long wait = firstWait;
            for (int i = 0; i < sendings; i++, wait *= growth) {
                trace.pause(wait);
                client.send(server, -1);
            }
        }

        void ask() {
            cm.cm(
                    Side.ACTIVE,
                    0x17,
                    new Bytes().number(7, 4).number(0xffff, 2).zeros(2).number(0x0111_1c06, 8));
        }

        void reply(int status, long queueKey) {
            cm.cm(
                    Side.PASSIVE,
                    0x18,
                    new Bytes()
                            .number(7, 4)
                            .number(status, 1)
                            .zeros(3)
                            .number(0x2200, 4)
                            .number(0x0111_1c06, 8)
                            .number(queueKey, 4));
        }
    }

    private static Scenario scenario(Rule rule, Severity severity, String words, BiConsumer<Hosts, Boolean> script) {
        return Scenario.of(rule, severity, words, fault -> {
            Hosts hosts = new Hosts();
            script.accept(hosts, fault);
            return hosts.trace;
        });
    }

    static Stream<Scenario> scenarios() {
        return Stream.of(
                scenario(
                        SEQUENCE_GAP,
                        INFO,
                        "2 of 18 datagrams from 192.0.2.1 (QP 0x000011) to 192.0.2.2 (QP 0x000022) are missing",
                        (ud, fault) -> {
                            ud.stream(12);
                            ud.client.psn += fault ? 2 : 0;
                            ud.stream(4);
                        }),
                scenario(
                        DATAGRAM_REPEATED,
                        INFO,
                        "1 datagram from 192.0.2.1 (QP 0x000011) came a second time",
                        (ud, fault) -> {
                            ud.stream(12);
                            ud.client.send(ud.server, 0);
                            ud.client.psn -= fault ? 1 : 0;
                            ud.client.send(ud.server, 0);
                        }),
                scenario(DATAGRAM_UNANSWERED, ERROR, "12 times in 4.09 s, and was never answered", (ud, fault) -> {
                    ud.retry(fault ? 12 : 3, MILLISECOND, 2);
                    ud.converse(ud.client, fault ? 0 : 1);
                }),
                scenario(DATAGRAM_UNANSWERED, ERROR, "has had no answer since frame 10", (ud, fault) -> {
                    ud.converse(ud.client, 5);
                    ud.retry(fault ? 12 : 1, 200 * MILLISECOND, 1);
                }),
                scenario(DATAGRAM_UNANSWERED, WARNING, "before an answer came", (ud, fault) -> {
                    ud.retry(fault ? 13 : 8, MILLISECOND, 2);
                    ud.converse(ud.client, 2);
                }),
                scenario(
                        DATAGRAM_KEY_MISMATCH,
                        ERROR,
                        "Q_Key 0x00002222, and 192.0.2.3 is answered with 0x00001111",
                        (ud, fault) -> {
                            ud.converse(ud.other, 2);
                            ud.client.queueKey = fault ? 0x2222 : 0x1111;
                            ud.stream(6);
                        }),
                scenario(DATAGRAM_KEY_MISMATCH, ERROR, "it was answered while it used 0x00001111", (ud, fault) -> {
                    ud.converse(ud.client, 2);
                    ud.client.queueKey = fault ? 0x2222 : 0x1111;
                    ud.stream(6);
                }),
                scenario(DATAGRAM_KEY_MISMATCH, ERROR, "the receiver's SIDR reply states 0x01234567", (ud, fault) -> {
                    ud.ask();
                    ud.reply(0, fault ? 0x0123_4567 : 0x1111);
                    ud.stream(2);
                }),
                scenario(DATAGRAM_KEY_MISMATCH, WARNING, "the receiver itself sends with 0x00002222", (ud, fault) -> {
                    ud.server.queueKey = fault ? 0x2222 : 0x1111;
                    ud.server.send(ud.other, 0);
                    ud.stream(6);
                }),
                scenario(
                        DATAGRAM_KEY_MISMATCH, ERROR, "P_Key 0x8002, and the receiver's own is 0xffff", (ud, fault) -> {
                            ud.converse(ud.other, 2);
                            ud.client.partitionKey = fault ? 0x8002 : 0x7fff;
                            ud.stream(3);
                        }),
                scenario(DATAGRAM_KEY_MISMATCH, ERROR, "so both are limited members", (ud, fault) -> {
                    ud.server.partitionKey = 0x7fff;
                    ud.converse(ud.other, 2);
                    ud.client.partitionKey = fault ? 0x7fff : 0xffff;
                    ud.stream(3);
                }),
                scenario(
                        DATAGRAM_KEY_MISMATCH,
                        WARNING,
                        "192.0.2.1 (QP 0x000011) sent 2 datagrams to the multicast group",
                        (ud, fault) -> {
                            ud.client.queueKey = fault ? 0x2222 : 0x1111;
                            Stream.of(ud.client, ud.server, ud.other, ud.client, ud.server, ud.other)
                                    .forEach(one -> one.multicast(GROUP_MAC, MULTICAST_QP, 0));
                        }),
                scenario(
                        MULTICAST_GROUP,
                        INFO,
                        "2 datagrams went to the multicast group 233.252.0.1, from 192.0.2.1 and 192.0.2.3",
                        (ud, isMulticast) -> {
                            if (isMulticast) {
                                Stream.of(ud.client, ud.other)
                                        .forEach(one -> one.multicast(GROUP_MAC, MULTICAST_QP, 0));
                            } else {
                                ud.stream(2);
                            }
                        }),
                scenario(
                        MULTICAST_MISADDRESSED,
                        ERROR,
                        "destination QP 0x000022 in place of 0xffffff",
                        (ud, fault) -> IntStream.range(0, 3)
                                .forEach(i -> ud.client.multicast(GROUP_MAC, fault ? 0x22 : MULTICAST_QP, i))),
                scenario(
                        MULTICAST_MISADDRESSED,
                        ERROR,
                        "192.0.2.2, which is no group",
                        (ud, fault) ->
                                IntStream.range(0, 3).forEach(i -> ud.client.send(2, fault ? MULTICAST_QP : 0x22, i))),
                scenario(
                        MULTICAST_MISADDRESSED,
                        WARNING,
                        "33:33:e9:fc:00:01, and the group's is 01:00:5e:7c:00:01",
                        (ud, fault) -> IntStream.range(0, 3)
                                .forEach(i ->
                                        ud.client.multicast(fault ? 0x3333_e9fc_0001L : GROUP_MAC, MULTICAST_QP, i))),
                scenario(
                        SERVICE_LOOKUP_FAILED,
                        ERROR,
                        "on port 7174, and the SIDR reply says: unsupported",
                        (ud, fault) -> {
                            ud.ask();
                            ud.reply(fault ? 1 : 0, 0);
                        }),
                scenario(SERVICE_LOOKUP_FAILED, ERROR, "3 times, and got no SIDR reply", (ud, fault) -> {
                    ud.ask();
                    for (int i = 0; fault && i < 2; i++) {
                        ud.trace.pause(4 * SECOND);
                        ud.ask();
                    }
                    if (!fault) {
                        ud.reply(0, 0);
                    }
                }));
    }

    private static Outcome of(Consumer<Hosts> script) {
        Hosts hosts = new Hosts();
        script.accept(hosts);
        return hosts.trace.analyse();
    }

    static Stream<Named<Consumer<Hosts>>> healthy() {
        return Stream.of(
                Named.of(
                        "one QP, two destinations",
                        ud -> IntStream.range(0, 40)
                                .forEach(i -> ud.client.send(i % 2 == 0 ? ud.server : ud.other, i))),
                Named.of(
                        "a third destination out of sight",
                        ud -> IntStream.range(0, 40).forEach(i -> {
                            ud.client.send(ud.server, i);
                            ud.client.send(ud.other, i);
                            ud.client.psn++;
                        })),
                Named.of(
                        "blocks in turn to a destination out of sight",
                        ud -> IntStream.range(0, 8).forEach(i -> {
                            ud.stream(8);
                            ud.client.psn += 8;
                        })),
                Named.of("other traffic in a pause", ud -> {
                    ud.stream(20);
                    ud.trace.pause(5 * SECOND);
                    ud.client.psn += 3;
                    ud.stream(20);
                }),
                Named.of("a stack that does not count", ud -> {
                    ud.client.step = 0;
                    IntStream.range(0, 40).forEach(i -> ud.client.send(ud.server, 0));
                }),
                Named.of("a QP number that is used again", ud -> {
                    ud.stream(20);
                    ud.client.psn -= 20;
                    ud.stream(20);
                }),
                Named.of("a benchmark with equal datagrams and pauses at random", ud -> {
                    Random random = new Random(1);
                    for (int i = 0; i < 5000; i++) {
                        ud.trace.pause(random.nextInt(10) == 0 ? random.nextLong(40 * MILLISECOND) : 0);
                        ud.client.send(ud.server, 0);
                    }
                }),
                Named.of(
                        "keep-alives that are answered",
                        ud -> IntStream.range(0, 20).forEach(i -> {
                            ud.retry(1, SECOND, 1);
                            ud.server.send(ud.client, 0);
                        })),
                Named.of("each side with a Q_Key of its own", ud -> {
                    ud.client.queueKey = 0x2222;
                    ud.converse(ud.client, 10);
                    ud.stream(10);
                }),
                Named.of("one reply with the asker's own Q_Key", ud -> {
                    ud.client.queueKey = 0x2222;
                    ud.converse(ud.client, 1);
                    ud.trace.pause(5 * SECOND);
                    ud.other.send(4, 0x44, 0);
                }),
                Named.of("answers from another QP", ud -> {
                    DatagramSender worker = new DatagramSender(ud.trace, 2, 0x23);
                    for (int i = 0; i < 10; i++) {
                        ud.retry(1, (10 * MILLISECOND) << i, 1);
                        worker.send(ud.client, i);
                    }
                }));
    }

    @ParameterizedTest
    @MethodSource("healthy")
    void healthyTrafficIsClean(Consumer<Hosts> script) {
        Outcome outcome = of(script);

        assertThat(outcome.findings).isEmpty();
        assertThat(outcome.verdict.kind()).isEqualTo(Verdict.Kind.CLEAN);
    }

    @Test
    void aLateDatagramFillsItsHole() {
        Hosts ud = new Hosts();
        ud.stream(30);

        assertThat(ud.trace.swapping(15).analyse().findings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.02, 0.2, 0.5})
    void lossAtRandomIsCountedAndUndecided(double share) {
        Hosts ud = new Hosts();
        ud.stream(500);
        Random random = new Random(2);
        Trace lossy = ud.trace.keeping(frame -> frame == 1 || frame == 500 || random.nextDouble() >= share);
        Outcome outcome = lossy.analyse();

        assertThat(outcome.only(SEQUENCE_GAP).count()).isEqualTo(500 - lossy.last());
        assertThat(outcome.verdict.headline()).contains("of 500 datagrams");
        assertThat(outcome.verdict.kind()).isEqualTo(Verdict.Kind.INCONCLUSIVE);
    }

    @Test
    void heavyLossInAConversationIsNotPassedOverInSilence() {
        Hosts ud = new Hosts();
        ud.converse(ud.client, 250);
        Random random = new Random(2);

        assertThat(ud.trace
                        .keeping(frame -> random.nextDouble() >= 0.4)
                        .analyse()
                        .verdict
                        .headline())
                .contains("a UD sender skips PSNs", "not checked for loss");
        assertThat(ud.trace.analyse().verdict.headline()).doesNotContain("skips PSNs");
    }

    @Test
    void aGapIsPutDownToItsGroup() {
        Outcome outcome = of(ud -> {
            ud.stream(20);
            IntStream.range(0, 20).forEach(i -> {
                ud.client.psn += i == 9 ? 1 : 0;
                ud.client.multicast(GROUP_MAC, MULTICAST_QP, i);
            });
        });

        assertThat(outcome.only(SEQUENCE_GAP).summary()).contains("1 of 41", "the multicast group 233.252.0.1");
    }

    @Test
    void aSteadyRepeatThatWasNeverAnsweredIsUndecided() {
        Outcome outcome = of(ud -> ud.retry(10, SECOND, 1));

        assertThat(outcome.only(DATAGRAM_UNANSWERED).severity()).isEqualTo(INFO);
        assertThat(outcome.verdict.kind()).isEqualTo(Verdict.Kind.INCONCLUSIVE);
    }

    @Test
    void keepAlivesThatAreNoLongerAnsweredAreNotClean() {
        Outcome outcome = of(ud -> {
            for (int i = 0; i < 20; i++) {
                ud.retry(1, SECOND, 1);
                ud.server.send(ud.client, 0);
            }
            ud.retry(10, SECOND, 1);
        });

        assertThat(outcome.only(DATAGRAM_UNANSWERED).summary()).contains("has had no answer since frame 40");
        assertThat(outcome.verdict.kind()).isEqualTo(Verdict.Kind.INCONCLUSIVE);
    }

    @Test
    void aProgramThatGivesUpAndBeginsAnewIsStillUnanswered() {
        Outcome outcome = of(ud -> IntStream.range(0, 5).forEach(attempt -> ud.retry(10, 4 * MILLISECOND, 2)));

        assertThat(outcome.only(DATAGRAM_UNANSWERED).summary()).contains("50 times");
    }

    @Test
    void aWindowThatIsSentAgainIsOneFinding() {
        Outcome outcome = of(ud -> {
            ud.converse(ud.client, 3);
            for (int round = 0; round < 9; round++) {
                ud.trace.pause((10 * MILLISECOND) << round);
                IntStream.range(100, 164).forEach(i -> ud.client.send(ud.server, i));
                ud.converse(ud.other, 1);
            }
        });

        assertThat(outcome.only(DATAGRAM_UNANSWERED).summary())
                .contains("9 times", "meanwhile that QP answered 192.0.2.3");
    }

    @ParameterizedTest
    @CsvSource({"0x1111, datagram-unanswered", "0x2222, datagram-key-mismatch"})
    void repliesThatDoNotStopTheRetriesAreNoAnswer(long serversKey, String id) {
        Outcome outcome = of(ud -> {
            ud.server.queueKey = serversKey;
            for (int round = 0; round < 9; round++) {
                ud.retry(1, (10 * MILLISECOND) << round, 1);
                ud.server.send(ud.client, 0);
            }
        });

        assertThat(outcome.alarms()).extracting(alarm -> alarm.rule().id()).containsExactly(id);
    }

    /** Of ten messages of three packets each. */
    @ParameterizedTest
    @CsvSource({"8, 8, 1", "9, 10, 2", "7, 12, 2", "8, 17, 4"})
    void aUcGapCountsTheMessagesThatItSpoils(int firstLost, int lastLost, int spoilt) {
        RoceDialogue roce = new RoceDialogue(new Trace());
        IntStream.range(0, 30).forEach(i -> roce.packet(Side.ACTIVE, 0x20 + i % 3, i, new byte[1024]));

        assertThat(roce.trace
                        .keeping(frame -> frame < firstLost || frame > lastLost)
                        .analyse()
                        .only(SEQUENCE_GAP)
                        .summary())
                .startsWith((lastLost - firstLost + 1) + " of 30 UC packets from 192.0.2.1 to 192.0.2.2")
                .contains("at least " + spoilt + " of 10 messages");
        assertThat(roce.trace.swapping(firstLost).analyse().only(SEQUENCE_GAP).summary())
                .contains("came out of order");
    }

    @Test
    void aReportNeitherClaimsNorMissesTheirSetUp() {
        Hosts hosts = new Hosts();
        hosts.converse(hosts.client, 20);
        Report report = new Report("");
        Bus results = new Bus();
        report.watch(results);
        Engine engine = new Engine(Options.DEFAULT, results, null);
        hosts.trace.frames().forEach(engine::accept);
        engine.finish(OptionalLong.empty());
        assertThat(TextReport.detailed(report, false))
                .contains("datagrams need none")
                .doesNotContain("every set-up present", "no set-up in the capture");
    }
}
