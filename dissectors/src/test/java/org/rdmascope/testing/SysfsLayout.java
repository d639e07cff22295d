package org.rdmascope.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Builds the part of Linux's sysfs that describes RDMA devices. The adapters' layouts are written from the kernel's
 * documented interface and its drivers' behaviour; none was recorded on a machine with an adapter.
 */
public final class SysfsLayout {
    private final Path root;

    public SysfsLayout(Path root) {
        this.root = root;
    }

    public Path root() {
        return root;
    }

    /** A port of an adapter. An Ethernet port names its netdev in its GID table, an InfiniBand one only by the card. */
    public SysfsLayout adapter(String device, String driver, int port, String linkLayer, String netdev)
            throws IOException {
        String folder = "class/infiniband/" + device;
        port(folder, port, linkLayer);
        write(folder + "/node_desc", "host HCA-1");
        write(folder + "/device/net/" + netdev + "/dev_port", String.valueOf(port - 1));
        if (linkLayer.equals("Ethernet")) {
            write(folder + "/ports/" + port + "/gid_attrs/ndevs/0", netdev);
        }
        Path link = root.resolve(folder + "/device/driver");
        if (!Files.isSymbolicLink(link)) {
            Files.createSymbolicLink(link, Path.of("../../../bus/pci/drivers", driver));
        }
        write(folder + "/ports/" + port + "/counters/port_rcv_packets", "1000");
        write(folder + "/ports/" + port + "/counters/port_xmit_packets", "234");
        return netdev(netdev);
    }

    public SysfsLayout rxe(String device, String netdev) throws IOException {
        write("class/infiniband/" + device + "/parent", netdev);
        return software(device, "rxe", netdev);
    }

    /** Unpacks the tree that was recorded of {@code rxe0} or {@code siw0}, whose interface is eth0. */
    public SysfsLayout recorded(String device) throws IOException {
        Path archive = RecordedHost.FOLDER.resolve(device + ".tar.gz");
        Files.createDirectories(root);
        Process tar = new ProcessBuilder(
                        "tar", "xzf", archive.toString(), "-C", root.toString(), "--strip-components=1")
                .inheritIO()
                .start();
        assertThat(tar.onExit().join().exitValue()).isZero();
        return this;
    }

    public SysfsLayout mac(String netdev, String address) throws IOException {
        write("class/net/" + netdev + "/address", address);
        return netdev(netdev);
    }

    public SysfsLayout bond(String bond, String... members) throws IOException {
        for (String member : members) {
            netdev(member).stacked(bond, member);
            Files.createSymbolicLink(root.resolve("class/net/" + member + "/master"), Path.of("..", bond));
        }
        return this;
    }

    private SysfsLayout software(String device, String description, String netdev) throws IOException {
        port("class/infiniband/" + device, 1, "Ethernet");
        write("class/infiniband/" + device + "/node_desc", description);
        return netdev(netdev);
    }

    /** A VLAN. */
    public SysfsLayout stacked(String upper, String lower) throws IOException {
        netdev(upper);
        Files.createSymbolicLink(root.resolve("class/net/" + upper + "/lower_" + lower), Path.of("..", lower));
        return this;
    }

    public SysfsLayout netdev(String name) throws IOException {
        write("class/net/" + name + "/statistics/rx_packets", "40");
        write("class/net/" + name + "/statistics/tx_packets", "2");
        return this;
    }

    private void port(String device, int port, String linkLayer) throws IOException {
        write(device + "/ports/" + port + "/link_layer", linkLayer);
        write(device + "/ports/" + port + "/state", "4: ACTIVE");
    }

    private void write(String file, String value) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), value + "\n");
    }
}
