package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.cli.packets.print.FieldLayout;
import org.rdmascope.cli.packets.print.FieldsPrinter;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.Progress;
import org.rdmascope.engine.DecodeAs;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.wire.gen.Fields;

class PacketsCommandTest {
    private static final Path OPERATIONS = Samples.named("rxe-all-operations");

    @TempDir
    Path folder;

    private static List<String> column(Object capture, String field, Object... more) {
        Run run = Run.of(Stream.concat(Stream.of("-r", capture, "-T", "fields", "-e", field), Stream.of(more))
                .toArray());
        assertThat(run.status()).as(run.err()).isZero();
        return run.lines();
    }

    private Path saved(List<Frame> frames) throws IOException {
        return Files.write(folder.resolve("changed.pcap"), Frames.saved(frames, CaptureFormat.PCAP));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -R udp; 1; tshark's -R is not supported
            -T ps; 1; -T ps is not supported
            -T fields; 1; needs at least one -e
            -e ip.src; 1; -e needs
            -T fields -e ip.scr; 1; did you mean ip.src
            -T fields -e ip.src -E quote=x; 1; -E quote=x
            -z http,tree; 1; not supported
            -t z; 1; not supported
            -c 0; 1; above 0
            -d udp.port==1,dns; 1; cannot decode as
            -d udp.port==70000,infiniband; 1; up to 65535
            -o gui.column.format:x; 1; pairs of a title and a format
            -o gui.column.format:x,%V; 1; %V is not supported
            -j ip; 1; need -T json
            -z rpc,srt,nfs; 1; PROGRAM,VERSION
            -z scsi,srt,1; 1; only command set 0
            --disable-protocol ip.src; 1; needs a protocol
            -Y udp tcp; 1; both
            -Y ip.scr; 2; ^~~~~
            -r absent.pcap; 2; absent.pcap: no such file
            -w /absent/out; 2; cannot write /absent/out
            """)
    void refusesClearlyWithTsharksStatus(String flags, int status, String message) {
        Run run = Run.of(Stream.concat(Stream.of("-r", OPERATIONS), Stream.of(flags.split(" ")))
                .toArray());
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err()).contains(message);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-n", "-2"})
    void aCutPipeGivesItsWholePacketsAsValidJsonAndThenStatus2(String flag) throws IOException {
        byte[] whole = Files.readAllBytes(OPERATIONS);
        Run run = Run.withInput(Arrays.copyOf(whole, whole.length - 5), "-r", "-", "-T", "json", flag);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("standard input: the capture is cut short");
        JsonNode packets = new ObjectMapper().readTree(run.out());
        assertThat(packets).hasSize(Frames.of(whole).size() - 1);
        assertThat(packets.at("/0/_source/layers/infiniband/infiniband.bth_tree/infiniband.bth.opcode")
                        .asText())
                .isEqualTo("100");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rxe-all-operations",
                "siw-mpa-crc",
                "rxe-iser-chap-failure",
                "rxe-loss-before-tap",
                "rxe-snaplen-128"
            })
    void leavingOutTrackersAndChecksumsChangesNoField(String sample) {
        for (AnalysisLevel effort : List.of(AnalysisLevel.DECODING, AnalysisLevel.CHECKSUMS)) {
            List<Object> arguments = new ArrayList<>(List.of("-r", Samples.named(sample), "-T", "fields"));
            FieldNames.sorted().stream()
                    .filter(field -> effort.includes(AnalysisLevel.of(field)))
                    .forEach(field -> arguments.addAll(List.of("-e", field.name())));
            String quick = Run.of(arguments.toArray()).out();
            arguments.addAll(List.of("-2", "-Y", "rdma or not rdma"));
            assertThat(quick).isNotEmpty().isEqualTo(Run.of(arguments.toArray()).out());
        }
    }

    @Test
    void printingOnASecondThreadChangesNothing() throws IOException {
        Path capture = Samples.named("rxe-perftest-multi-qp");
        List<Frame> frames = Frames.of(capture);
        Path longer = saved(Collections.nCopies(1 + 6000 / frames.size(), frames).stream()
                .flatMap(List::stream)
                .toList());
        assertThat(Run.of("-r", longer).lines())
                .hasSizeGreaterThan(6000)
                .isEqualTo(Run.of("-r", longer, "-l").lines());
    }

    @Test
    void coloursOnlyOnATerminal() {
        String capture = Samples.named("rxe-rnr-exhausted").toString();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Main.run(
                new Console(InputStream.nullInputStream(), out, new PrintWriter(new StringWriter()), true),
                "-r",
                capture);
        assertThat(out.toString(UTF_8).contains("\033[33m")).isEqualTo(System.getenv("NO_COLOR") == null);
        assertThat(Run.of("-r", capture).out()).doesNotContain("\033");
    }

    @Test
    void textFromAPacketIsNoFormula() {
        Dissection dissection = new Dissection(true);
        dissection.addText(Fields.RDMA_IO_COMMAND, "=1+1,@A \"b\"\033");
        TextBuffer out = new TextBuffer();
        new FieldsPrinter(List.of(""), List.of(Fields.RDMA_IO_COMMAND), new FieldLayout(List.of("quote=d")))
                .print(new DissectedFrame().advance(new Frame(), dissection), out);
        assertThat(out).hasToString("\"'=1+1,'@A \"\"b\"\"\\x1b\"\n");
    }

    @Test
    void decodesAnotherPortAsRoceWhenTold() throws IOException {
        List<Frame> frames = Frames.of(OPERATIONS).subList(0, 1);
        frames.get(0).bytes[37]++;
        assertThat(column(saved(frames), "infiniband.bth.opcode")).containsExactly("");
        assertThat(column(saved(frames), "infiniband.bth.opcode", "-d", "udp.port==4792,infiniband"))
                .containsExactly("100");
        assertThat(DecodeAs.options(
                                List.of("rdma.port==20049,rpcordma", "tcp.port==4420,iwarp_mpa", "rdma.port==1-2,none"),
                                List.of())
                        .forcedProtocols())
                .isEqualTo(Map.of(20_049, "rpc", 1, "none", 2, "none"));
    }

    @Test
    void roceFromSourcePort69IsRoce() {
        assertThat(column(
                        Samples.external("public/roce/huawei-send-imm-srcport69.pcap"),
                        "infiniband.bth.opcode",
                        "udp.srcport == 69"))
                .isNotEmpty()
                .doesNotContain("");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lab/siw-nvme.pcap", "public/iwarp/chelsio-smb-direct.pcap"})
    void iwarpOnPorts4420And5445IsIwarp(String capture) {
        assertThat(column(Samples.external(capture), "iwarp_rdma.opcode", "tcp.port in {4420, 5445}"))
                .contains("0x03");
    }

    @Test
    void payloadIsNeverGuessedToBeAHeader() {
        assertThat(column(
                        Samples.external("public/roce/rxe-perftest-cm-two-conns.pcap"),
                        "frame.protocols",
                        "infiniband.bth.opcode == 4 || _ws.malformed"))
                .containsOnly("eth:ethertype:ip:udp:infiniband:data");
    }

    @Test
    void aSnappedCaptureIsNotMalformed() {
        assertThat(column(Samples.named("rxe-snaplen-128"), "infiniband.bth.psn", "frame.cap_len < frame.len"))
                .isNotEmpty()
                .doesNotContain("");
        assertThat(column(Samples.named("rxe-snaplen-128"), "frame.number", "_ws.malformed"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "rxe-rnr-exhausted,RNR NAK",
        "rxe-cm-reject,ConnectReject: consumer reject",
        "siw-cm-reject,MPA ID Rep Frame REJECTED"
    })
    void theSummaryNamesWhatWentWrong(String sample, String words) {
        assertThat(Run.of("-r", Samples.named(sample)).out()).contains(words);
    }

    @Test
    void aRequestKnowsItsResponseWithoutAskingForTwoPasses() {
        assertThat(column(OPERATIONS, "rdma.response_in", "infiniband.bth.opcode == 12"))
                .isNotEmpty()
                .doesNotContain("");
    }

    @Test
    void aSavedSubsetKeepsItsSetUpUnlessToldNotTo() {
        Path subset = folder.resolve("subset");
        assertThat(Run.of("-r", OPERATIONS, "-Y", "infiniband.bth.opcode == 12", "-w", subset)
                        .out())
                .isEmpty();
        assertThat(column(subset, "infiniband.mad.attributeid")).startsWith("0x0010", "0x0013");
        Run.of("-r", OPERATIONS, "-Y", "infiniband.bth.opcode == 12", "-w", subset, "-F", "pcap", "--no-setup");
        assertThat(column(subset, "infiniband.bth.opcode")).containsOnly("12");
        assertThat(Run.of("-r", subset, "-w", subset).status()).isEqualTo(2);
    }

    @Test
    void aSavedSubsetKeepsTheFirstPacketsOfItsMessages() {
        Path capture = Samples.named("rxe-iser-lio-ipv6");
        Path subset = folder.resolve("subset");
        String filter = "iscsi && infiniband.bth.opcode == 2";
        Run.of("-r", capture, "-Y", filter, "-w", subset);
        assertThat(column(subset, "iscsi.initiatortasktag", "-2", filter))
                .isNotEmpty()
                .isEqualTo(column(capture, "iscsi.initiatortasktag", filter));
    }

    @Test
    void expertCountsFindingsAndMalformedPackets() throws IOException {
        assertThat(Run.of("-r", Samples.named("rxe-cm-reject"), "-q", "-z", "expert")
                        .out())
                .contains("connect-rejected");
        List<Frame> frames = Frames.of(OPERATIONS);
        frames.get(5).bytes[14] = 0x41;
        assertThat(Run.of("-r", saved(frames), "-q", "-z", "expert,error").out())
                .containsPattern("1 +malformed +IPv4");
    }

    @Test
    void expandsOnlyTheChosenProtocols() {
        assertThat(Run.of("-r", OPERATIONS, "-c", 1, "-O", "udp").out())
                .contains("\n    Destination port: 4791\n", "\nInfiniBand\n")
                .doesNotContain("Opcode");
    }

    @Test
    void helpAndCompletionNameEveryCommand() {
        assertThat(Run.of("--help").out())
                .contains("Examples:")
                .contains(Commands.descriptions().keySet());
        assertThat(Run.of("--completion").out()).contains("complete -F", "infiniband.bth.psn", "--no-setup");
        assertThat(Progress.describe("Reading", 1, 2)).isEqualTo("Reading [###############---------------] 50%");
    }

    @Test
    void theFieldReferenceIsCurrent() throws IOException {
        assertThat(Files.readString(Samples.ROOT.resolve("docs/fields.md"))
                        .equals(Run.of("-G", "reference").out()))
                .as("docs/fields.md is current; if not, run ./rdmascope -G reference > docs/fields.md")
                .isTrue();
    }
}
