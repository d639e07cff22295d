package org.rdmascope.source.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.taps.CaptureSet;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Trace;

class JoinedFilesTest {
    @TempDir
    Path folder;

    private final Trace whole = Trace.sample("rxe-all-operations");
    private final List<Frame> read = new ArrayList<>();

    private Path file(String name, LongPredicate numbers) throws IOException {
        return Files.write(folder.resolve(name), whole.keeping(numbers).pcap());
    }

    private void read(Path... files) throws IOException {
        try (FrameSource source = CaptureSet.together(CaptureFile.ofAll(List.of(files)), Set.of())) {
            for (Frame frame = new Frame(); source.next(frame); ) {
                read.add(frame.copy());
            }
        }
    }

    @Test
    void theTwoHalvesOfATapAreMergedByTimeAndAFileNamedTwiceCountsOnce() throws IOException {
        Path odd = file("odd", number -> number % 2 == 1);
        read(file("even", number -> number % 2 == 0), odd, odd);
        assertThat(Frames.described(read)).isEqualTo(Frames.described(whole.frames()));
    }

    @Test
    void aRingKeepsItsOrderWhenTheClockStepsBack() throws IOException {
        whole.frames().subList(20, 56).forEach(frame -> frame.time -= 60 * Trace.SECOND);
        read(
                file("r_00010_20260101000000.pcap", number -> number > 20),
                file("r_00009_20260101000100.pcap", number -> number <= 20));
        assertThat(Frames.described(read)).isEqualTo(Frames.described(whole.frames()));
    }

    @Test
    void aDamagedFileCostsOnlyItsOwnRest() throws IOException {
        Path first = file("first", number -> number <= 20);
        Files.write(first, Arrays.copyOf(Files.readAllBytes(first), (int) Files.size(first) - 1));
        Path second = file("second", number -> number > 20);
        assertThatThrownBy(() -> read(first, second)).hasMessage(first + ": the capture is cut short after packet 19");
        assertThat(read).hasSize(55);
    }
}
