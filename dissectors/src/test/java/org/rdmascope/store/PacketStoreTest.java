package org.rdmascope.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DetailTree;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.source.file.Captures;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

class PacketStoreTest {
    @TempDir
    Path folder;

    private static String described(DissectedFrame packet) {
        DetailTree tree = DetailTree.of(packet);
        return tree.roots()
                + tree.sources().stream()
                        .map(source -> source.spans() + Arrays.toString(source.bytes()))
                        .toList()
                        .toString();
    }

    @ParameterizedTest
    @CsvSource({"rxe-all-operations,true", "siw-mpa-crc,false", "rxe-iser-chap-failure,false", "siw-cm-reject,true"})
    void aFrameOpenedAtRandomIsAsItWasInTheFirstPass(String sample, boolean fromFile) throws IOException {
        Path file = Samples.named(sample);
        List<String> firstPass = new ArrayList<>();
        DissectedFrame current = new DissectedFrame();
        try (PacketStore store = PacketStore.create(Options.DEFAULT, fromFile ? file : null, folder);
                FrameSource source = Captures.open(file)) {
            new Engine(Options.DEFAULT, new Bus(), (frame, dissection) -> {
                        firstPass.add(described(current.advance(frame, dissection)));
                        store.packet(frame, dissection);
                    })
                    .run(source);
            StoreReader reader = store.reader();
            assertThat(store.count()).isEqualTo(Frames.of(file).size());
            for (int number = firstPass.size(); number > 0; number--) {
                assertThat(described(reader.read(number))).isEqualTo(firstPass.get(number - 1));
            }
        }
        assertThat(folder).isEmptyDirectory();
    }

    private static Frame frame(long number) {
        Frame frame = Frames.fromHex(147, "%016x".formatted(number));
        frame.number = number;
        frame.time = number * number;
        return frame;
    }

    private static Dissection note(Field field, long value) {
        Dissection dissection = new Dissection(true);
        dissection.addNumber(field, value);
        return dissection;
    }

    @Test
    void isReadWhileItIsFilledAndAmendedLongAfter() throws Exception {
        int total = 60_000;
        try (PacketStore store = PacketStore.create(Options.DEFAULT, null, folder)) {
            CompletableFuture<Void> filling = CompletableFuture.runAsync(() -> {
                for (long number = 1; number <= total; number++) {
                    store.packet(frame(number), note(Fields.RDMA_KEY, number));
                }
            });
            StoreReader reader = store.reader();
            FieldReader key = FieldReader.of(Fields.RDMA_KEY);
            for (long number = 1; number <= total; number++) {
                while (store.count() < number && !filling.isDone()) {
                    Thread.onSpinWait();
                }
                DissectedFrame packet = reader.read(number);
                assertThat(key.read(packet).number(0)).isEqualTo(number);
                assertThat(Long.parseLong(Frames.hex(packet.frame()), 16)).isEqualTo(number);
                assertThat(packet.sincePrevious()).isEqualTo(number == 1 ? 0 : 2 * number - 1);
            }
            filling.get();
            for (long number : new long[] {2, total}) {
                assertThat(Frames.field(reader.read(number), "rdma.response_in"))
                        .isEmpty();
                store.amend(number, note(Fields.RDMA_RESPONSE_IN, 7));
                store.amend(number, note(Fields.RDMA_RESPONSE_IN, 8));
                assertThat(Frames.field(reader.read(number), "rdma.response_in"))
                        .isEqualTo("7,8");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"true,2", "false,0"})
    void aSubsetKeepsOnlyTheSetUpOfItsOwnConnections(boolean keepSetup, int kept) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (PacketStore store = PacketStore.create(Options.DEFAULT, null, folder);
                CaptureWriter writer = CaptureWriter.to(out, CaptureFormat.PCAPNG)) {
            for (long number = 1; number <= 8; number++) {
                store.packet(frame(number), note(Fields.RDMA_CONNECTION, number % 2));
                if (number <= 4) {
                    store.amend(number, note(Fields.RDMA_SETUP, 1));
                }
            }
            assertThat(Subset.save(store, packet -> packet.frame().number == 7, keepSetup, writer))
                    .isEqualTo(new Subset.Saved(1, kept));
        }
        assertThat(Frames.of(out.toByteArray()).stream().map(frame -> frame.time))
                .isEqualTo(keepSetup ? List.of(1L, 9L, 49L) : List.of(49L));
    }

    @Test
    void saysWhatToDoWhenThereIsNoRoom() throws IOException {
        assertThatThrownBy(() -> PacketStore.create(Options.DEFAULT, null, folder.resolve("absent")))
                .hasMessageContaining("set TMPDIR");
        Samples.need(Files.exists(Path.of("/dev/full")), "this system has no /dev/full");
        try (ScratchFile full = new ScratchFile(Path.of("/dev/full"))) {
            assertThatThrownBy(() -> full.append(new byte[2 << 20], 0, 2 << 20))
                    .hasMessageContaining("free some space");
        }
    }
}
