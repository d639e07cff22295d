package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.testing.Samples;

/** The manual's page is run, and must print what it quotes. */
class OwnProtocolTest {
    private static final Pattern STEP =
            Pattern.compile("^    \\./(rdmascope .*)\\n(?:\\n```text\\n((?s:.*?))```)?", Pattern.MULTILINE);

    private static Run run(Path folder, String command) throws IOException {
        Path root = Samples.ROOT.toAbsolutePath();
        return Child.inShell(
                folder,
                "export XDG_CACHE_HOME='" + root + "/target/cache'; cd '" + root
                        + "'; java=(\"${java[0]}\" -Drdmascope.home=\"$PWD\" \"${java[@]:1}\"); " + command);
    }

    @Test
    void everyCommandPrintsWhatThePageQuotes(@TempDir Path folder) throws IOException {
        String page = Files.readString(Samples.ROOT.resolve("docs/own-protocol.md"));
        assertThat(page).contains(Files.readString(Samples.ROOT.resolve("examples/rping.ksy")));
        List<MatchResult> steps = STEP.matcher(page).results().toList();
        assertThat(steps).hasSize(5);
        for (MatchResult step : steps) {
            Run run = run(folder, step.group(1));
            assertThat(run.err()).as(step.group(1)).isEmpty();
            assertThat(run.status()).as(run.out()).isZero();
            assertThat(run.out()).isNotBlank().contains(Objects.requireNonNullElse(step.group(2), ""));
        }
    }

    @Test
    void twoGrammarsWorkInEveryOutput(@TempDir Path folder) throws IOException {
        String both =
                "rdmascope -r examples/rping.pcap --grammar examples/rping.ksy --grammar testing/grammars/probe.ksy"
                        + " -d rdma.port==7129,rping -d rdma.port==7129,probe:write ";
        assertThat(run(folder, both + "-2 -T json -z 'io,stat,0,SUM(rping.size)' -z io,phs,probe")
                        .out())
                .contains("\"rping.size\": \"100\"", "\"probe.what\": \"write<100\"", " 2000 |")
                .containsPattern("probe +frames:10 ");
        assertThat(run(folder, both + "-Y probe -o gui.column.format:What,%Cus:probe.what")
                        .out())
                .startsWith("write<100");
        assertThat(run(folder, both + "-T pdml --disable-protocol probe").out())
                .contains("name=\"rping.rkey\"")
                .doesNotContain("probe");
    }

    @Test
    void mistakesAreExplained(@TempDir Path folder) throws IOException {
        String start = "rdmascope -r examples/rping.pcap --grammar examples/rping.ksy ";
        Run unused = run(folder, start);
        assertThat(unused.status()).isEqualTo(1);
        assertThat(unused.err()).contains("-d rdma.port==N,rping");
        assertThat(run(folder, start + "-d rdma,rping -Y rping.rkye").err()).contains("did you mean rping.rkey?");
        Run absent = Run.of("-r", Samples.named("rxe-nvme"), "--grammar", "absent.ksy");
        assertThat(absent.status()).isEqualTo(2);
        assertThat(absent.err()).contains("cannot read the grammar absent.ksy: no such file");
    }
}
