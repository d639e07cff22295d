package org.rdmascope.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Builds the part of Linux's sysfs that describes RDMA devices. The layouts are written from the kernel's documented
 * interface and its drivers' behaviour; none was recorded on a machine with an adapter.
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

    public SysfsLayout siw(String device, String netdev) throws IOException {
        write("class/infiniband/" + device + "/ports/1/gid_attrs/ndevs/0", netdev);
        return software(device, "Software iWARP stack", netdev);
    }

    private SysfsLayout software(String device, String description, String netdev) throws IOException {
        port("class/infiniband/" + device, 1, "Ethernet");
        write("class/infiniband/" + device + "/node_desc", description);
        return netdev(netdev);
    }

    /** A VLAN, bond or bridge. */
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
