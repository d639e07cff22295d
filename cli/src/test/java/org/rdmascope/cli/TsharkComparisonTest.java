package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;

/** The same arguments to rdmascope and to the real tshark. */
class TsharkComparisonTest {
    /** Where we differ on purpose. docs/tshark.md says how. */
    private static final Set<String> DIFFERENT = Set.of(
            "frame.protocols",
            "frame.time",
            "frame.interface_id",
            "frame.interface_name",
            "infiniband.smpdirected.d",
            "data.data",
            "data.len",
            "infiniband.payload",
            "_ws.expert.message",
            "tcp.analysis.bytes_in_flight",
            "infiniband.cm.req.prim_flowlabel",
            "infiniband.cm.req.prim_pktrate",
            "infiniband.cm.req.prim_localgid_ipv4",
            "infiniband.cm.req.prim_remotegid_ipv4",
            "infiniband.cm.req.alt_localgid",
            "infiniband.cm.req.alt_remotegid");

    private static final String FILTERS = """
            infiniband
            tcp
            !udp
            ipv6
            vlan
            arp or icmp
            infiniband.reth
            infiniband.aeth && !infiniband.atomicacketh
            infiniband.lrh.slid == 4
            infiniband.grh.sgid == fe80::2:c902:24:f636
            infiniband.bth.opcode == 12
            infiniband.bth.opcode eq 0x11
            infiniband.bth.opcode == 012
            infiniband.bth.opcode == 0b100
            infiniband.bth.opcode != 17
            !(infiniband.bth.opcode == 17)
            infiniband.bth.opcode < 6
            infiniband.bth.opcode le 6
            infiniband.bth.opcode > 17
            infiniband.bth.opcode ge 17
            infiniband.bth.opcode in {4, 12}
            infiniband.bth.opcode in {6..10, 19, 0x64}
            infiniband.bth.opcode not in {4, 17}
            infiniband.bth.opcode == "Reliable Connection (RC) - RDMA READ Request"
            infiniband.bth.opcode == "Reliable Connection (RC) - SEND Only with Immediate"
            infiniband.bth.opcode & 0x60
            infiniband.bth.opcode & 0x1f == 4
            infiniband.bth.psn % 2 == 1
            infiniband.bth.psn + 1 > 10000000
            infiniband.bth.a == 1
            infiniband.bth.a == 0
            infiniband.bth.a
            infiniband.bth.destqp == 0x000001
            infiniband.reth.dmalen >= 1024
            infiniband.reth.va > 0x7f0000000000
            infiniband.aeth.syndrome.opcode == "RNR Nak"
            infiniband.aeth.syndrome == 31
            infiniband.aeth.msn > 3 and infiniband.aeth.msn < 9 or tcp.flags.syn == 1
            tcp or udp and infiniband.reth
            (tcp or udp) and infiniband.reth
            not tcp and not ipv6
            infiniband.immdt[0:2] != ff:ff
            infiniband.bth[0] == 11
            infiniband.bth[2:2] == ff:ff
            infiniband.deth.q_key == 0x80010000
            infiniband.mad.attributeid == 0x0010 && frame.len == frame.cap_len
            infiniband.mad.method in {1, 0x81}
            ip.addr == 10.0.0.0/8
            ip.src == 10.0.1.34
            ip.addr != 10.0.1.34
            ip.src != 10.0.0.0/24
            ip.dst in {10.0.0.1..10.0.0.100, 192.0.2.0/24}
            ip.src < ip.dst
            ip.dsfield.ecn == 0
            ip.flags.df == 1
            ip.proto == "UDP"
            ipv6.addr == 2001:db8::/32
            ipv6.src == 2001:db8::1
            udp.port == 4791
            udp.port === 4791 or udp.port === 49501
            udp.port !== 4791
            all udp.port > 5000
            udp.srcport == udp.dstport
            tcp.flags & 0x02
            tcp.flags == 0x018
            tcp.len > 0
            tcp.payload contains "MPA ID"
            tcp.payload[0:3] == "MPA"
            len(tcp.payload) > 100
            count(ip.addr) == 2
            eth.src[0:2] != ff:ff
            eth.dst[-1] == 02
            eth.type == 0x86dd
            frame[12-13] == 08:00
            frame[12,23] == 08:11
            frame contains 12:b7
            frame contains "\\x12\\xb7"
            frame matches "mpa id re[pq]"
            frame.protocols contains "ip:tcp"
            upper(frame.protocols) contains "IPV6"
            frame.number in {1..10}
            frame.len > frame.cap_len
            frame.len - 14 == ip.len
            frame.time_delta > 0.001
            frame.time_relative <= 0.01
            infiniband.cm.req.initdepth > 0 && frame.len == frame.cap_len
            infiniband.cm.rej.reason == 28
            iwarp_mpa.rej_flag == 1
            iwarp_rdma.opcode == 1
            iwarp_rdma.opcode == "Read Request"
            iwarp_mpa.rev == 2 || iwarp_ddp.qn == 1
            """;

    @TempDir
    Path folder;

    private static List<String> ours(List<String> arguments) {
        Run run = Run.of(arguments.toArray());
        assertThat(run.status()).as(run.err()).isZero();
        return run.lines();
    }

