package org.rdmascope.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.model.rule.FallbackRule.RUNS_ON_TCP;
import static org.rdmascope.testing.TcpMessages.MULTICHANNEL;
import static org.rdmascope.testing.TcpMessages.NVME_RDMA;
import static org.rdmascope.testing.TcpMessages.NVME_TCP;
import static org.rdmascope.testing.TcpMessages.RDMA_CAPABLE;
import static org.rdmascope.testing.Trace.SECOND;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.TcpMessages;
import org.rdmascope.testing.Trace;

/** Protocols on plain TCP, each with a twin that shows no more than what RDMA also needs TCP for. */
class FallbackTest {
    private static final int BULK = 70_000;
    private static final int NFS = 100_003;
    private static final byte[] SMC_OPTION = Bytes.ofHex("0101 fe06 e2d4c3d9");

    private static Scenario onTcp(String words, BiConsumer<IwarpDialogue, Boolean> script) {
        return Scenario.iwarp(RUNS_ON_TCP, Severity.INFO, words, script);
    }

    static Stream<Scenario> scenarios() {
        return Stream.of(
                onTcp(
                        "the server lists 2 interfaces, and none that is RDMA capable",
                        (tcp, fault) -> smb(tcp, 1, fault ? 1 : RDMA_CAPABLE)),
                onTcp(
                        "the client goes no further than SMB 2.1",
                        (tcp, fault) -> negotiate(
                                tcp, MULTICHANNEL, fault ? 0x210 : 0x311, MULTICHANNEL, fault ? 0x210 : 0x311)),
                onTcp(
                        "the server chose SMB 2.0.2",
                        (tcp, fault) -> negotiate(tcp, MULTICHANNEL, 0x311, MULTICHANNEL, fault ? 0x202 : 0x2ff)),
                onTcp(
                        "the client does not offer multichannel",
                        (tcp, fault) ->
                                negotiate(tcp, fault ? 0 : MULTICHANNEL, 0x311, fault ? 0 : MULTICHANNEL, 0x311)),
                onTcp(
                        "the server does not offer multichannel",
                        (tcp, fault) -> negotiate(tcp, MULTICHANNEL, 0x300, fault ? 0 : MULTICHANNEL, 0x300)),
                onTcp(
                        "goes no further than SMB 1",
                        (tcp, fault) -> tcp.openTcp(445)
                                .bytes(
                                        ACTIVE,
                                        TcpMessages.smb(new Bytes()
                                                .number(0xff53_4d42L, 4)
                                                .number(fault ? 0x73 : 0x72, 1)
                                                .padTo(40)))),
                onTcp("interfaces with STATUS_ACCESS_DENIED", (tcp, fault) -> {
                    tcp.openTcp(445).bytes(ACTIVE, TcpMessages.smbQuery());
                    tcp.bytes(PASSIVE, TcpMessages.smbQueryRefused(fault ? 0xc000_0022L : 0x103));
                }),
                onTcp("NFS from 192.0.2.1 to 192.0.2.2:7000 runs on TCP", (tcp, fault) -> {
                    tcp.openTcp(7000).bytes(ACTIVE, TcpMessages.rpcCall(NFS, 0));
                    tcp.bytes(ACTIVE, TcpMessages.rpcCall(fault ? NFS : 100_005, 1));
                }),
                onTcp("the target said RDMAExtensions=No", (tcp, fault) -> {
                    tcp.openTcp(3261)
                            .bytes(
                                    ACTIVE,
                                    TcpMessages.iscsiLogin(
                                            true,
                                            "InitiatorName=iqn.a",
                                            fault ? "SessionType=Normal" : "SessionType=Discovery",
                                            "RDMAExtensions=Yes"));
                    tcp.bytes(PASSIVE, TcpMessages.iscsiLogin(false, "RDMAExtensions=No"));
                }),
                onTcp("the initiator's login does not ask for iSER", (tcp, fault) -> {
                    tcp.openTcp(3260)
                            .bytes(
                                    ACTIVE,
                                    TcpMessages.iscsiLogin(
                                            true,
                                            "InitiatorName=iqn.a",
                                            fault ? "TargetName=iqn.b" : "SessionType=Discovery"));
                    tcp.bytes(PASSIVE, TcpMessages.iscsiLogin(false, "HeaderDigest=None"));
                    tcp.bytes(ACTIVE, fault ? TcpMessages.iscsiCommand() : Dialogue.NOTHING);
                }),
                onTcp(
                        "the target's discovery log lists no RDMA port",
                        (tcp, fault) -> nvme(tcp, fault, NVME_TCP, NVME_TCP)),
                onTcp("discovery log also lists an RDMA port", (tcp, fault) -> nvme(tcp, fault, NVME_TCP, NVME_RDMA)),
                onTcp(
                        "the server declined RDMA with diagnosis 0x03070000, by which Linux means that the two are in different IP subnets",
                        (tcp, fault) -> {
                            tcp.openTcp(7000, SMC_OPTION, SMC_OPTION).bytes(ACTIVE, TcpMessages.smc(1));
                            tcp.bytes(PASSIVE, fault ? TcpMessages.smcDecline(0x0307_0000, 0) : TcpMessages.smc(2));
                        }),
                onTcp("the client declined RDMA with diagnosis 0x02010000", (tcp, fault) -> {
                    tcp.openTcp(7000).bytes(ACTIVE, TcpMessages.smc(1));
                    tcp.bytes(PASSIVE, TcpMessages.smc(2));
                    tcp.bytes(ACTIVE, TcpMessages.smc(3));
                    tcp.bytes(ACTIVE, fault ? TcpMessages.smcDecline(0x0201_0000, 2) : Dialogue.NOTHING);
                }));
    }

