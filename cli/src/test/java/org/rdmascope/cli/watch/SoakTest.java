package org.rdmascope.cli.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SoakTest {
    @Test
    void everyFaultOfAnHourIsReportedInTimeAndTheFolderKeepsItsBudget(@TempDir Path folder) throws IOException {
        Soak.Result result = Soak.run(300_000, TimeUnit.HOURS.toNanos(1), folder);
        assertThat(result.planted()).isGreaterThan(40);
        assertThat(result.unreported()).isEmpty();
        assertThat(result.otherAlarms()).isEmpty();
        assertThat(result.samples())
                .allMatch(sample -> sample.savedBytes() <= Soak.BUDGET)
                .anyMatch(sample -> sample.savedBytes() > Soak.BUDGET / 2);
    }
}
