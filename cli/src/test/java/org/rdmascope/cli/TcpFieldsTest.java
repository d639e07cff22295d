package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.testing.Samples;

class TcpFieldsTest {
    private static List<String> fields(Path capture, String filter, String field) {
        return Run.of("-2", "-r", capture, "-Y", filter, "-T", "fields", "-e", field)
                .lines();
    }

    @Test
    void numbersCountFromTheStartOfEachStream() {
        Path capture = Samples.incident("siw-nvme-bad-sectors");
        assertThat(fields(capture, "tcp.flags.syn == 1 && tcp.flags.ack == 0", "tcp.stream"))
                .startsWith("0", "1");
        assertThat(fields(capture, "tcp.flags.syn == 1", "tcp.seq")).containsOnly("0");
        assertThat(fields(capture, "tcp.flags.syn == 1", "tcp.options.mss_val")).containsOnly("1460");
        assertThat(fields(capture, "iwarp_mpa.req", "tcp.ack")).containsOnly("1");
    }

    @Test
    void onlyAResendIsARetransmission() {
        assertThat(fields(Samples.named("siw-mpa-crc"), "tcp.analysis.retransmission", "frame.number"))
                .isEmpty();
        Path lossy = Samples.ROOT.resolve("testing/captures/paths/siw-path-drop.client.pcap.gz");
        assertThat(fields(lossy, "tcp.analysis.retransmission", "frame.number")).hasSize(4);
    }

    @Test
    void anAcknowledgmentIsNoResponseToASend() {
        Path capture = Samples.named("siw-fault-invalidated");
        assertThat(fields(capture, "rdma.op == \"send\" && rdma.response_in", "frame.number"))
                .isEmpty();
        assertThat(fields(capture, "rdma.acknowledged_in", "frame.number")).isNotEmpty();
    }

    @Test
    void aSubsetOfOneKeyStillDecodes(@TempDir Path folder) {
        Path subset = folder.resolve("key.pcap");
        Run.of("-r", Samples.named("siw-iser-lio-parallel"), "-Y", "rdma.key == 0xcdacbc0e", "-w", subset);
        assertThat(fields(subset, "!iwarp_mpa", "frame.number")).isEmpty();
    }
}
