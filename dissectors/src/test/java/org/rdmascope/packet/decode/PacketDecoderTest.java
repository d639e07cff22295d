package org.rdmascope.packet.decode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.Columns;
import org.rdmascope.packet.fields.DetailTree;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TreeBuilder;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;

class PacketDecoderTest {
    private static final String MACS = "020000000001 020000000002";

    private final Frame roce = Frames.of(Samples.named("rxe-cm-reject")).get(0);

    PacketDecoderTest() throws IOException {}

    private static Packet decoded(Frame frame) {
        return new PacketDecoder(Set.of(), true).decode(frame, new Dissection(true));
    }

    private static String ipv4(int protocol, String payload) {
        return "4500 %04x 0000 4000 40%02x 0000 c0000201 c0000202 %s"
                .formatted(20 + payload.replace(" ", "").length() / 2, protocol, payload);
    }

    private void assertIsTheInnerPacket(Frame wrapped, String protocols) {
        assertThat(Frames.field(wrapped, "frame.protocols").replace(":ethertype", ""))
                .isEqualTo(protocols + "ip:udp:infiniband");
        IbPacket packet = (IbPacket) decoded(wrapped);
        assertThat(packet.icrc).isEqualTo(Checksum.GOOD);
        assertThat(packet.source).isEqualTo(decoded(roce).source);
        assertThat(Frames.field(wrapped, "_ws.col.Source")).isEqualTo(packet.source.toString());
    }

    @ParameterizedTest
    @CsvSource({
        "0000 88be, erspan:",
        "1000 88be 00000001 1001 0001 00000000, erspan:",
        "1000 22eb 00000001 2001 0001 00000000 0000 0000, erspan:",
        "1000 22eb 00000001 2001 0001 00000000 0000 0001 0c00000000000000, erspan:",
        "a000 6558 00000000 00000007, ''"
    })
    void findsRoceInAMirrorTunnel(String gre, String erspan) {
        assertIsTheInnerPacket(
                Frames.fromHex(1, MACS + "0800" + ipv4(47, gre + Frames.hex(roce))), "eth:ip:gre:" + erspan + "eth:");
    }

    @Test
    void findsRoceInVxlanUnderStackedTagsAndOnLoopback() {
        String udp = "c000 12b5 %04x 0000 08000000 00002a00 %s".formatted(16 + roce.captured, Frames.hex(roce));
        Frame overlay = Frames.fromHex(1, MACS + "88a8 0005 8100 6007 0800" + ipv4(17, udp));
        assertIsTheInnerPacket(overlay, "eth:ieee8021ad:vlan:ip:udp:vxlan:eth:");
        assertThat(Frames.field(overlay, "vxlan.vni")).isEqualTo("42");
        assertThat(Frames.field(overlay, "vlan.id")).isEqualTo("7");
        for (String family : List.of("02000000", "00000002")) {
            assertIsTheInnerPacket(Frames.fromHex(0, family + Frames.hex(roce).substring(28)), "null:");
        }
    }

    @Test
    void stopsInEndlessTags() {
        assertThat(Frames.field(Frames.fromHex(1, MACS + "8100 0001".repeat(500)), "_ws.malformed"))
                .contains("nested");
    }

    @Test
    void aPacketQuotedByIcmpIsShownButNotTracked() {
        Frame error = Frames.fromHex(
                1,
                MACS + "0800" + ipv4(1, "0303 0000 00000000" + Frames.hex(roce).substring(28, 140)));
        assertThat(decoded(error)).isInstanceOf(IcmpError.class);
        assertThat(Frames.field(error, "infiniband.bth.opcode")).isEqualTo("100");
        assertThat(Frames.field(error, "_ws.col.Protocol")).isEqualTo("ICMP");
        assertThat(Frames.field(error, "_ws.col.Source")).isEqualTo("192.0.2.1");
        assertThat(Frames.field(error, "_ws.short") + Frames.field(error, "_ws.malformed"))
                .isEmpty();
    }

