package org.rdmascope.source.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.model.Address;
import org.rdmascope.model.HostProcess;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.host.AddressText;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.source.host.HostJson;
import org.rdmascope.source.host.HostSnapshot;
import org.rdmascope.source.host.HostSnapshot.Cm;
import org.rdmascope.source.host.HostSnapshot.QueuePair;
import org.rdmascope.testing.RecordedHost;
import org.rdmascope.testing.SysfsLayout;

/** Snapshots from the recorded sysfs trees and the recorded output of rdma, and their stored forms. */
@Timeout(60)
class HostReaderTest {
    private static final Address CLIENT = AddressText.parse("192.0.2.1");
    private static final Address SERVER = AddressText.parse("192.0.2.2");

    private static final String VERSION_1 = """
            {"format":"rdmascope-host","version":1,"host":"h","time_ns":5,"capture":{"running":true,"filter":"udp"},\
            "ports":[{"device":"mlx5_0","port":1,"driver":"mlx5_core","link_layer":"InfiniBand","state":"active",\
            "netdev":null,"sight":"captured","addresses":["LID 7","fe80::1"],"counters":{"packet_seq_err":3}}],\
            "queue_pairs":[{"device":"mlx5_0","port":1,"qp":17,"peer_qp":18,"type":"RC","state":"RTS","send_psn":1,\
            "receive_psn":2,"pd":4,"process":{"name":"a\\u001B\\u009B","pid":9,"kernel":false},"cm":{"local_address":"192.0.2.1",\
            "local_port":1,"remote_address":"2001:db8::2","remote_port":2,"listening":false}}],\
            "regions":[{"device":"mlx5_0","key":"0x00001513","length":64,"address":"0xffff000000001000","pd":4,\
            "process":{"name":"m","pid":null,"kernel":true}}],"lacks":[]}""";

    @TempDir
    Path root;

    private HostReader reader(@Nullable Path rdma, Device... captured) {
        return new Devices(root, List::of, false, rdma).host(List.of(captured));
    }

    private static List<HostSnapshot> parse(String json) throws IOException {
        List<HostSnapshot> all = new ArrayList<>();
        HostJson.read(new ByteArrayInputStream(json.getBytes(UTF_8)), all::add);
        return all;
    }

    @Test
    void readsPortsQueuePairsAndRegionsOfRxe() throws IOException {
        new SysfsLayout(root).recorded("rxe0");
        HostSnapshot snapshot = reader(RecordedHost.rdma(root, "rxe.client")).read();
        HostSnapshot.Port port = snapshot.ports().get(0);
        assertThat(port.addresses()).map(Address::toString).containsExactly("fe80::200:5eff:fe00:5301", "192.0.2.1");
        assertThat(port.counters()).containsEntry("rcvd_seq_err", 0L).doesNotContainKey("lifespan");
        assertThat(snapshot.queuePairs())
                .contains(new QueuePair(
                        "rxe0",
                        1,
                        75,
                        276,
                        "RC",
                        "RTS",
                        5570887,
                        6320303,
                        null,
                        new HostProcess("nvme_rdma", null),
                        new Cm(CLIENT, 51774, SERVER, 4420, false)))
                .map(qp -> qp.process().describe())
                .containsExactly("nvme_rdma (kernel)", "nvme_rdma (kernel)", "rdmalab (pid 1453)", "ib_core (kernel)");
        assertThat(snapshot.regions())
                .allMatch(region -> region.length() > 0)
                .anyMatch(region -> region.key().value() == 0x6ac6b);
        assertThat(HostBlock.read(HostBlock.of(snapshot))).containsExactly(snapshot);
    }

    @Test
    void siwHasNoPeerQueuePairAndItsGidIsNoAddress() throws IOException {
        new SysfsLayout(root).recorded("siw0");
        HostSnapshot snapshot = reader(RecordedHost.rdma(root, "siw.server")).read();
        assertThat(snapshot.ports().get(0).addresses()).isEmpty();
        assertThat(snapshot.queuePairs())
                .hasSize(3)
                .allMatch(qp -> qp.peerQp() == null && qp.cm().listening());
    }

