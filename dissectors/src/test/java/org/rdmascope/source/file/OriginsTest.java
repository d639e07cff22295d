package org.rdmascope.source.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.Origin;
import org.rdmascope.testing.Trace;

class OriginsTest {
    @TempDir
    Path folder;

    private static Origin port(String file, int id) {
        return new Origin(
                file, id, "ens" + id, "Spine é " + id, 400_000_000_000L, List.of("tap"), List.of("rack 7", "night"));
    }

    @Test
    void interfacesCommentsAndCustomBlocksSurviveSaving() throws IOException {
        List<Frame> frames = Trace.sample("rxe-cm-reject").frames().subList(0, 2);
        Path file = folder.resolve("two.pcapng");
        try (CaptureWriter writer = CaptureWriter.create(file, CaptureFormat.PCAPNG, List.of())) {
            for (int id = 0; id < 2; id++) {
                Frame frame = frames.get(id);
                frame.interfaceId = id;
                frame.origin = port("before", id);
                frame.comments = id == 0 ? List.of("first", "second\nline") : List.of();
                writer.write(frame);
            }
            writer.write(new CustomBlock("", 32473, new byte[] {1, 2, 3, 4, 5}));
        }
        List<CustomBlock> blocks = new ArrayList<>();
        try (FrameSource source = Captures.open(file)) {
            source.onCustomBlock(blocks::add);
            Frame frame = new Frame();
            for (int id = 0; id < 2; id++) {
                assertThat(source.next(frame)).isTrue();
                assertThat(frame.origin).isEqualTo(port(file.toString(), id));
                assertThat(frame.numberInFile).isEqualTo(id + 1);
                assertThat(frame.copy().comments).isEqualTo(frames.get(id).comments);
            }
            assertThat(source.next(frame)).isFalse();
        }
        assertThat(blocks).singleElement().satisfies(block -> {
            assertThat(block.enterprise()).isEqualTo(32473);
            assertThat(block.file()).isEqualTo(file.toString());
            assertThat(block.data()).containsExactly(1, 2, 3, 4, 5, 0, 0, 0);
        });
    }

    @Test
    void theFramesOfAPcapFileShareOneOrigin() throws IOException {
        Path file = Files.write(
                folder.resolve("one.pcap"), Trace.sample("rxe-cm-reject").pcap());
        try (FrameSource source = Captures.open(file)) {
            Frame first = new Frame();
            Frame second = new Frame();
            assertThat(source.next(first) && source.next(second)).isTrue();
            assertThat(second.origin).isSameAs(first.origin).isEqualTo(Origin.of(file.toString()));
        }
    }
}
