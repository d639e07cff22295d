package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.testing.Samples;

/** {@code -z io,stat} and {@code -z endpoints}. */
class StatisticsTest {
    private static final String CAPTURE = Samples.named("rxe-iser-lio-ipv6").toString();

    private static List<String> intervals(List<String> lines) {
        return lines.stream()
                .filter(line -> line.contains("<>"))
                .map(line -> line.replaceAll("[ |]+", " "))
                .toList();
    }

    @Test
    void endpointsAreTsharksToTheByte() throws Exception {
        List<String> arguments = List.of(
                "-nr",
                CAPTURE,
                "-q",
                "-z",
                "endpoints,ipv6",
                "-z",
                "endpoints,eth",
                "-z",
                "endpoints,udp,infiniband.bth.opcode == 17");
        assertThat(Run.of(arguments.toArray()).lines()).hasSizeGreaterThan(20).isEqualTo(Tshark.lines(arguments));
    }

    @Test
    void intervalsHoldTsharksNumbers() throws Exception {
        List<String> arguments = List.of(
                "-nr",
                CAPTURE,
                "-q",
                "-z",
                "io,stat,2",
                "-z",
                "io,stat,0.25,,infiniband.reth,COUNT(udp.port)udp.port,SUM(frame.len)frame.len,BYTES()infiniband.aeth,"
                        + "MAX(infiniband.reth.dmalen)infiniband.reth.dmalen,MIN(frame.len)frame.len,"
                        + "AVG(frame.len)frame.len,MAX(frame.time_delta)frame.time_delta");
        assertThat(intervals(Run.of(arguments.toArray()).lines()))
                .hasSizeGreaterThan(70)
                .isEqualTo(intervals(Tshark.lines(arguments)));
    }

    @Test
    void aColumnMayHoldASetAndAFieldOfOurOwn() {
        long expected = Run.of("-r", CAPTURE, "-Y", "rdma.connection && infiniband.bth.opcode in {4, 17}")
                .lines()
                .size();
        Run run = Run.of("-r", CAPTURE, "-q", "-z", "io,stat,0,COUNT(rdma.connection)infiniband.bth.opcode in {4, 17}");
        assertThat(expected).isPositive();
        assertThat(intervals(run.lines())).singleElement().asString().endsWith(" " + expected + " ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"io,stat", "io,stat,-1", "io,stat,1,SUM(ip.src)", "io,stat,1,MAX(nothing)", "endpoints,sctp"})
    void whatCannotBeCountedIsWrongUsage(String request) {
        assertThat(Run.of("-r", CAPTURE, "-q", "-z", request).status()).isEqualTo(1);
    }
}