    @Test
    void saysWhichPortsACaptureSeesAndWhichBypassIt() throws IOException {
        new SysfsLayout(root)
                .adapter("mlx5_0", "mlx5_core", 1, "Ethernet", "ens1")
                .rxe("rxe0", "ens1")
                .rxe("rxe1", "ens2");
        assertThat(reader(null, new Device("ens1", Device.Access.NETDEV, null, null))
                        .read()
                        .ports())
                .map(port -> port.device() + " " + port.sight())
                .containsExactly("rxe0 CAPTURED", "rxe1 null", "mlx5_0 BYPASSED");
    }

    @Test
    void saysWhatItLacksWithoutRdmaOrPrivileges() throws IOException {
        new SysfsLayout(root).recorded("rxe0");
        HostSnapshot bare = reader(null).read();
        assertThat(bare.queuePairs()).isNull();
        assertThat(bare.ports().get(0).counters()).isNotEmpty();
        assertThat(bare.lacks()).singleElement().asString().contains("rdma is not installed");
        Path rdma = RecordedHost.rdma(
                root, "rxe.client", text -> text.replaceAll("\"rkey\":\"\\w+\",|,\"comm\":\"rdmalab\"", ""));
        HostSnapshot plain = reader(rdma).read();
        assertThat(plain.queuePairs()).map(qp -> qp.process().describe()).contains("pid 1453");
        assertThat(plain.regions()).isNull();
        assertThat(String.join("\n", plain.lacks())).contains("other users' processes", "CAP_NET_ADMIN");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo denied >&2; exit 1 | rdma failed: denied
            echo '[{"lqpn":'        | cannot be read
            yes                     | more than 64 MiB
            """)
    void anRdmaThatFailsLeavesALack(String script, String reason) throws IOException {
        assertThat(reader(RecordedHost.program(root, "rdma", script)).read().lacks())
                .singleElement()
                .asString()
                .contains(reason);
    }

    @Test
    void anRdmaThatHangsIsEnded() throws IOException {
        HostReader reader = reader(RecordedHost.program(root, "rdma", "exec sleep 600"));
        assertThat(reader.complete(reader.counters(), null, reader.tool(Duration.ofMillis(50)))
                        .lacks())
                .singleElement()
                .asString()
                .endsWith("did not answer in time");
    }

    @Test
    void version1IsReadAndWrittenAsItIsAndMayGainKeys() throws IOException {
        List<HostSnapshot> both = parse(VERSION_1 + "\n" + VERSION_1.replace("\"lacks\"", "\"new\":[1],\"lacks\""));
        assertThat(both).map(HostJson::write).containsExactly(VERSION_1, VERSION_1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version":1      | "version":2        | it has version 2
            rdmascope-host   | other              | not what 'rdmascope host' prints
            "lacks":[]}      | "lac               | cut short
            "fe80::1"        | "host.invalid"     | wrong in its ports
            "0x00001513"     | "zz"               | wrong in its regions
            "qp":17,         | ''                 | wrong in its queue_pairs
            "lacks":[]       | "lacks":[null]     | missing or wrong
            """)
    void whatIsNoSnapshotIsRefusedWithItsReason(String right, String wrong, String reason) {
        assertThatThrownBy(() -> parse(VERSION_1.replace(right, wrong)))
                .isInstanceOf(CaptureException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void noChangedByteOfABlockChangesWhatIsRead() throws IOException {
        List<HostSnapshot> whole = parse(VERSION_1);
        CustomBlock block = HostBlock.of(whole.get(0));
        int refused = 0;
        for (int at = 0; at < block.data().length; at++) {
            byte[] data = block.data();
            data[at] ^= 0x10;
            try {
                assertThat(HostBlock.read(new CustomBlock("", block.enterprise(), data)))
                        .isEqualTo(whole);
            } catch (CaptureException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(block.data().length - 32);
    }
}
