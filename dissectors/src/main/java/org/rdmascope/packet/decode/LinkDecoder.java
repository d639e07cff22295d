package org.rdmascope.packet.decode;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.source.file.ErfRecords;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Codes.ArpOpcode;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Link;
import org.rdmascope.wire.gen.Views;

/** Ethernet, VLAN tags, the headers that capturing adds, ARP and flow control frames. */
final class LinkDecoder {
    private static final int PAUSE = 0x0001;
    private static final int PRIORITY_PAUSE = 0x0101;

    private final Cursor cursor;
    private final Route route;
    private final Consumer<Packet> found;
    private final Views.Ethernet ethernet = new Views.Ethernet();

    LinkDecoder(Cursor cursor, Route route, Consumer<Packet> found) {
        this.found = found;
        this.cursor = cursor;
        this.route = route;
    }

    Layer ethernet() {
        if (!cursor.enter(ethernet)) {
            return Layer.END;
        }
        route.sourceMac = ethernet.source();
        route.destinationMac = ethernet.destination();
        route.vlan = Packet.ABSENT;
        route.vlanPriority = Packet.ABSENT;
        return Layer.ofEtherType(ethernet.etherType());
    }

    Layer vlan() {
        Link.VlanTag tag = cursor.read(Headers.VLAN_TAG);
        if (tag == null) {
            return Layer.END;
        }
        route.vlan = (int) tag.vlanId();
        route.vlanPriority = (int) tag.priority();
        return Layer.ofEtherType(tag.etherType());
    }

    Layer serviceVlan() {
        Link.ServiceVlanTag tag = cursor.read(Headers.SERVICE_VLAN_TAG);
        return tag == null ? Layer.END : Layer.ofEtherType(tag.etherType());
    }

    /** The family is a small number in the byte order of the capturing host; each BSD has its own for IPv6. */
    Layer loopback() {
        boolean bigEndian = cursor.captured() > 0 && cursor.rest().byteAt(0) == 0;
        Link.Loopback header = cursor.read(bigEndian ? Headers.LOOPBACK_BE : Headers.LOOPBACK_LE);
        return header == null
                ? Layer.END
                : switch ((int) header.family()) {
                    case 2 -> Layer.IPV4;
                    case 10, 24, 28, 30 -> Layer.IPV6;
                    default -> Layer.DATA;
                };
    }

    Layer arp() {
        Link.Arp arp = cursor.read(Headers.ARP);
        if (arp == null) {
            return Layer.END;
        }
        int size = 2 * (arp.lenHardware() + arp.lenProtocol());
        Header<?> addresses = size == Headers.ARP_ETHERNET.size() ? Headers.ARP_ETHERNET : Headers.ARP_INFINIBAND;
        if (Layer.ofEtherType(arp.protocolType()) != Layer.IPV4 || size != addresses.size()) {
            return Layer.DATA;
        }
        Link.ArpEthernet hosts = addresses == Headers.ARP_ETHERNET ? cursor.peek(Headers.ARP_ETHERNET) : null;
        if (hosts != null) {
            Address sender = Address.ipv4(hosts.senderAddress());
            Address other = Address.ipv4(hosts.targetAddress());
            found.accept(
                    arp.opcode() == ArpOpcode.REQUEST
                            ? new AddressQuery(sender, other, false)
                            : new AddressQuery(other, sender, true));
        }
        cursor.enter(addresses);
        return Layer.END;
    }

    Layer linuxCooked() {
        Link.LinuxCookedV1 header = cursor.read(Headers.LINUX_COOKED_V1);
        return header == null ? Layer.END : Layer.ofEtherType(header.etherType());
    }

    Layer linuxCookedV2() {
        Link.LinuxCookedV2 header = cursor.read(Headers.LINUX_COOKED_V2);
        return header == null ? Layer.END : Layer.ofEtherType(header.etherType());
    }

    Layer erf(int pseudoHeader) {
        Link.ErfRecord record = cursor.read(Headers.ERF_RECORD);
        if (record == null) {
            return Layer.END;
        }
        cursor.skip(Math.max(0, pseudoHeader - Headers.ERF_RECORD.size()));
        if (ErfRecords.isEthernet(record.recordType())) {
            return Layer.ETHERNET;
        }
        return record.recordType() == ErfRecords.INFINIBAND ? Layer.LRH : Layer.DATA;
    }

    @Nullable
    PauseFrame macControl() {
        Link.MacControl control = cursor.read(Headers.MAC_CONTROL);
        int opcode = control == null ? 0 : control.opcode();
        Link.Pause pause = opcode == PAUSE ? cursor.read(Headers.PAUSE) : null;
        if (pause != null) {
            return new PauseFrame(
                    route.sourceMac, List.of(new PauseFrame.Pause(PauseFrame.ALL_PRIORITIES, pause.pauseTime())));
        }
        Link.PriorityPause pfc = opcode == PRIORITY_PAUSE ? cursor.read(Headers.PRIORITY_PAUSE) : null;
        if (pfc == null) {
            return null;
        }
        int[] quanta = {
            pfc.time0(), pfc.time1(), pfc.time2(), pfc.time3(), pfc.time4(), pfc.time5(), pfc.time6(), pfc.time7()
        };
        List<PauseFrame.Pause> pauses = new ArrayList<>();
        for (int priority = 0; priority < quanta.length; priority++) {
            if ((pfc.enabledPriorities() >> priority & 1) != 0) {
                pauses.add(new PauseFrame.Pause(priority, quanta[priority]));
            }
        }
        return new PauseFrame(route.sourceMac, pauses);
    }
}