    private static void negotiate(IwarpDialogue tcp, int offered, int newest, int granted, int chosen) {
        tcp.openTcp(445).bytes(ACTIVE, TcpMessages.smbOffer(offered, 0x202, newest));
        tcp.bytes(PASSIVE, TcpMessages.smbChoice(granted, chosen));
    }

    private static IwarpDialogue smb(IwarpDialogue tcp, int... interfaces) {
        negotiate(tcp, MULTICHANNEL, 0x311, MULTICHANNEL, 0x311);
        tcp.bytes(ACTIVE, TcpMessages.smbQuery());
        tcp.bytes(PASSIVE, TcpMessages.smbInterfaces(interfaces));
        return tcp;
    }

    /** The log is read in two parts, and an I/O queue may follow. */
    private static void nvme(IwarpDialogue tcp, boolean connects, int... transports) {
        nvmeQueue(tcp, 8009, 0);
        tcp.bytes(ACTIVE, TcpMessages.nvmeGetDiscoveryLog(0));
        tcp.bytes(PASSIVE, TcpMessages.nvmeDiscoveryLog(0, 2048, transports));
        tcp.bytes(ACTIVE, TcpMessages.nvmeGetDiscoveryLog(2048));
        tcp.bytes(PASSIVE, TcpMessages.nvmeDiscoveryLog(2048, 3072, transports));
        if (connects) {
            nvmeQueue(new IwarpDialogue(tcp.trace, 40_001), 4420, 1);
        }
    }

    private static void nvmeQueue(IwarpDialogue tcp, int port, int queue) {
        tcp.openTcp(port).bytes(ACTIVE, TcpMessages.nvmeGreeting(true));
        tcp.bytes(PASSIVE, TcpMessages.nvmeGreeting(false));
        tcp.bytes(ACTIVE, TcpMessages.nvmeConnect(queue));
    }

    private static IwarpDialogue tcp() {
        return new IwarpDialogue(new Trace());
    }

    private static void nfs(Trace trace) {
        new IwarpDialogue(trace, 900).openTcp(2049).bytes(ACTIVE, TcpMessages.rpcCall(NFS, 1));
    }

    private static void rdma(Trace trace, int client, int server, int port) {
        new RoceDialogue(trace, client, server, 0x31, 0x32)
                .connect(port, 1, Dialogue.NOTHING, Dialogue.NOTHING)
                .write(PASSIVE, 0x1501, 0, new byte[4096]);
    }

