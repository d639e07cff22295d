package org.rdmascope.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.model.Moment;
import org.rdmascope.testing.Samples;

/** The quick, repeatable part of fuzzing. */
class HostileInputTest {
    private static final Path KEPT = Samples.ROOT.resolve("testing/fuzz/inputs");

    /** Each once made its target fail, which is named by its folder. */
    static List<Path> keptInputs() throws IOException {
        try (Stream<Path> files = Files.walk(KEPT)) {
            return files.filter(Files::isRegularFile)
                    .map(KEPT::relativize)
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("keptInputs")
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void whatAFuzzerFoundStaysMended(Path input) throws IOException {
        FuzzTarget target = FuzzTarget.named(input.getName(0).toString());
        byte[] bytes = Files.readAllBytes(KEPT.resolve(input));
        assertDoesNotThrow(() -> target.run(bytes));
    }

    @ParameterizedTest
    @CsvSource({
        "readers,2000",
        "headers,3000",
        "mpa,400",
        "conversations,500",
        "sflow,150",
        "management,150",
        "nfs,200",
        "hosts,100",
        "share,200",
        "taps,150",
        "filter,4000"
    })
    void damagedAndCutSamplesPassInASmallHeap(String target, String rounds, @TempDir Path folder)
            throws IOException, InterruptedException {
        assertThat(SmallHeap.run(folder, Mutations.class, target, rounds)).isEqualTo(rounds + " inputs");
    }

    @Test
    void theSeedsReachTheCommandsOfEveryUpperProtocol() throws IOException {
        ConversationsTarget target = new ConversationsTarget();
        Set<String> protocols = new TreeSet<>();
        for (byte[] seed : target.seeds()) {
            target.analyse(seed)
                    .texts()
                    .get("io as CSV")
                    .lines()
                    .skip(1)
                    .forEach(row -> protocols.add(row.split(",", -1)[1]));
        }
        assertThat(protocols).containsExactly("iser", "nvme", "rpc", "smb-direct", "srp");
    }

    @ParameterizedTest
    @CsvSource({
        "sflow,flows as JSON,\"estimated\":true",
        "management,findings as JSON,link-trap",
        "nfs,io as JSON,NFS4ERR",
        "nfs,io as JSON,NFS3ERR"
    })
    void theSeedsOfATargetReachWhatItIsFor(String name, String table, String expected) throws IOException {
        ConversationsTarget target = (ConversationsTarget) FuzzTarget.named(name);
        StringBuilder rows = new StringBuilder();
        for (byte[] seed : target.seeds()) {
            rows.append(target.analyse(seed).texts().get(table));
        }
        assertThat(rows).contains(expected);
    }

    @Test
    void aBugThatTheEngineCatchesFailsATarget() {
        CaptureFacts capture = new CaptureFacts();
        capture.bugs = capture.bugs.and(new Moment(7, 0));
        assertThrows(AssertionError.class, () -> EveryOutput.failOnBugs(capture));
    }
}
