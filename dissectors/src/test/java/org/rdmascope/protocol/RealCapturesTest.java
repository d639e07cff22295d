package org.rdmascope.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.analysis.Closed;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Negotiation;
import org.rdmascope.output.stats.ConnectionGroups;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The storage protocols on captures of Linux, Windows and real adapters: whole, started late and snapped. */
class RealCapturesTest {
    private static Trace trace(String name) {
        return name.contains("/") ? Trace.of(Samples.external(name + ".pcap")) : Trace.sample(name);
    }

    private static Map<String, String> facts(Closed report) {
        return report.result().facts().stream().collect(Collectors.toMap(Fact::name, Fact::value));
    }

    private static List<String> summaries(List<Command> commands) {
        return commands.stream()
                .map(command ->
                        command.sent.time() + " " + command.name + " " + command.status + " " + command.rdmaOperations)
                .toList();
    }

    /** The NVMe hosts send 53 commands, of which two Asynchronous Event Requests are never answered. */
    @ParameterizedTest
    @CsvSource({
        "rxe-nvme, nvme, 51, 26",
        "lab/siw-nvme, nvme, 51, 26",
        "siw-nfs4, rpc, 38, 17",
        "lab/rxe-nfs3, rpc, 28, 20",
        "rxe-srp, srp, 31, 26"
    })
    void everyCommandAndKeyIsFollowed(String name, String protocol, int completed, int keys) {
        Outcome outcome = trace(name).analyse();
        assertThat(outcome.alarms()).isEmpty();
        assertThat(outcome.connections)
                .allMatch(report -> protocol.equals(report.result().protocolName())
                        && report.result().protocol().basis() == ConnectionResult.Basis.SETUP);
        assertThat(outcome.commands)
                .filteredOn(command -> command.status != null)
                .hasSize(completed);
        assertThat(outcome.chains)
                .filteredOn(chain -> chain.role() == ChainResult.Role.ADVERTISED)
                .hasSize(keys);
        assertThat(outcome.chains).noneMatch(chain -> chain.role() == ChainResult.Role.UNADVERTISED);
        assertThat(outcome.commands)
                .filteredOn(command -> command.length >= 32_768)
                .isNotEmpty()
                .allMatch(command -> command.bytesMoved() == command.length);
    }

    @Test
    void nvmeQueuesAreGroupedByController() {
        Outcome outcome = Trace.sample("rxe-nvme").analyse();
        ConnectionGroups groups = new ConnectionGroups();
        outcome.connections.forEach(closed -> groups.add(closed.result()));
        assertThat(groups.groups().keySet())
                .extracting(ConnectionGroups.Key::name)
                .containsExactly(
                        "NVMe controller 1 (nqn.2014-08.org.nvmexpress.discovery)",
                        "NVMe controller 1 (nqn.2001-04.com.example:subsystem)");
        assertThat(List.copyOf(groups.groups().values()).get(1).members)
                .extracting(ConnectionGroups.Member::role)
                .containsExactly("admin queue", "I/O queue 1");
        assertThat(facts(outcome.connections.get(1)))
                .containsEntry("keep-alive time-out", "30 s")
                .containsEntry("data in a capsule", "4 KiB");
        assertThat(outcome.commands)
                .filteredOn(command -> command.status == null)
                .extracting(command -> command.name)
                .containsExactly("Asynchronous Event Request", "Asynchronous Event Request");
    }

    @Test
    void nfsRepliesInAReplyChunkHaveTheirStatus() {
        Outcome outcome = Trace.sample("siw-nfs4").analyse();
        assertThat(outcome.commands)
                .filteredOn(command -> command.name.equals("NFS4 OPEN"))
                .hasSize(4)
                .allMatch(command ->
                        command.rdmaBytes > 0 && command.status.name().equals("NFS4_OK"));
        assertThat(facts(outcome.onlyConnection()))
                .containsEntry("NFS version", "4.2")
                .containsEntry("largest inline call", "4 KiB");
    }

    @Test
    void completionsThatAnAdapterRecordedBeforeTheirCommandsAreMatchedWithoutALatency() {
        Outcome outcome = trace("public/roce/mlx-nvmeof-discover").analyse();
        assertThat(outcome.commands).hasSize(11).allMatch(command -> command.status.succeeded());
        assertThat(outcome.commands)
                .filteredOn(command -> command.latency().isEmpty())
                .extracting(command -> command.sent.frame() + ":" + command.completed.frame())
                .startsWith("18:15", "20:17", "30:27", "32:29");
    }

    @Test
    void smbDirectPrivateDataGivesTheReadDepths() {
        Outcome outcome = trace("public/iwarp/chelsio-smb-direct").analyse();
        assertThat(outcome.onlyConnection().result().reads().passive().limit().agreed())
                .isEqualTo(16);
        assertThat(outcome.onlyConnection().result().negotiation().outcome()).isEqualTo(Negotiation.Outcome.ONE_WAY);
        assertThat(outcome.commands).hasSize(12).allMatch(command -> command.status != null);
    }