    private static Finding finding(Trace trace) {
        return trace.analyse().only(RUNS_ON_TCP);
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void theReasonJoinsTheHeadlineAndSurvivesAMirror(Scenario scenario) {
        assertThat(scenario.traffic()
                        .apply(true)
                        .duplicating(frame -> true)
                        .analyse()
                        .verdict
                        .headline())
                .contains(scenario.words());
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void noSnapLengthOrMissedFrameInventsAReason(Scenario scenario) {
        Trace twin = scenario.traffic().apply(false);
        Stream<Trace> damaged = Stream.concat(
                IntStream.range(54, 330).mapToObj(twin::snapped),
                LongStream.rangeClosed(1, twin.last()).mapToObj(twin::without));

        assertThat(damaged.flatMap(trace -> trace.analyse().findings.stream()).map(Finding::summary))
                .noneMatch(summary -> summary.contains("on TCP") && !summary.contains("RDMAExtensions=No"));
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 61, 1448})
    void aListOfInterfacesIsReadAcrossSegments(int segmentSize) {
        IwarpDialogue tcp = tcp();
        tcp.segmentSize = segmentSize;

        assertThat(finding(smb(tcp, new int[40]).trace).summary()).contains("lists 40 interfaces, and none");
    }

    @Test
    void theAdviceToCaptureOnTheAdapterStaysOnlyWhereRdmaMayBeUnseen() {
        IwarpDialogue refused = smb(tcp(), 1);
        refused.bytes(PASSIVE, TcpMessages.smbData(BULK));

        assertThat(refused.trace.analyse().only(CaptureRule.NO_RDMA).advice())
                .startsWith("Turn on RDMA for the server");
        assertThat(smb(tcp(), RDMA_CAPABLE)
                        .trace
                        .analyse()
                        .only(CaptureRule.NO_RDMA)
                        .advice())
                .isEqualTo(CaptureRule.NO_RDMA.advice());
    }

    private static IwarpDialogue smbWithAnOffer() {
        IwarpDialogue tcp = smb(tcp(), 1, RDMA_CAPABLE);
        tcp.bytes(PASSIVE, TcpMessages.smbData(BULK));
        return tcp;
    }

    @Test
    void aCapableInterfaceThatIsNeverTriedIsALikelyReason() {
        IwarpDialogue tcp = smbWithAnOffer();
        tcp.trace.pause(3 * SECOND);
        tcp.bytes(PASSIVE, TcpMessages.smbData(BULK));
        Finding finding = finding(tcp.trace);

        assertThat(finding.summary()).contains("lists 192.0.2.3 as RDMA capable, and the capture shows no attempt");
        assertThat(finding.confidence()).isEqualTo(Finding.Confidence.LIKELY);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7})
    void smbThatMovesToRdmaIsNotMentioned(int clientsRdmaAddress) {
        Trace trace = smbWithAnOffer().trace;
        rdma(trace, clientsRdmaAddress, 3, 445);

        assertThat(trace.analyse().rules()).doesNotContain(RUNS_ON_TCP);
    }

    @Test
    void smbThatFallsQuietAfterTheOfferMayHaveMovedOutOfSight() {
        IwarpDialogue tcp = smbWithAnOffer();
        tcp.trace.pause(3 * SECOND);
        tcp.control(ACTIVE, 0);

        assertThat(tcp.trace.analyse().rules()).containsExactly(CaptureRule.NO_RDMA);
    }

    @Test
    void smbNamesItsRefusedConnectToTheOfferedInterface() {
        IwarpDialogue tcp = smb(tcp(), RDMA_CAPABLE);
        new IwarpDialogue(tcp.trace, 40_001).refuseTcp(5445);
        tcp.bytes(PASSIVE, TcpMessages.smbData(BULK));

        assertThat(finding(tcp.trace).summary()).endsWith("an RDMA connect to 192.0.2.2:5445 was refused");
    }

    @ParameterizedTest
    @CsvSource({
        "20049, true, 0, ': an RDMA connect to 192.0.2.2:20049 was refused just before'",
        "20049, false, 5, ': an RDMA connect to 192.0.2.2:20049 got no answer just before'",
        "20049, true, 40, not on RDMA",
        "4420, true, 0, not on RDMA"
    })
    void aFailedConnectIsTheReasonIfItIsRecentAndOfTheProtocol(
            int port, boolean isRefused, int seconds, String ending) {
        RoceDialogue roce = new RoceDialogue(new Trace());
        roce.request(port, 1, 1, Dialogue.NOTHING);
        if (isRefused) {
            roce.reject(PASSIVE, 8, Dialogue.NOTHING);
        }
        roce.trace.pause(seconds * SECOND);
        nfs(roce.trace);

        assertThat(finding(roce.trace).summary()).endsWith(ending);
    }

    @Test
    void rdmaOfTheSameProtocolSilencesItAndThatOfAnotherDoesNot() {
        Trace same = new Trace();
        rdma(same, 1, 2, 20_049);
        nfs(same);
        Trace other = new Trace();
        rdma(other, 1, 2, 4420);
        nfs(other);

        assertThat(same.analyse().rules()).doesNotContain(RUNS_ON_TCP);
        assertThat(finding(other).summary()).endsWith("another protocol does use RDMA between them");
    }

