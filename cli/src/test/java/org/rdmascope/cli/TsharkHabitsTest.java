package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.testing.Samples;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

/** XML, columns, hidden protocols, response times and TCP's marks, beside the real tshark's. */
class TsharkHabitsTest {
    private static final Path ROCE = Samples.named("rxe-all-operations");

    private static List<String> arguments(Path capture, String flags) {
        return Stream.concat(Stream.of("-nr", capture.toString()), Stream.of(flags.split(" ")))
                .toList();
    }

    private static List<String> ours(Path capture, String flags) {
        Run run = Run.of(arguments(capture, flags).toArray());
        assertThat(run.status()).as(run.err()).isZero();
        return run.lines();
    }

    private static List<String> theirs(Path capture, String flags) throws Exception {
        return Tshark.lines(arguments(capture, flags));
    }

    private static List<String> found(List<String> xml, String... paths) throws Exception {
        Document document = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(String.join("\n", xml))));
        List<String> values = new ArrayList<>();
        for (String path : paths) {
            values.add(XPathFactory.newDefaultInstance().newXPath().evaluate(path, document));
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-T fields -e infiniband.cm.req.prim_localgid_ipv4 -e infiniband.cm.req.prim_remotegid_ipv4",
                "--disable-protocol infiniband -T fields -e frame.protocols -e data.len -e infiniband.bth.psn",
                "-o gui.column.format:N,%m,S,%hs,D,%uhd,L,%L,Q,%Cus:infiniband.bth.destqp,O,%Cus:infiniband.bth.opcode:0:U,A,%Cus:ip.addr:-1",
                "-o gui.column.format:\"QP\",\"%Cus:infiniband.bth.destqp\" -T fields -e _ws.col.QP"
            })
    void printsTheSameBytes(String flags) throws Exception {
        assertThat(ours(ROCE, flags)).isEqualTo(theirs(ROCE, flags));
    }

    @Test
    void pdmlHasTsharksPlacesAndValues() throws Exception {
        String[] paths = Stream.of("infiniband.bth.psn", "infiniband.reth.r_key", "ip.flags.df", "ip.src", "timestamp")
                .flatMap(name -> Stream.of("show", "value", "pos", "size")
                        .map(key -> "(//packet[.//field[@name='infiniband.reth']]//field[@name='" + name + "'])[1]/@"
                                + key))
                .toArray(String[]::new);
        assertThat(found(ours(ROCE, "-T pdml"), paths))
                .doesNotContain("")
                .isEqualTo(found(theirs(ROCE, "-T pdml"), paths));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-j infiniband", "-J infiniband", "-J udp"})
    void theSameNodesAreFolded(String flags) throws Exception {
        String[] paths = {
            "count(//field[@name='infiniband.bth.psn'])",
            "count(//field[@name='udp.length'])",
            "count(//field[@name='filtered'][@value='infiniband.bth'])",
            "count(//field[@name='filtered'][@value='ip'])"
        };
        assertThat(found(ours(ROCE, "-c 5 -T pdml " + flags), paths))
                .isEqualTo(found(theirs(ROCE, "-c 5 -T pdml " + flags), paths));
        for (String format : List.of("json", "ek")) {
            String text = String.join("", ours(ROCE, "-c 1 -T " + format + " " + flags))
                    .replace(" ", "");
            assertThat(text).contains("\"ip\":{\"filtered\":\"ip\"}");
            assertThat(text.matches(".*bth.psn.*")).isEqualTo(flags.equals("-J infiniband"));
        }
    }

    @Test
    void psmlHasARowForEachPacket() throws Exception {
        String[] paths = {"count(//packet)", "//structure/section[7]", "//packet[3]/section[6]"};
        assertThat(found(ours(ROCE, "-T psml"), paths)).isEqualTo(found(theirs(ROCE, "-T psml"), paths));
    }

    @Test
    void aDisabledUpperProtocolLeavesItsCarrier() {
        assertThat(ours(
                        Samples.named("siw-nfs4"),
                        "--disable-protocol rpcordma -Y frame.number==8 -T fields -e data.len"))
                .containsExactly("68");
        Path iser = Samples.named("siw-iser-lio-parallel");
        assertThat(ours(iser, "--disable-protocol iser -Y iscsi||scsi||iser")).isEmpty();
        String carrier = "-T fields -e iwarp_rdma.opcode -e iwarp_mpa.crc";
        assertThat(ours(iser, "--disable-protocol iser " + carrier)).isEqualTo(ours(iser, carrier));
    }

    @Test
    void responseTimesAreTsharks() throws Exception {
        Path iser = Samples.named("rxe-iser-lio-ipv6");
        assertThat(ours(iser, "-q -z scsi,srt,0"))
                .map(line -> line.toUpperCase(Locale.ROOT))
                .containsSubsequence(theirs(iser, "-q -z scsi,srt,0").stream()
                        .map(line -> line.toUpperCase(Locale.ROOT))
                        .toList());
        String flags = "-q -z rpc,srt,100003,4,frame.number<12";
        assertThat(ours(Samples.named("siw-nfs4"), flags))
                .anyMatch(line -> line.contains("NULL"))
                .isEqualTo(theirs(Samples.named("siw-nfs4"), flags));
        assertThat(ours(Samples.named("siw-nfs4"), "-q -z rpc,programs"))
                .anyMatch(line -> line.startsWith("NFS(100003)      4     38 "));
    }

    @Test
    void everySmbResponseIsTimed() {
        Path smb = Samples.incident("rxe-smb");
        long responses = ours(smb, "-Y smb2.time -T fields -e smb2.time").stream()
                .mapToLong(line -> line.split(",", -1).length)
                .sum();
        assertThat(ours(smb, "-q -z smb2,srt").stream()
                        .filter(line -> line.startsWith(" "))
                        .mapToLong(line -> Long.parseLong(line.substring(30, 36).strip()))
                        .sum())
                .isPositive()
                .isEqualTo(responses);
    }

    @Test
    void tcpsMarksAreOnTsharksFrames() throws Exception {
        Path lossy = Samples.ROOT.resolve("testing/captures/paths/siw-path-drop.server.pcap.gz");
        String flags =
                "-Y tcp.analysis.flags -T fields -e frame.number -e tcp.analysis.lost_segment -e tcp.analysis.duplicate_ack_num -e tcp.analysis.fast_retransmission";
        assertThat(ours(lossy, flags)).hasSize(15).isEqualTo(theirs(lossy, flags));
    }

    @Test
    void mpaHasItsNewNamesBesideTheOld() {
        String fields = "-Y iwarp_mpa.enhanced -T fields -e iwarp_mpa.enhanced.";
        Path capture = Samples.named("siw-depth-lowered");
        assertThat(ours(capture, fields + "a -e iwarp_mpa.enhanced.D"))
                .isNotEmpty()
                .isEqualTo(ours(capture, fields + "peer_to_peer -e iwarp_mpa.enhanced.read_rtr"));
        assertThat(ours(
                        Samples.external("public/iwarp/siw-smb-direct-mount.pcap"),
                        "-Y iwarp_mpa.req&&iwarp_mpa.broken_le_legacy -T fields -e iwarp_mpa.legacy.ird"))
                .containsExactly("32");
    }

    @Test
    void theNextNumberAndTheBytesInFlightAreTsharks() throws Exception {
        Path capture = Samples.named("siw-iser-lio-parallel");
        String flags = "-Y frame.number>10 -T fields -e tcp.nxtseq -e tcp.analysis.bytes_in_flight";
        assertThat(ours(capture, flags)).isEqualTo(theirs(capture, flags));
    }

    @Test
    void timesHaveTheChosenDecimals() {
        assertThat(ours(ROCE, "-c 1 -t .3 -o gui.column.format:T,%t")).containsExactly("  0.000");
        assertThat(ours(ROCE, "-c 1 -t e.0 -o gui.column.format:T,%t").get(0)).matches("\\d{10}");
    }
}
