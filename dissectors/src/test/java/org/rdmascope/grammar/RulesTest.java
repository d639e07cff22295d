package org.rdmascope.grammar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.DatagramSender;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.OwnGrammars;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Which bytes a grammar gets. */
class RulesTest {
    private static Options probe(String... rules) {
        return OwnGrammars.options("testing/grammars/probe.ksy", rules);
    }

    private static List<String> given(Trace trace, String... rules) throws IOException {
        try (Decoded run = new Decoded(trace, probe(rules))) {
            return run.values("probe.what");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "examples/rping.pcap, 7129, 0x000a2b52, 0x000a2a42",
        "testing/captures/grammars/siw-rping.pcap, 7100, 0xfbab5d00, 0x983c1000"
    })
    void rpingOffersTheKeysThatItLogged(String capture, int port, String source, String sink) throws IOException {
        try (Decoded run = new Decoded(
                Trace.of(Samples.ROOT.resolve(capture)),
                OwnGrammars.options("examples/rping.ksy", "rdma.port==" + port + ",rping"))) {
            assertThat(run.values("rping.rkey"))
                    .hasSize(40)
                    .startsWith(source, "0x00000000", sink, "0x00000000", source);
            assertThat(run.bytesOf("rping.rkey")).containsExactly(source.substring(2));
        }
    }

    @Test
    void rtrsHasItsErrorNumberInTheImmediateData() throws IOException {
        Options rtrs = OwnGrammars.options("examples/rtrs.ksy", "rdma.port==1234,rtrs:send+immediate+private");
        Trace trace = Trace.of(Samples.ROOT.resolve("examples/rtrs.pcap.zst"));
        try (Decoded run = new Decoded(trace, rtrs)) {
            assertThat(run.values("_ws.malformed")).isEmpty();
            assertThat(run.values("rtrs.body.path_name")).containsExactly("lab10500");
            assertThat(run.values("rtrs.answer.queue_depth")).containsExactly("512", "512");
            assertThat(run.bytesOf("rtrs.body.regions")).hasSize(512);
            assertThat(run.bytesOf("rtrs.connect.magic")).containsExactly("bd1b");
            // The client counted 19 reads and 16 writes; three more requests open a session and the device, and close
            // it.
            assertThat(run.values("rtrs.imm.errno")).hasSize(38).containsOnly("0");
        }
        try (Decoded run = new Decoded(trace.edit(frame -> frame.putInt(54, 2 << 28 | 5 << 19), 31), rtrs)) {
            assertThat(run.frames("rtrs.imm.errno == 5")).containsExactly(31L);
            assertThat(run.bytesOf("rtrs.imm")).containsExactly("00000048");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ROCEV2", "IWARP"})
    void eachPartComesWholeAndOnlyOnRequest(Transport transport) throws IOException {
        Dialogue link = Dialogue.over(transport).connect(7471, 1, Bytes.ofHex("0102"), Bytes.ofHex("03"));
        link.send(Side.ACTIVE, new byte[5000]);
        link.write(Side.PASSIVE, 1, 0, Bytes.ofHex("0a0b0c0d"));
        link.write(Side.ACTIVE, 1, 0, new Bytes().number(9, 1).padTo(5000).toArray());
        link.read(Side.ACTIVE, 1, 0, new byte[8]);
        link.send(Side.PASSIVE, new byte[4]);
        assertThat(given(link.trace, "rdma.port==7471,probe")).containsExactly("send>5000", "send<4");
        assertThat(given(link.trace, "rdma.port==7472-7480,probe:all")).isEmpty();
        try (Decoded run = new Decoded(link.trace, probe("rdma.port==7471,probe:write+private"))) {
            assertThat(run.values("probe.first")).containsExactly("1", "3", "10", "9");
            assertThat(run.values("probe.what")).endsWith("write<4", "write>5000");
        }
        try (Decoded run = new Decoded(link.trace, probe("rdma,probe:write"))) {
            assertThat(run.bytesOf("probe.rest")).containsExactly("0b0c0d");
        }
    }

    @Test
    void iwarpHasEightBytesOfImmediateData() throws IOException {
        IwarpDialogue link = new IwarpDialogue(new Trace());
        link.connect(1);
        link.fpdu(Side.ACTIVE, link.untagged(Side.ACTIVE, 8, 0, new Bytes().number(0x1122_3344_5566_7788L, 8)));
        try (Decoded run = new Decoded(link.trace, probe("rdma.port==7471,probe:immediate"))) {
            assertThat(run.bytesOf("probe.rest")).containsExactly("22334455667788");
        }
    }

    @Test
    void aQueuePairChoosesWhereThereIsNoSetUp() throws IOException {
        Trace late = Trace.of(Samples.ROOT.resolve("examples/rping.pcap")).keeping(number -> number > 5);
        assertThat(given(late, "rdma.qp==0x45,probe")).hasSize(40);
        assertThat(given(late, "rdma.qp==0x46,probe", "rdma.port==7129,probe")).isEmpty();

        Trace datagrams = new Trace();
        DatagramSender one = new DatagramSender(datagrams, 1, 0x11);
        one.send(2, 0x22, 1);
        one.send(2, 0x33, 2);
        one.multicast(0x0100_5e00_0001L, 0xff_ffff, 3);
        for (Map.Entry<String, List<Long>> rule : Map.of(
                        "0x22", List.of(1L), "0xffffff", List.of(3L), "0x11", List.of(1L, 2L, 3L))
                .entrySet()) {
            try (Decoded run = new Decoded(datagrams, probe("rdma.qp==" + rule.getKey() + ",probe"))) {
                assertThat(run.frames("probe")).isEqualTo(rule.getValue());
            }
        }
    }

    @Test
    void aGrammarTakesTheSendsFromABuiltInProtocol() throws IOException {
        try (Decoded run = new Decoded(Trace.sample("rxe-nvme"), probe("rdma.port==4420,probe"))) {
            assertThat(run.frames("probe")).isNotEmpty();
            assertThat(run.frames("nvme-rdma")).isEmpty();
        }
    }

    @Test
    void aWrongRuleIsExplained() {
        assertThatThrownBy(() -> probe("rdma.port==1,probe:read"))
                .hasMessageContaining("send, write, immediate or private");
        assertThatThrownBy(() -> probe("udp.port==1,probe")).hasMessageContaining("rdma.qp==N");
        assertThatThrownBy(() -> probe("rdma.qp==0x1000000,probe"))
                .hasMessageContaining("a queue pair is a number up to");
    }
}
