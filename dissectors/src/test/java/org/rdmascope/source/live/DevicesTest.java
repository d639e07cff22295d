package org.rdmascope.source.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.source.CaptureException;
import org.rdmascope.testing.RecordedHost;
import org.rdmascope.testing.SysfsLayout;

class DevicesTest {
    private static final List<String> NETDEVS = List.of("eth0", "ens1", "ens1.7", "ib0", "ib1", "ens9", "any", "nflog");

    private static final String SIW_MAC = "00:00:5e:00:53:01";

    @TempDir
    Path root;

    @BeforeEach
    void layOut() throws IOException {
        new SysfsLayout(root)
                .adapter("mlx5_0", "mlx5_core", 1, "Ethernet", "ens1")
                .adapter("mlx4_0", "mlx4_core", 1, "InfiniBand", "ib0")
                .adapter("mlx4_0", "mlx4_core", 2, "InfiniBand", "ib1")
                .adapter("irdma0", "ice", 1, "Ethernet", "ens9")
                .rxe("soft", "eth0")
                .recorded("siw0")
                .mac("eth0", SIW_MAC)
                .stacked("ens1.7", "ens1");
    }

    private Devices plain() {
        return new Devices(root, () -> NETDEVS, false, null);
    }

    @Test
    void listsEachPortWithItsDriverLinkLayerAndNetdev() {
        assertThat(plain().list().stream().map(Device::port).filter(Objects::nonNull))
                .containsExactly(
                        new RdmaPort("siw0", 1, "siw", "Ethernet", "active", "eth0"),
                        new RdmaPort("soft", 1, "rxe", "Ethernet", "active", "eth0"),
                        new RdmaPort("irdma0", 1, "ice", "Ethernet", "active", "ens9"),
                        new RdmaPort("mlx4_0", 1, "mlx4_core", "InfiniBand", "active", "ib0"),
                        new RdmaPort("mlx4_0", 2, "mlx4_core", "InfiniBand", "active", "ib1"),
                        new RdmaPort("mlx5_0", 1, "mlx5_core", "Ethernet", "active", "ens1"));
        assertThat(plain().list()).extracting(Device::name).contains("any").doesNotContain("nflog");
    }

    @ParameterizedTest
    @CsvSource({"mlx4_0,mlx4_0:1", "mlx4_0:2,mlx4_0:2", "mlx5_0:1,mlx5_0", "2,ens1"})
    void findsADeviceByNamePortOrNumber(String typed, String name) throws IOException {
        assertThat(plain().find(typed).name()).isEqualTo(name);
    }

    @Test
    void aDeviceIsUpWhileItExistsAndHasALink() throws IOException {
        Files.writeString(root.resolve("class/infiniband/mlx4_0/ports/2/state"), "1: DOWN\n");
        for (String link : List.of("eth0 up 1", "ens1 lowerlayerdown 0", "tun0 unknown 1", "tun1 unknown 0")) {
            String[] words = link.split(" ", -1);
            Path folder = Files.createDirectories(root.resolve("class/net").resolve(words[0]));
            Files.writeString(folder.resolve("operstate"), words[1] + "\n");
            Files.writeString(folder.resolve("carrier"), words[2] + "\n");
        }
        assertThat(List.of("any", "lo", "eth0", "tun0", "1", "soft", "mlx4_0", "mlx5_0:1"))
                .allMatch(plain()::isUp);
        assertThat(List.of("ens1", "tun1", "2", "99", "gone0", "mlx4_0:2", "mlx5_0:2"))
                .noneMatch(plain()::isUp);
    }

    @Test
    void anUnknownDeviceIsAnsweredWithThoseThatExist() {
        assertThatThrownBy(() -> plain().find("mlx5_0:2")).hasMessageContainingAll("no device 'mlx5_0:2'", "mlx4_0:2");
    }

    @Test
    void prefersTheSnifferThenIbdumpAndElseSaysWhatToInstall() throws IOException {
        assertThat(new Devices(root, () -> List.of("mlx5_0"), true, null)
                        .find("mlx5_0")
                        .access())
                .isEqualTo(Device.Access.SNIFFER_OR_IBDUMP);
        Devices withIbdump = new Devices(root, () -> NETDEVS, true, null);
        assertThat(withIbdump.find("mlx5_0").access()).isEqualTo(Device.Access.IBDUMP);
        assertThat(withIbdump.find("irdma0").describe()).contains("ibdump does not support this driver", "mirror");
        assertThatThrownBy(() -> LiveCapture.start(
                        Source.device(plain().find("mlx5_0"), DeviceSettings.DEFAULT), Plan.UNLIMITED))
                .hasMessageContainingAll("install ibdump", "libibverbs", "Debian's libpcap lacks");
    }

