package org.rdmascope.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.Verdict;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.source.file.Captures;
import org.rdmascope.testing.Samples;

class CommandExcerptTest {
    @TempDir
    Path folder;

    private record Told(List<CommandResult> commands, List<Verdict> verdict) {}

    private static Told analyse(Path capture, @Nullable PacketListener packets) throws IOException {
        Told told = new Told(new ArrayList<>(), new ArrayList<>());
        try (FrameSource source = Captures.open(capture)) {
            new Engine(
                            Options.DEFAULT,
                            new Bus()
                                    .on(CommandResult.class, told.commands::add)
                                    .on(Verdict.class, told.verdict::add),
                            packets)
                    .run(source);
        }
        return told;
    }

    @ParameterizedTest
    @ValueSource(strings = {"rxe-nvme", "rxe-srp", "rxe-iser-lio-ipv6", "siw-iser-lio-parallel", "siw-nfs4"})
    void oneCommandAloneTellsTheSameStory(String sample) throws IOException {
        try (PacketStore store = PacketStore.create(Options.DEFAULT, null, folder)) {
            List<CommandResult> transfers = analyse(Samples.named(sample), store).commands.stream()
                    .filter(command -> command.purpose().movesData())
                    .toList();
            assertThat(transfers).isNotEmpty();
            for (CommandResult whole : transfers) {
                Path file = folder.resolve("command.pcapng");
                try (CaptureWriter out = CaptureWriter.to(Files.newOutputStream(file), CaptureFormat.PCAPNG)) {
                    Subset.save(store, packet -> whole.frames().contains(packet.frame().number), true, out);
                }
                Told excerpt = analyse(file, null);
                assertThat(excerpt.verdict).singleElement().satisfies(verdict -> {
                    assertThat(verdict.kind()).isEqualTo(Verdict.Kind.CLEAN);
                    assertThat(verdict.headline()).contains("excerpt");
                });
                assertThat(excerpt.commands)
                        .filteredOn(
                                command -> command.sent().time() == whole.sent().time() && command.tag() == whole.tag())
                        .singleElement()
                        .satisfies(command -> {
                            assertThat(command.latency()).isEqualTo(whole.latency());
                            assertThat(command.rdmaBytes())
                                    .as("%s", whole.frames())
                                    .isEqualTo(whole.rdmaBytes());
                            assertThat(command.split()).isEqualTo(whole.split());
                        });
            }
        }
    }

    /** Alone, the SRP command that queued behind another would seem to have waited for its target. */
    @Test
    void withoutItsCommentItsTimeIsNobodys() throws IOException {
        Path file = folder.resolve("command.pcapng");
        try (PacketStore store = PacketStore.create(Options.DEFAULT, null, folder);
                CaptureWriter out = CaptureWriter.to(Files.newOutputStream(file), CaptureFormat.PCAPNG)) {
            CommandResult queued = analyse(Samples.named("rxe-srp"), store).commands.stream()
                    .filter(command -> command.id() == 31)
                    .findFirst()
                    .orElseThrow();
            Subset.save(store, packet -> queued.frames().contains(packet.frame().number), true, out);
        }
        Files.writeString(
                file,
                Files.readString(file, StandardCharsets.ISO_8859_1).replace(" network queue", " nowhere queue"),
                StandardCharsets.ISO_8859_1);
        assertThat(analyse(file, null).commands)
                .filteredOn(command -> command.purpose().movesData())
                .singleElement()
                .extracting(CommandResult::split)
                .isNull();
    }
}
