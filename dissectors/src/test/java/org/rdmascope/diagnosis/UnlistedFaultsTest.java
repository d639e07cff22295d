package org.rdmascope.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Incidents that no rule names, which the comparisons have to explain. Their README has the true causes. */
class UnlistedFaultsTest {
    private static Outcome analyse(String incident) {
        return Trace.of(Samples.incident(incident)).analyse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "rxe-nvme-namespace-removed | path-inaccessible | changed its list of active namespaces from 1 to none | |",
                "rxe-nfs-cloned-client | state-dropped | without a restart | same host name |",
                "rxe-stale-qp-number | answers-ignored | QP 0x00001f, which they name, may not be its own | |",
                "siw-nfs-route-longer | slowed-down | TTL of the packets from 192.0.2.2 changed from 64 to 62 | route | disk",
                "siw-iser-iops-capped | slowed-down | added in the target, and only 10 a second got done | disk | route",
                "rxe-padded-packets-corrupt | bad-crc | of a length that is not a multiple of 4 | drivers | Scattered",
                "siw-nfs-small-window | receive-window-limited | the TCP window of 192.0.2.1 | buffer |",
                "rxe-nvme-address-taken | wrong-mac-address | 00:00:5e:00:53:77, has taken the address 192.0.2.2 | | driver",
                "siw-nvme-stripe-dead | command-failed | at LBA 256 to 376 of every 512 | storage |",
                "siw-idle-connections-dropped | no-response | after a pause of 6.54 s or more | idle | equal paths",
                "rxe-iser-periodic-freeze | latency-spikes | in the target; it comes back about every 3.98 s | snapshot |",
                "rxe-dscp-dropped | no-response | marked with DSCP 26 | class | RTR",
                "rxe-nfs-file-leased | target-busy | all for that one file | |",
                "siw-one-link-of-four-dead | connect-unanswered | though it accepted | equal paths |",
                "rxe-nvme-unaligned-refused | command-failed | at an LBA that is no multiple of 8 | |",
                "rxe-policer-installed | packet-loss | the loss began 7.87 s into the capture | policer |",
                "rxe-nvme-host-slow | slowed-down | between the capture point and 192.0.2.1 | | disk",
                "siw-iser-backup-fills-link | slowed-down | plain TCP from 192.0.2.2:873 | shares a link | disk",
                "synthetic-one-adapter-dead | no-response | the 2 failed connections are from 198.51.100.15, unlike the 6 | its adapter | the peer",
                "synthetic-peer-qp-not-ready | no-response | from its first packet | RTR | 4791",
                "synthetic-lossy-fabric | no-response | began with a lost packet | drop counters | are up",
                "synthetic-read-chunk-never-fetched | command-incomplete | the 2 that worked are sent with the data inline | post the READ | had all that",
                "synthetic-rnr-storm-short-timer | receiver-not-ready | no receive posted | Post receives | shorter"
            })
    void theVerdictLeadsWithTheCauseAndAdvisesOnlyWhatIsLeft(
            String incident, String id, String words, String advised, String ruledOut) {
        Finding leading = analyse(incident).verdict.finding();
        assertThat(leading.rule().id()).isEqualTo(id);
        assertThat(leading.summary()).contains(words);
        if (advised != null) {
            assertThat(leading.advice()).contains(advised);
        }
        if (ruledOut != null) {
            assertThat(leading.advice()).doesNotContain(ruledOut);
        }
    }

    @Test
    void oneDeadAdapterIsOneFindingAndAtFault() {
        assertThat(analyse("synthetic-one-adapter-dead").alarms())
                .singleElement()
                .extracting(Finding::atFault)
                .hasToString("198.51.100.15");
    }

    @ParameterizedTest
    @CsvSource({
        "siw-nvme-slow-disk, spent in the target",
        "siw-iser-slow-disk, spent in the target",
        "siw-nvme-slow-net, in round trips",
        "siw-iser-slow-net, in round trips",
        "siw-nvme-shaper, to move the data",
        "rxe-iser-slow-flush, the median SYNCHRONIZE CACHE",
        "siw-nfs-no-attribute-cache, again and again",
        "rxe-nfs-sixteen-groups, are from uid 1002",
        "siw-read-depth-falls, the sender kept 1 outstanding",
        "rxe-nvme-changing-load, the median"
    })
    void slowIsAnAnswerAndNoFault(String incident, String words) {
        Outcome outcome = analyse(incident);
        assertThat(outcome.alarms()).isEmpty();
        assertThat(outcome.verdict.headline()).contains(words);
    }

    @ParameterizedTest
    @ValueSource(ints = {96, 256})
    void aSnappedSmbMountIsNoFault(int length) {
        assertThat(Trace.of(Samples.incident("rxe-smb"))
                        .snapped(length)
                        .analyse()
                        .alarms())
                .isEmpty();
    }

    @Test
    void aShapersRateIsRead() {
        assertThat(Outcome.fact(analyse("siw-nvme-shaper").only(ChangeRule.TIME_SPENT), "rate"))
                .isBetween(900_000L, 1_050_000L);
    }

    @Test
    void aPeerThatAnswersPingsIsNotCalledDown() {
        RoceDialogue roce = new RoceDialogue(new Trace());
        long send = PathScenarios.unansweredSend(roce);
        IntStream.range(0, 4).forEach(i -> PathScenarios.resendLater(roce, send));
        assertThat(roce.trace.analyse().verdict.finding().advice()).contains("its link are up", "no working traffic");
        roce.answerPing(Side.PASSIVE);
        Finding silence = roce.trace.analyse().verdict.finding();
        assertThat(silence.summary()).contains("though it answered ping");
        assertThat(silence.advice()).contains("4791").doesNotContain("its link are up", "MTU");
    }
}