    @Test
    void aSnappedPacketIsCutAndShowsEveryFieldThatItHolds() {
        for (int length = 0; length < roce.length; length++) {
            roce.captured = length;
            DissectedFrame packet = Frames.dissected(roce.copy());
            assertThat(Frames.field(packet, "_ws.malformed")).isEmpty();
            assertThat(Frames.field(packet, "infiniband.bth.destqp")).isEqualTo(length >= 50 ? "0x000001" : "");
            assertThat(Frames.field(packet, "rdma.icrc")).isEqualTo(length >= 54 ? "2" : "");
            assertThat(DetailTree.of(packet).roots()).isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "infiniband/wiki-sm-cm-ipoib.pcap, GOOD",
        "infiniband/ibdump-nfs-rdma-mount.pcap,",
        "roce/mlx-v1-write-ack.pcap, NOT_CHECKABLE",
        "roce/mlx-cx4lx-cnp.pcap, NOT_CHECKABLE",
        "roce/mlx-nvmeof-discover.pcap, NOT_CHECKABLE"
    })
    void theCrcsOfRealAdaptersAreGoodUntilABitFlips(String capture, Checksum vcrc) throws IOException {
        List<Frame> frames = Frames.of(Samples.external("public/" + capture)).stream()
                .filter(frame -> decoded(frame) instanceof IbPacket)
                .toList();
        assertThat(frames).isNotEmpty();
        for (Frame frame : frames) {
            IbPacket packet = (IbPacket) decoded(frame);
            assertThat(packet.icrc).isEqualTo(Checksum.GOOD);
            assertThat(vcrc == null || packet.vcrc == vcrc).isTrue();
            frame.bytes[packet.payload.offset() - 1] ^= 1;
            assertThat(((IbPacket) decoded(frame)).icrc).isEqualTo(Checksum.BAD);
            assertThat(((IbPacket) decoded(frame)).vcrc).isNotEqualTo(Checksum.GOOD);
        }
    }

    @Test
    void ipoibIsShownOnlyOnEvidenceAndStillReachesTheTrackers() throws IOException {
        List<Frame> frames = Frames.of(Samples.external("public/infiniband/wiki-sm-cm-ipoib.pcap"));
        assertThat(Frames.field(frames.get(0), "_ws.col.Info")).endsWith("Get Subn SMInfo");
        assertThat(Frames.field(frames.get(4), "arp.dst.proto_ipv4")).isEqualTo("10.0.0.58");
        Frame connected = frames.get(9);
        assertThat(Frames.field(connected, "frame.protocols")).isEqualTo("erf:infiniband:ipoib:ip:icmp:data");
        IbPacket packet = (IbPacket) decoded(connected);
        assertThat(packet.source.isLid()).isTrue();

        connected.bytes[packet.payload.offset() + 4 + 8]++; // The time to live, so that the IP checksum fails.
        assertThat(Frames.field(connected, "frame.protocols")).isEqualTo("erf:infiniband:data");
    }

    @Test
    void namesDcConnectsAndRefusalsButNotAnAcceptanceAsANak() throws IOException {
        Frame connect = Frames.fromHex(
                247,
                "00020002 000c0001 5540ffff 00001234 00000100 00000000 00000077 00000101 00000000 00000000 1ee7a330 ede76161 7d17");
        Frame refusal = Frames.fromHex(
                247, "00020001 00090002 5140ffff 00000077 00000100 00000000 00001234 64000000 8e1ff3bf b366");
        assertThat(Frames.field(connect, "infiniband.dc.access_key")).isEqualTo("0x000000001ee7a330");
        assertThat(Frames.field(connect, "rdma.vcrc")).isEqualTo("1");
        assertThat(Frames.field(refusal, "_ws.col.Info")).contains("CNAK");
        Frame accepted = Frames.of(Samples.external("public/roce/mlx-dc-connect-write.pcap"))
                .get(0);
        assertThat(Frames.field(accepted, "_ws.col.Info"))
                .contains("connect accepted")
                .doesNotContain("NAK");
    }

    @Test
    void showsPriorityFlowControl() {
        Frame pfc =
                Frames.fromHex(1, "0180c2000001 020000000002 8808 0101 0008 0000 0000 0000 ffff 0000 0000 0000 0000");
        assertThat(Frames.field(pfc, "macc.cbfc.pause_time.c3")).isEqualTo("65535");
        assertThat(((PauseFrame) decoded(pfc)).pauses).containsExactly(new PauseFrame.Pause(3, 65_535));
    }

    @Test
    void damagedFramesNeverThrow() throws IOException {
        Random random = new Random(7);
        List<Frame> frames = new ArrayList<>(Frames.of(Samples.named("rxe-all-operations")));
        for (String name : List.of(
                "infiniband/wiki-sm-cm-ipoib",
                "infiniband/ipoib-linktype242",
                "formats/erspan-3-vlan",
                "formats/linux-sll2",
                "iwarp/wiki-send")) {
            frames.addAll(Frames.of(Samples.external("public/" + name + ".pcap")));
        }
        TreeBuilder trees = new TreeBuilder();
        Columns columns = new Columns();
        for (int round = 0; round < 20_000; round++) {
            Frame frame = frames.get(random.nextInt(frames.size())).copy();
            for (int flips = 0; flips < 3; flips++) {
                frame.bytes[random.nextInt(Math.min(frame.captured, 90))] =
                        (byte) (random.nextInt(256) >> random.nextInt(8));
            }
            frame.captured = random.nextBoolean()
                    ? frame.captured
                    : frame.pseudoHeader + random.nextInt(frame.captured - frame.pseudoHeader);
            DissectedFrame packet = Frames.dissected(frame.copy());
            assertThat(columns.row(packet).protocol()).isNotEmpty();
            assertThat(trees.roots(packet)).allMatch(node -> node.endByte() <= frame.captured);
        }
    }
}
