package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.model.Side;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;
import org.w3c.dom.Element;

class CheckCommandTest {
    private static final Path ISER = Samples.named("siw-iser-lio-parallel");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        0 | --require | io: latency_ns == 126379000                  | first_frame=94
        3 | --require | io: protocol == nvme                         | met by 0 of
        3 | --forbid  | io: latency_ns == 126379000                  | first_frame=94
        0 | --forbid  | io: latency_ns > 9000000000                  | met by 0 of
        0 | --forbid  | io: not status                               | met by 0 of
        0 | --forbid  | io: protocol == nvme                         | met by 0 of
        4 | --forbid  | io: protocol == nvme and length > 0          | none has the protocol
        4 | --forbid  | connections: dc.refusals > 0                 | none has a value for dc.refusals
        4 | --forbid  | connections: id == 1 and dc.refusals > 0     | none has a value for dc.refusals
        0 | --forbid  | connections: id == 9 or dc.refusals > 0      | met by 0 of 1 row
        0 | --forbid  | connections: reads.breaches                  | met by 0 of 1 row
        4 | --forbid  | path: lost > 0                               | there are no rows
        0 | --forbid  | findings: caused_by == packet-loss           | met by 0 of
        0 | --require | flows: from == 192.0.2.2                     | met by 1 of 2 rows
        0 | --require | verdict: verdict == clean                    | met by 1 of 1 row
        3 | --forbid  | packets: iser.write_stag == 0xcdacbc0e       | frame 94, 192.0.2.1 -> 192.0.2.2
        0 | --require | packets: rdma.io.response_in == 141          | frame 94,
        0 | --forbid  | packets: iwarp_rdma.terminate                | met by 0 of
        0 | --forbid  | packets: rdma.retransmission                 | met by 0 of
        0 | --forbid  | packets: rdma.finding.severity == "error"    | met by 0 of
        4 | --forbid  | packets: infiniband.ieth                     | nothing could have matched
        4 | --forbid  | packets: iser.ord > 16                       | none has a value for iser.ord
        1 | --forbid  | io: latency > 1                              | did you mean latency_ns?
        1 | --forbid  | packets: iser.odr > 1                        | did you mean iser.ord?
        1 | --forbid  | oi: length > 1                               | is not a table
        1 | --require | io                                           | takes 'TABLE: FILTER'
        1 | --allow   | packet-los                                   | did you mean packet-loss?
        1 | --forbid  | operations: status == faild                  | did you mean failed?
        1 | --forbid  | chains: steps.step in {read, forgotten}      | there are register,
        1 | --forbid  | io: protocol != "NVMe"                       | did you mean nvme?
        1 | --forbid  | findings: id == packet-los                   | did you mean packet-loss?
        1 | --forbid  | findings: rule == bth-versoin                | did you mean bth-version?
        1 | --forbid  | findings: severity >= warning                | have no order
        1 | --forbid  | findings: severity in {warning..error}       | have no order
        3 | --forbid  | operations: op contains "rea"                | op=read
        0 | --forbid  | findings: id == read-depth-exceeded          | met by 0 of
        3 | --require | connections: dc.refusals > 0                 | met by 0 of 1 row
        """)
    void decides(int status, String flag, String value, String words) {
        Run run = Run.of("check", ISER, flag, value);
        assertThat(run.out() + run.err()).contains(words);
        assertThat(run.status()).as(run.out()).isEqualTo(status);
    }

    @Test
    void aWaiverCoversWhatItsFindingCausedAndNotItsCause() {
        Path hung = Samples.incident("siw-nvme-hung-disk");
        assertThat(Run.of("check", hung).status()).isEqualTo(3);
        assertThat(Run.of("check", hung, "--allow", "session-interrupted").status())
                .isEqualTo(3);
        Run waived = Run.of("check", hung, "--allow", "command-incomplete");
        assertThat(waived.out()).contains("waived: warning session-interrupted");
        assertThat(waived.status()).isZero();
    }

    @Test
    void aCaptureWithoutRdmaDecidesNothing() {
        byte[] empty = Trace.pcapHeader(1);
        assertThat(Run.withInput(empty, "check", "-").status()).isEqualTo(4);
        assertThat(Run.withInput(empty, "check", "-", "--require", "io: length > 0")
                        .status())
                .isEqualTo(4);
    }

    @Test
    void theManualQuotesARealRun() throws IOException {
        Run run = Run.of(
                "check",
                ISER,
                "--forbid",
                "packets: iser.write_stag == 0xcdacbc0e",
                "--forbid",
                "connections: dc.refusals > 0");
        assertThat(Files.readString(Samples.ROOT.resolve("docs/testing.md"))).contains("```text\n" + run.out() + "```");
    }

    @Test
    void aRuleIsWaivedByItsName() {
        Dialogue link = new RoceDialogue(new Trace()).connect(4);
        link.send(Side.ACTIVE, new byte[8]);
        long send = link.trace.last() - 1;
        link.disconnect();
        int bthVersion = 43;
        byte[] capture = link.trace
                .edit(frame -> frame.put(bthVersion, (byte) (frame.get(bthVersion) | 1)), send)
                .pcap();
        assertThat(Run.withInput(capture, "check", "-", "--allow", "pkey-mismatch")
                        .status())
                .isEqualTo(3);
        Run waived = Run.withInput(capture, "check", "-", "--allow", "bth-version");
        assertThat(waived.out()).contains("waived: ", "rule bth-version");
        assertThat(waived.status()).isZero();
    }

    @Test
    void aFaultWinsOverDoubt() {
        Run run = Run.of("check", Samples.named("rxe-rnr-exhausted"), "--forbid", "io: length > 0");
        assertThat(run.out()).contains("1 failed, 1 undecided");
        assertThat(run.status()).isEqualTo(3);
    }

    @Test
    void aCutCaptureIsReportedAndNeverPasses() throws IOException {
        Run run = Run.withInput(
                Arrays.copyOf(Files.readAllBytes(ISER), 100_001),
                "check",
                "-",
                "--require",
                "packets: rdma.io.response_in");
        assertThat(run.out()).contains("UNDECIDED  the capture is conclusive", "PASSED     require packets");
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void textFromPacketsStaysTextInTheJunitFile(@TempDir Path folder) throws Exception {
        Dialogue link = new RoceDialogue(new Trace())
                .connect(IserMessages.PORT, 4, IserMessages.privateData(true), IserMessages.privateData(true));
        link.send(Side.ACTIVE, IserMessages.login(false, 0, "TargetName=<b>&]]>\u001b\uffff\0"));
        link.send(Side.PASSIVE, IserMessages.login(true, 0, ""));
        Path file = folder.resolve("results.xml");
        Run run = Run.withInput(
                link.trace.pcap(),
                "check",
                "-",
                "--junit",
                file,
                "--forbid",
                "connections: negotiated.value contains \"<b>\"",
                "--forbid",
                "path: lost > 0");
        assertThat(run.out()).contains("<b>&]]>").doesNotContain("\u001b");
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getDocumentElement();
        assertThat(suite.getAttribute("tests")).isEqualTo("4");
        assertThat(suite.getAttribute("failures")).isEqualTo("1");
        assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
                .contains("<b>&]]>");
        assertThat(suite.getElementsByTagName("error").getLength()).isEqualTo(1);
    }

    @Test
    void theJunitFileReplacesNoInput(@TempDir Path folder) throws IOException {
        Path capture = Files.copy(ISER, folder.resolve("a.pcap"));
        String expectations = "# A comment\n--forbid 'io: command == \"WRITE(10)\"' # another\n";
        Path file = Files.writeString(folder.resolve("test.args"), expectations);
        assertThat(Run.of("check", capture, "@" + file).status()).isEqualTo(3);
        assertThat(Run.of("check", capture, "@" + file, "--junit", file).status())
                .isEqualTo(2);
        assertThat(Run.of("check", capture, "--junit", capture).status()).isEqualTo(2);
        assertThat(file).hasContent(expectations);
        assertThat(capture).hasSameBinaryContentAs(ISER);
    }

    @Test
    void aMissingFileOfExpectationsIsWrongUsage(@TempDir Path folder) {
        Run run = Run.of("check", ISER, "@" + folder.resolve("missing"));
        assertThat(run.err()).contains("cannot read the expectations");
        assertThat(run.status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            4 | siw-mid-connection | --require | packets: iwarp_mpa.rev == 2                       | lacks the set-up
            4 | siw-mid-connection | --require | connections: reads.by_active.agreed == 4          | lacks the set-up
            4 | siw-mid-connection | --forbid  | connections: reads.breaches                       | lacks the set-up
            4 | siw-mid-connection | --forbid  | connections: id == 9 or reads.by_active.ord > 4   | lacks the set-up
            4 | siw-mid-connection | --forbid  | findings: id == read-depth-exceeded               | could not be checked
            4 | siw-mid-connection | --forbid  | findings: rule == mpa-start-up                    | could not be checked
            0 | siw-mid-connection | --forbid  | findings: rule == ddp-queue                       | there are no rows
            0 | siw-mid-connection | --forbid  | findings: severity == error and id != read-depth-exceeded | there are no rows
            0 | siw-mid-connection | --forbid  | packets: iwarp_rdma.terminate                     | met by 0 of
            3 | siw-mid-connection | --require | operations: length > 1000000                      | met by 0 of
            4 | rxe-snaplen-128    | --require | io: length > 0                                    | snap length
            4 | rxe-snaplen-128    | --forbid  | packets: frame contains "secret"                  | snap length
            0 | rxe-snaplen-128    | --forbid  | packets: infiniband.bth.tver != 0                 | met by 0 of
            """)
    void anIncompleteCaptureDecidesOnlyWhatItShows(int status, String sample, String flag, String value, String words) {
        Run run = Run.of("check", Samples.named(sample), flag, value);
        assertThat(run.out() + run.err()).contains(words);
        assertThat(run.status()).as(run.out()).isEqualTo(status);
    }

    @Test
    void aFileIsReadAsWindowsSavesItAndKeepsItsBackslashes(@TempDir Path folder) throws IOException {
        String filter = "io: command matches r\"^WRITE\\(\\d+\\)$\" and not file == \"#é\"";
        Path file = Files.writeString(
                folder.resolve("a.args"),
                "\ufeff# It's a \"comment\r\n\r\n--allow packet-loss \\\r\n\t--require='" + filter + "' # too\r\n");
        Run run = Run.of("check", ISER, "@" + file);
        assertThat(run).isEqualTo(Run.of("check", ISER, "--require", filter));
        assertThat(run.status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UTF-8  | --forbid 'io: length > 0  | line 2: a quote is never closed
            UTF-8  | ``                        | holds no expectation
            UTF-16 | --allow packet-loss       | save the file as UTF-8
            """)
    void aFileThatWouldBeMisreadIsWrongUsage(Charset charset, String line, String words, @TempDir Path folder)
            throws IOException {
        Run run = Run.of(
                "check", ISER, "@" + Files.writeString(folder.resolve("a.args"), "# A comment\n" + line, charset));
        assertThat(run.err()).contains(words);
        assertThat(run.status()).isEqualTo(1);
    }
}
