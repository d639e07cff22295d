package org.rdmascope.gui.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.browse.Handshake;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.engine.Options;
import org.rdmascope.source.live.CommandWords;
import org.rdmascope.source.live.Device;
import org.rdmascope.source.live.Source;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

class LiveTest {
    private static final String SAMPLE = "rxe-depth-exceeded";

    private final Desk desk = new Desk();
    private final byte[] whole = Trace.sample(SAMPLE).pcap();
    private final byte[] start =
            Trace.sample(SAMPLE).keeping(number -> number <= 30).pcap();
    private final byte[] rest = Arrays.copyOfRange(whole, start.length, whole.length);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        desk.close();
    }

    @Test
    void everyViewFollowsAGrowingFile() throws IOException {
        Path file = Files.write(folder.resolve("growing.pcap"), start);
        OpenCapture open = desk.start(Origin.growing(file));
        desk.until(() -> open.packets.window.shown.get().size() == 30);
        assertThat(open.packets.window.shown.get().rows())
                .last()
                .extracting(PacketRow::frame)
                .isEqualTo(30L);
        open.touch();
        open.filter.apply("infiniband.bth.opcode == 12");
        open.view.set(View.OPERATIONS);
        desk.until(() -> open.operations.window.shown.get().size() >= 8
                && open.connection(1)
                        .filter(known -> known.passive().offer() != null)
                        .isPresent());
        assertTrue(open.capture.isOpen(1));
        assertThat(Handshake.of(open.connection(1).orElseThrow())).contains(new Handshake.Term("ORD", "2", "2"));
        open.view.set(View.SEQUENCE);
        desk.until(() -> open.sequence.page.get().arrows().size() == open.packets.displayedCount());
        assertThat(open.sequence.page.get().lastFrame()).isBetween(1L, 30L);

        Files.write(file, rest, StandardOpenOption.APPEND);
        desk.until(() -> open.sequence.page.get().arrows().size() == 16
                && open.packets.window.shown.get().size() == 16);
        assertFalse(open.reading.hasEnded());
        assertFalse(open.exports.hasUnsavedPackets());
        open.reading.stop();
        open.view.set(View.FINDINGS);
        desk.until(() -> open.reading.hasEnded() && open.findings.shown.get() != null);
        assertEquals(
                "read-depth-exceeded",
                open.findings.shown.get().finding().value().rule().id());
    }

    @Test
    void aSilentPipeCanBeStoppedAndItsPacketsSaved() throws IOException, InterruptedException {
        Samples.needProgram("mkfifo");
        Path pipe = folder.resolve("pipe");
        assertEquals(0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
        OpenCapture open = desk.start(Origin.of(List.of(pipe)));
        try (OutputStream writer = Files.newOutputStream(pipe)) {
            writer.write(start);
            desk.until(() -> open.packets.displayedCount() == 30);
            assertTrue(open.exports.hasUnsavedPackets());
            assertThat(open.reading.liveStatus().describe()).startsWith("30 packets captured, drops unknown, lag");
            List<String> after = new ArrayList<>();
            open.exports.stopAndSave(folder.resolve("kept.pcapng"), () -> after.add("went on"));
            desk.until(() -> !after.isEmpty());
        }
        assertFalse(open.exports.hasUnsavedPackets());
        assertArrayEquals(start, Trace.of(folder.resolve("kept.pcapng")).pcap());
    }

    @Test
    void standardInputShowsWhatTheFileShows() {
        List<PacketRow> expected = Desk.all(desk.open(SAMPLE).packets.window);
        OpenCapture open = desk.start(Origin.standardInput(new ByteArrayInputStream(whole)));
        desk.until(open.reading::hasEnded);
        assertEquals(expected, Desk.all(open.packets.window));
        assertFalse(open.reading.origin.isRepeatable());
    }

    @Test
    void aCommandIsRestartedWithItsFilterAndNoShellSeesIt() throws IOException {
        Samples.needProgram("cat");
        Path file = Files.write(folder.resolve("a $name; with words"), start);
        OpenCapture first = desk.start(Origin.live(Source.command(CommandWords.split("cat '" + file + "'"))));
        desk.until(first.reading::hasEnded);
        first.filter.apply("frame.number > 20");
        Files.write(file, whole);
        desk.workspace.reopen(Options.DEFAULT);
        desk.until(() -> desk.workspace.current.get().packets.displayedCount() == 37);
    }

    @Test
    void aCommandThatFailsSaysWhyAndLeavesTheStartPage() {
        Samples.needProgram("cat");
        desk.workspace.open(Origin.live(
                Source.command(List.of("cat", folder.resolve("absent").toString()))));
        assertThat(desk.problem().message()).contains("absent");
        assertNull(desk.workspace.current.get());
    }

    @Test
    void activityIsTheRateOfADevicesOwnCounter() {
        Device counted = new Device("busy0", Device.Access.NETDEV, null, null);
        Device uncounted = new Device("any", Device.Access.NETDEV, null, null);
        long[] packets = {0};
        DeviceActivity activity = new DeviceActivity(
                () -> List.of(counted, uncounted),
                device -> device.equals(counted) ? OptionalLong.of(packets[0]) : OptionalLong.empty(),
                desk.background);
        for (long count : new long[] {5_000_000, 5_000_000, 6_000_000}) {
            packets[0] = count;
            activity.sample();
            desk.settle();
        }
        assertThat(activity.entries.get(0).rates()).extracting(Long::signum).containsExactly(0, 1);
        assertThat(activity.entries.get(1).rates()).isEmpty();
    }
}
