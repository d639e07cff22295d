package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.api.CaptureAnalysis;
import org.rdmascope.testing.Samples;

/**
 * Every table and report of every sample, against the files in {@code sample-captures/baselines}. They say that nothing
 * changed, not that it is right: {@code sample-captures/renew-baselines} writes them again, and their diff is for review.
 */
class BaselinesTest {
    private static final Path FOLDER = Samples.ROOT.resolve("sample-captures/baselines");

    /** Tables with many rows and no nested values, whose CSV says all that their JSON does. */
    private static final List<String> LONG_AND_FLAT = List.of("operations");

    /** The compressed samples have thousands of like operations. */
    private static final int OPERATIONS_OF_A_LARGE_SAMPLE = 50;

    private static final int ROWS_IN_OTHER_FORMATS = 3;

    static Stream<String> samples() {
        return Stream.concat(Samples.all().stream(), Samples.compressed().stream())
                .map(file -> file.getFileName().toString().replaceFirst("\\.pcap.*", ""));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void theOutputIsUnchanged(String sample, @TempDir Path scratch) throws IOException {
        Path page = scratch.resolve("page.html");
        StringBuilder all = new StringBuilder("== analyze\n");
        all.append(Run.of("analyze", Samples.named(sample), "--html", page).out());
        all.append("== analyze --details\n")
                .append(Run.of("analyze", Samples.named(sample), "--details").out());
        for (String table : CaptureAnalysis.tables()) {
            String whole = LONG_AND_FLAT.contains(table) ? "csv" : "json";
            long rows = table.equals("operations") && Samples.compressed().contains(Samples.named(sample))
                    ? OPERATIONS_OF_A_LARGE_SAMPLE
                    : Long.MAX_VALUE;
            for (String format : List.of("json", "csv", "table")) {
                all.append("== ").append(table).append(' ').append(format).append('\n');
                Run.of(table, Samples.named(sample), "--format", format).lines().stream()
                        .limit(format.equals(whole) ? rows : ROWS_IN_OTHER_FORMATS)
                        .forEach(line -> all.append(line).append('\n'));
            }
        }
        String html = Files.readString(page);
        all.append("== html\n").append(html.substring(html.indexOf("<body>")));

        Path baseline = FOLDER.resolve(sample + ".txt");
        if (Boolean.getBoolean("rdmascope.renew")) {
            Files.writeString(baseline, all);
        }
        assertThat(baseline).usingCharset(UTF_8).hasContent(all.toString());
    }
}