    /** A bar in the greeting ends a segment. */
    @ParameterizedTest
    @CsvSource({
        "988, 0071ceac01000000, Lustre",
        "6800, 636570682076320a1000, Ceph",
        "6789, 636570682076303237, Ceph",
        "8003, 280000000000000000000000 53464742, BeeGFS",
        "16385, 0000000000000001 0000000000000000 00000000 00000000 000000000000 fffe 00000000000000000000000000000000, RDS",
        "41000, 6c9d4bfcf2b94a56|03000000, NCCL",
        "41000, 78563412bebafeca, UCX",
        "1024, 0100000002000000 4f50414c2d5443502d42544c00000000, Open MPI",
        "41000, 6c9d4bfcf2b94a56|04000000,",
        "2049, 5353482d322e300d0a,"
    })
    void aGreetingNamesTheProtocolOnceDataFollows(int port, String greeting, @Nullable String name) {
        IwarpDialogue tcp = tcp().openTcp(port);
        Stream.of(greeting.split("\\|", -1)).forEach(part -> tcp.bytes(ACTIVE, Bytes.ofHex(part)));
        assertThat(tcp.trace.analyse().rules()).doesNotContain(RUNS_ON_TCP);

        tcp.bytes(PASSIVE, new byte[BULK]);
        assertThat(tcp.trace.analyse().findings)
                .filteredOn(finding -> finding.rule() == RUNS_ON_TCP)
                .extracting(finding -> finding.summary().split(" from ", -1)[0])
                .isEqualTo(Stream.ofNullable(name).toList());
    }

    @Test
    void aPortAloneIsOnlyLikely() {
        IwarpDialogue tcp = tcp().openTcp(988);
        tcp.bytes(PASSIVE, new byte[BULK]);
        Outcome outcome = tcp.trace.keeping(frame -> frame > 3).analyse();

        assertThat(outcome.only(RUNS_ON_TCP).summary()).contains("Lustre", "192.0.2.1 to 192.0.2.2:988");
        assertThat(outcome.only(RUNS_ON_TCP).confidence()).isEqualTo(Finding.Confidence.LIKELY);
        assertThat(outcome.only(CaptureRule.NO_RDMA).advice()).isEqualTo(CaptureRule.NO_RDMA.advice());
    }

    @ParameterizedTest
    @ValueSource(ints = {54, 58, 64, 96, 9000})
    void iwarpOnTheSamePortIsNotTakenForTcp(int snapLength) {
        IwarpDialogue iwarp = tcp().connect(4420, 1, Dialogue.NOTHING, Dialogue.NOTHING);
        iwarp.write(PASSIVE, 0x1501, 0, new byte[2 * BULK]);
        Trace snapped = iwarp.trace.snapped(snapLength);

        assertThat(snapped.analyse().rules()).doesNotContain(RUNS_ON_TCP);
        assertThat(snapped.keeping(frame -> frame > 9).analyse().rules()).doesNotContain(RUNS_ON_TCP);
    }

    @Test
    void anSmcOptionWithNoAnswerIsTheReason() {
        IwarpDialogue tcp = tcp().openTcp(7000, SMC_OPTION, Dialogue.NOTHING);
        tcp.bytes(ACTIVE, new byte[BULK]);

        assertThat(finding(tcp.trace).summary()).endsWith("the server's SYN lacks that option");
    }

    @Test
    void anotherSystemsDiagnosisIsNotPutIntoLinuxsWords() {
        IwarpDialogue tcp = tcp().openTcp(7000);
        tcp.bytes(PASSIVE, TcpMessages.smcDecline(0x0303_0000, 1));

        assertThat(finding(tcp.trace).summary()).endsWith("diagnosis 0x03030000");
    }

    @Test
    void itIsAnnouncedWithinTenSecondsAndToldOnceAfterALongPause() {
        Trace trace = new Trace();
        nfs(trace);
        List<Rule> announced = new ArrayList<>();
        Engine engine = Announcements.into(announced);
        trace.frames().forEach(engine::accept);
        LongStream.rangeClosed(1, 10).forEach(second -> engine.idle(trace.lastTime() + second * SECOND));
        assertThat(announced).containsExactly(RUNS_ON_TCP);

        trace.pause(300 * SECOND);
        nfs(trace);
        assertThat(finding(trace).frames()).contains(1L, trace.last());
    }
}