    @ParameterizedTest
    @ValueSource(strings = {"soft", "siw0"})
    void aSoftwareDeviceIsCapturedOnItsNetdev(String name) throws IOException {
        Device device = plain().find(name);
        assertThat(device.describe()).endsWith("captured on eth0");
        assertThat(device.warning()).isNull();
        assertThat(plain().packets(device)).hasValue(42);
    }

    @Test
    void warnsOfEveryInterfaceThatAnAdapterBypasses() throws IOException {
        assertThat(plain().find("ens1").warning()).contains("will not show here", "capture on mlx5_0 ");
        assertThat(plain().find("ens1.7").warning()).contains("mlx5_0");
        assertThat(plain().find("ib1").warning()).contains("mlx4_0:2").doesNotContain("mlx4_0:1");
        assertThat(plain().find("eth0").warning()).isNull();
    }

    @Test
    void promisesTheSnifferOnlyWhereItIsKnownToWork() throws IOException {
        new SysfsLayout(root).adapter("mlx5_1", "mlx5_core", 1, "InfiniBand", "ib2");
        List<String> offered = List.of("mlx4_0", "mlx5_0", "mlx5_1", "irdma0");
        Devices devices = new Devices(root, () -> offered, false, null);
        assertThat(devices.find("mlx4_0").describe()).endsWith("captured with libpcap's RDMA sniffer");
        assertThat(devices.find("mlx5_0").describe()).endsWith("captured with libpcap's RDMA sniffer");
        assertThat(devices.find("mlx5_1").describe()).endsWith("install ibdump").doesNotContain("captured with");
        assertThat(devices.find("irdma0").describe())
                .contains("not known", "mirror")
                .doesNotContain("captured with");
        assertThat(new Devices(root, () -> offered, true, null).find("mlx5_1").describe())
                .endsWith("captured with ibdump");
        assertThat(plain().find("mlx5_1").describe()).doesNotContain("libpcap");
    }

    @Test
    void warnsOfABondsMembersAndOfWhatRestsOnThem() throws IOException {
        new SysfsLayout(root)
                .adapter("mlx5_bond_0", "mlx5_core", 1, "Ethernet", "bond0")
                .bond("bond0", "p0", "p1")
                .stacked("p1.9", "p1");
        Devices devices = new Devices(root, () -> List.of("bond0", "p0", "p1", "p1.9"), false, null);
        assertThat(devices.list().subList(0, 4))
                .allSatisfy(device -> assertThat(device.warning()).endsWith("capture on mlx5_bond_0 for that"));
    }

    @Test
    void siwOnABondIsCapturedOnTheBondAndNotOnAMemberOrAVlanWithItsAddress() throws IOException {
        SysfsLayout layout = new SysfsLayout(root).bond("bond0", "eth0", "eth1").stacked("bond0.7", "bond0");
        for (String netdev : List.of("bond0", "eth1", "bond0.7")) {
            layout.mac(netdev, SIW_MAC);
        }
        assertThat(plain().find("siw0").describe()).endsWith("captured on bond0");
    }

    @Test
    void rdmaNamesTheInterfaceOfASiwWhoseAddressHasChanged() throws IOException {
        new SysfsLayout(root).mac("eth0", "00:00:5e:00:53:77");
        assertThat(plain().find("siw0").access()).isEqualTo(Device.Access.NONE);
        Path rdma = RecordedHost.rdma(root, "siw.client");
        assertThat(new Devices(root, () -> NETDEVS, false, rdma).find("siw0").describe())
                .endsWith("captured on eth0");
    }

    @Test
    void theRecordedRxeIsCapturedOnItsParent() throws IOException {
        new SysfsLayout(root).recorded("rxe0");
        assertThat(plain().find("rxe0").describe()).endsWith("captured on eth0");
    }

    @Test
    void anAdaptersActivityComesFromItsPortCounters() throws IOException {
        assertThat(plain().packets(plain().find("mlx5_0"))).hasValue(1234);
    }

    @Test
    void withoutLibpcapIbdumpStillServes() throws IOException {
        Devices devices = new Devices(
                root,
                () -> {
                    throw new CaptureException("no libpcap");
                },
                true,
                null);
        assertThat(devices.find("eth0").describe()).contains("no libpcap");
        assertThat(devices.find("mlx5_0").access()).isEqualTo(Device.Access.IBDUMP);
    }
}