    /** One file, since starting tshark is what takes the time. */
    private String joined(Path... captures) throws IOException {
        List<Frame> frames = new ArrayList<>();
        for (Path capture : captures) {
            Frames.of(capture).stream().limit(120).forEach(frames::add);
        }
        return Files.write(folder.resolve("joined.pcapng"), Frames.saved(frames, CaptureFormat.PCAPNG))
                .toString();
    }

    private static Path external(String name) {
        return Samples.external("public/" + name);
    }

    private static Stream<String> fieldNames(List<String> glossary) {
        return glossary.stream().filter(line -> line.startsWith("F\t")).map(line -> line.split("\t", 4)[2]);
    }

    @Test
    void whereTsharkPrintsAValueOfASharedFieldWePrintTheSame() throws Exception {
        String capture = joined(
                Samples.named("rxe-all-operations"),
                Samples.named("rxe-cm-reject"),
                Samples.named("rxe-rnr-exhausted"),
                Samples.named("rxe-window-remote-invalidate"),
                Samples.named("siw-cm-reject"),
                Samples.named("siw-depth-lowered"),
                Samples.external("lab/rxe-rping-ipv6.pcap"),
                Samples.external("lab/rxe-rping-vlan.pcap"),
                external("infiniband/wiki-sm-cm-ipoib.pcap"),
                external("roce/mlx-v1-write-ack.pcap"),
                external("formats/erspan-1-vlan.pcap"),
                external("formats/erspan-2.pcap"),
                external("formats/erspan-3-vlan.pcap"),
                external("formats/ethernet-pause.pcap"),
                external("formats/linux-sll.pcap"),
                external("formats/linux-sll2.pcap"));
        Set<String> theirNames =
                fieldNames(Tshark.lines(List.of("-G", "fields"))).collect(Collectors.toSet());
        List<String> names = fieldNames(ours(List.of("-G", "fields")))
                .filter(name -> theirNames.contains(name) && !DIFFERENT.contains(name))
                .toList();
        List<String> arguments = new ArrayList<>(List.of("-r", capture, "-T", "fields"));
        names.forEach(name -> arguments.addAll(List.of("-e", name)));
        List<String> theirs = Tshark.lines(arguments);
        List<String> ours = ours(arguments);
        assertThat(Tshark.assertSameFields(names, theirs, ours)).hasSizeGreaterThan(250);
    }

    /** tshark runs all filters in one pass, as statistics, which give the frames and bytes that each matches. */
    @Test
    void filtersMatchWhatTheyMatchInTshark() throws Exception {
        String capture = joined(
                Samples.named("rxe-all-operations"),
                Samples.named("rxe-cm-reject"),
                Samples.named("rxe-rnr-exhausted"),
                Samples.named("rxe-snaplen-128"),
                Samples.named("siw-cm-reject"),
                Samples.named("siw-depth-lowered"),
                Samples.external("lab/rxe-rping-ipv6.pcap"),
                Samples.external("lab/rxe-rping-vlan.pcap"),
                external("infiniband/wiki-sm-cm-ipoib.pcap"));
        List<String> arguments = new ArrayList<>(List.of("-r", capture, "-q"));
        FILTERS.lines().forEach(filter -> arguments.addAll(List.of("-z", "io,phs," + filter)));
        Map<String, String> theirs = new TreeMap<>();
        String filter = "";
        long frames = 0;
        long bytes = 0;
        for (String line : Tshark.lines(arguments)) {
            if (line.startsWith("Filter: ")) {
                filter = line.substring("Filter: ".length());
                frames = 0;
                bytes = 0;
            } else if (line.contains(" frames:") && !line.startsWith(" ")) {
                String[] words = line.split("[ :]+", -1);
                frames += Long.parseLong(words[2]);
                bytes += Long.parseLong(words[4]);
                theirs.put(filter, frames + " frames, " + bytes + " bytes");
            }
        }
        Map<String, String> ours = new TreeMap<>();
        for (String each : FILTERS.lines().toList()) {
            List<String> lengths = ours(List.of("-r", capture, "-Y", each, "-T", "fields", "-e", "frame.len"));
            ours.put(
                    each,
                    lengths.size() + " frames, "
                            + lengths.stream().mapToLong(Long::parseLong).sum() + " bytes");
        }
        assertThat(theirs).hasSizeGreaterThan(60).containsExactlyInAnyOrderEntriesOf(ours);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-T fields -e ip.addr -e tcp.port -e infiniband.bth.a -E header=y -E separator=, -E quote=d -E aggregator=/s -c 9",
                "-T fields -e udp.port -e infiniband -E occurrence=l -e frame.time_delta_displayed infiniband.bth.opcode == 17",
                "-T json -e ip.addr -e infiniband.reth.va -c 12",
                "-T ek -e ip.addr -e infiniband.reth.va -c 12",
                "-q -z conv,ip -z conv,udp -z conv,eth",
                "-x -c 2"
            })
    void printsTheSameBytes(String flags) throws Exception {
        List<String> arguments = new ArrayList<>(
                List.of("-nr", Samples.named("rxe-all-operations").toString()));
        arguments.addAll(List.of(flags.split(" ")));
        assertThat(ours(arguments)).isEqualTo(Tshark.lines(arguments));
    }
}