    @Test
    void anSmbWriteWhoseReadIsNeverAnsweredMovedNoData() {
        Outcome outcome = trace("public/roce/rxe-smb-direct-read-retry").analyse();
        assertThat(outcome.commands)
                .filteredOn(command -> command.status == null)
                .hasSize(4)
                .allMatch(command ->
                        command.name.equals("WRITE") && command.length == 16_384 && command.bytesMoved() == 0);
    }

    @Test
    void aSendThatATerminateCutsShortIsOneOperationAndNoGap() {
        Outcome outcome = trace("public/iwarp/siw-smb-direct-terminate").analyse();
        assertThat(outcome.connections).noneMatch(report -> report.connection().hasGaps);
        assertThat(outcome.operations)
                .filteredOn(operation -> operation.firstFrame >= 77 && operation.firstFrame <= 92)
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "rxe-nvme, 222",
        "lab/siw-nvme, 230",
        "siw-nfs4, 21",
        "lab/rxe-nfs3, 60",
        "rxe-srp, 11",
        "siw-iser-lio-parallel, 30",
        "public/iwarp/siw-smb-direct-terminate, 107",
        "public/roce/rxe-smb-direct-read-retry, 200"
    })
    void aLateStartGivesTheSameCommands(String name, long firstFrame) {
        Outcome whole = trace(name).analyse();
        Outcome late = trace(name).keeping(frame -> frame >= firstFrame).analyse();
        assertThat(late.connections)
                .filteredOn(report -> report.result().protocol() != null)
                .isNotEmpty()
                .allMatch(report -> report.result().protocol().basis() == ConnectionResult.Basis.PROBE
                        && report.result()
                                .protocolName()
                                .equals(whole.connections.get(0).result().protocolName()));
        assertThat(summaries(late.commands))
                .containsExactlyElementsOf(summaries(whole.commands.stream()
                        .filter(command -> command.sent.frame() >= firstFrame)
                        .toList()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rxe-nvme",
                "lab/siw-nvme",
                "siw-nfs4",
                "lab/rxe-nfs3",
                "rxe-srp",
                "public/iwarp/chelsio-smb-direct"
            })
    void noStartAndNoSnapLengthRaisesAnAlarm(String name) {
        Trace whole = trace(name);
        for (int step = 0; step < 40; step++) {
            long first = 2 + step * whole.last() / 40;
            assertThat(whole.keeping(frame -> frame >= first).analyse().alarms())
                    .as("from frame %d", first)
                    .isEmpty();
            Outcome snapped = whole.snapped(58 + 6 * step).analyse();
            assertThat(snapped.alarms()).as("snapped at %d", 58 + 6 * step).isEmpty();
            assertThat(snapped.commands)
                    .filteredOn(command -> CommandStatus.NOT_CAPTURED.equals(command.status))
                    .allMatch(command -> command.figures().succeeded() == null);
        }
    }

    @ParameterizedTest
    @CsvSource({"rxe-nvme, 128", "lab/rxe-nfs4, 256", "rxe-srp, 128", "public/roce/rxe-smb-direct-read-retry, 256"})
    void aSnappedCaptureKeepsItsCommandsAndKeys(String name, int length) {
        Predicate<Command> hasKey = command -> !command.buffers.isEmpty();
        Outcome whole = trace(name).analyse();
        Outcome snapped = trace(name).snapped(length).analyse();
        Function<Command, String> words =
                command -> command.sent.frame() + " " + command.latency() + " " + command.buffers;
        assertThat(snapped.commands.stream().filter(hasKey).map(words))
                .isNotEmpty()
                .containsExactlyElementsOf(
                        whole.commands.stream().filter(hasKey).map(words).toList());
    }

    @Test
    void nothingElseIsTakenForAStorageProtocol() throws IOException {
        Pattern storage = Pattern.compile("iser|nvme|nfs|smb|srp");
        List<Path> others;
        try (Stream<Path> files = Files.walk(Samples.external(""))) {
            others = files.filter(file -> file.toString().matches(".*\\.pcap(ng)?")
                            && !file.toString().contains("formats")
                            && !storage.matcher(file.getFileName().toString()).find())
                    .toList();
        }
        assertThat(others.toString()).contains("perftest", "rping", "nccl");
        for (Path file : others) {
            Trace whole = Trace.of(file);
            for (Trace variant : List.of(whole, whole.keeping(frame -> frame > 6), whole.snapped(96))) {
                assertThat(variant.analyse().connections)
                        .as("%s", file)
                        .allMatch(report -> report.result().protocol() == null);
            }
        }
    }
}
