package org.rdmascope.diagnosis.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Mads;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Synthetic MADs, and the real ones of healthy subnets. */
class ManagementCheckTest {
    private static final int PATH_RECORD = 0x030035;
    private static final int PORT_COUNTERS = 0x040012;
    private static final int GET = 1;
    private static final int GET_RESPONSE = 0x81;

    private final Trace trace = new Trace();

    private void mad(int from, int to, int attribute, int method, int status, long transaction, Bytes body) {
        trace.add(LinkType.INFINIBAND, Mads.packet(from, to, attribute, method, status, transaction, body.toArray()));
    }

    @ParameterizedTest
    @CsvSource({
        "0x030035, 1, 0x0300, WARNING, PathRecord Get from LID 5: no records",
        "0x030038, 2, 0x0200, WARNING, MCMemberRecord Set from LID 5: invalid request",
        "0x030038, 2, 0x0600, INFO, insufficient components",
        "0x030031, 1, 0x0300, INFO, no records",
        "0x030035, 1, 0x0001, INFO, busy",
        "0x04001d, 1, 0x000c, INFO, method not supported for this attribute",
        "0x010015, 2, 0x001c, WARNING, invalid value"
    })
    void aFailedQueryIsAWarningUnlessItIsRoutine(
            int attribute, int method, int status, Severity severity, String words) {
        mad(5, 1, attribute, method, 0, 7, new Bytes());
        mad(1, 5, attribute, GET_RESPONSE, status, 7, new Bytes());
        Finding finding = trace.analyse().only(FabricRule.MANAGEMENT_QUERY_FAILED);
        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.summary()).contains(words);
        assertThat(finding.frames()).containsExactly(1L, 2L);
    }

    @Test
    void onlyARepeatProvesThatAQueryDrewNoAnswer() {
        mad(5, 1, PATH_RECORD, GET, 0, 7, new Bytes());
        trace.repeat(1);
        assertThat(trace.analyse().findings).isEmpty();
        trace.pause(Trace.SECOND);
        trace.repeat(1);
        assertThat(trace.analyse().only(FabricRule.MANAGEMENT_QUERY_UNANSWERED).summary())
                .contains("no answer in 2 attempts");
        mad(1, 6, PATH_RECORD, GET_RESPONSE, 0, 7, new Bytes());
        assertThat(trace.analyse().alarms()).hasSize(1);
        mad(1, 5, PATH_RECORD, GET_RESPONSE, 0, 7, new Bytes());
        assertThat(trace.analyse().alarms()).isEmpty();
    }

    private void extendedCounters(long symbolErrors, long discards) {
        Bytes counters = new Bytes()
                .zeros(40)
                .number(2, 2)
                .padTo(40 + 72)
                .number(symbolErrors, 8)
                .padTo(40 + 120)
                .number(discards, 8);
        mad(9, 1, 0x04001d, GET_RESPONSE, 0, trace.last(), counters);
    }

    @Test
    void extendedCountersAreComparedOnlyWithTheirLikeAndCountOnce() {
        counters(9, 2, 65_530);
        extendedCounters(5_000_000_000L, 0);
        assertThat(trace.analyse().findings).isEmpty();
        counters(9, 2, 65_535);
        extendedCounters(5_000_000_040L, 3);
        assertThat(trace.analyse().only(FabricRule.PORT_ERRORS_RISING).summary())
                .endsWith("port 2 of LID 9 counted 40 more symbol errors, 3 more transmit discards");
    }

    private void counters(int node, int port, int symbolErrors) {
        trace.pause(Trace.SECOND);
        long transaction = trace.last();
        mad(5, node, PORT_COUNTERS, GET, 0, transaction, new Bytes().zeros(40).number(port, 2));
        mad(
                node,
                5,
                PORT_COUNTERS,
                GET_RESPONSE,
                0,
                transaction,
                new Bytes().zeros(40).number(port, 2).zeros(2).number(symbolErrors, 2));
    }

    @Test
    void countersMustRiseOnOnePort() {
        counters(9, 1, 500);
        counters(9, 2, 900);
        counters(8, 1, 700);
        counters(9, 1, 500);
        counters(9, 2, 0);
        assertThat(trace.analyse().findings).isEmpty();
        counters(9, 2, 40);
        assertThat(trace.analyse().only(FabricRule.PORT_ERRORS_RISING).summary())
                .contains("port 2 of LID 9 counted 40 more symbol errors");
    }

    @ParameterizedTest
    @CsvSource({
        "128, link-trap, about LID 9",
        "129, link-trap, about port 4 of LID 9",
        "257, key-trap, bad P_Key",
        "144, , "
    })
    void trapsAreReportedAndTheirRepressionsAreNot(int number, String rule, String words) {
        Bytes notice = new Bytes()
                .zeros(40)
                .number(0x8100_0002L, 4)
                .number(number, 2)
                .number(9, 2)
                .zeros(2);
        notice = number == 128
                ? notice.number(9, 2)
                : notice.zeros(2).number(9, 2).number(4, 1);
        mad(9, 1, 0x010002, 5, 0, 7, notice);
        mad(1, 9, 0x010002, 7, 0, 7, notice);
        List<Finding> findings = trace.analyse().findings;
        assertThat(findings)
                .hasSize(rule == null ? 0 : 1)
                .allMatch(finding -> finding.rule().id().equals(rule)
                        && finding.count() == 1
                        && finding.summary().contains(words));
    }

    @ParameterizedTest
    @CsvSource({"wiki-sm-cm-ipoib", "ibdump-nfs-rdma-mount"})
    void realHealthySubnetsAreQuiet(String name) {
        assertThat(Trace.of(Samples.external("public/infiniband/" + name + ".pcap"))
                        .analyse()
                        .rules())
                .noneMatch(FabricRule.class::isInstance);
    }
}
