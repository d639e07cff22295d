package org.rdmascope.gui.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.engine.Options;
import org.rdmascope.store.Scratch;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

class FilesTest {
    private static final String ISER = "siw-iser-lio-parallel";

    private final Desk desk = new Desk();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        desk.close();
    }

    @Test
    void aBadFileNamesItsCauseAndLeavesTheOpenCapture() throws IOException {
        OpenCapture open = desk.open(ISER);
        desk.workspace.open(Origin.of(List.of(Files.writeString(folder.resolve("notes.txt"), "these are no packets"))));
        assertEquals(
                new Problem("Cannot open notes.txt", "not a capture: the content is not pcap, pcapng or ERF"),
                desk.problem());
        desk.workspace.open(Origin.of(List.of(folder.resolve("absent.pcap"))));
        assertEquals("no such file", desk.problem().message());
        assertSame(open, desk.workspace.current.get());
        assertThat(desk.preferences.recentFiles).singleElement().asString().endsWith(ISER + ".pcap");
    }

    @Test
    void aCutFileKeepsWhatCameBeforeTheCut() throws IOException {
        byte[] whole = Trace.sample(ISER).keeping(number -> number <= 100).pcap();
        OpenCapture open = desk.open(Files.write(folder.resolve("cut.pcap"), Arrays.copyOf(whole, whole.length - 5)));
        assertThat(desk.problem().message()).endsWith("What came before is kept: 99 packets.");
        assertThat(Desk.frames(open)).hasSize(99);
        assertNotNull(open.capture.report());
    }

    @Test
    void aCompressedFileAndTwoHalvesShowThePacketsOfTheWhole() throws IOException {
        List<PacketRow> expected = Desk.all(desk.open(ISER).packets.window);
        Path packed = folder.resolve("packed");
        try (OutputStream out = new java.util.zip.GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(Samples.named(ISER), out);
        }
        assertEquals(expected, Desk.all(desk.open(packed).packets.window));
        OpenCapture joined = desk.start(Origin.of(List.of(
                Desk.write(folder.resolve("late.pcap"), Trace.sample(ISER).keeping(number -> number > 10)),
                Desk.write(folder.resolve("early.pcap"), Trace.sample(ISER).keeping(number -> number <= 10)))));
        desk.until(joined.reading::hasEnded);
        assertThat(Desk.all(joined.packets.window))
                .hasSameSizeAs(expected)
                .startsWith(expected.subList(0, 20).toArray(PacketRow[]::new));
    }

    @Test
    void noTemporaryFileIsLeftAndAnUnusableFolderIsNamed() {
        try (Desk other = new Desk(new Scratch(folder))) {
            other.open(ISER);
        }
        assertThat(folder).isEmptyDirectory();
        try (Desk other = new Desk(new Scratch(folder.resolve("absent")))) {
            other.workspace.open(Origin.of(List.of(Samples.named(ISER))));
            assertThat(other.problem().message()).contains("absent", "TMPDIR");
        }
    }

    @Test
    void stoppingAFileKeepsItsStartAndSaysSo() throws IOException {
        try (Reading reading =
                new Reading(Origin.of(List.of(Samples.named(ISER))), Options.DEFAULT, Scratch.standard())) {
            reading.stop();
            reading.start(problem -> {});
            reading.awaitEnd();
            assertTrue(reading.isPartial());
            assertEquals(0, reading.capture.store().count());
            assertNotNull(reading.capture.report());
        }
    }

    private Trace saved(OpenCapture open, String name, Exports.Scope scope, boolean keepSetup) {
        open.exports.savePackets(folder.resolve(name), scope, keepSetup, () -> {});
        desk.settle();
        return Trace.of(folder.resolve(name));
    }

    @Test
    void allDisplayedOrMarkedPacketsAreSaved() {
        OpenCapture open = desk.open(ISER);
        open.filter.apply("frame.number in {94, 141}");
        open.packets.marks.toggle(200);
        Trace source = Trace.sample(ISER);
        assertArrayEquals(
                source.pcap(),
                saved(open, "all.pcapng", Exports.Scope.ALL, false).pcap());
        assertArrayEquals(
                source.keeping(number -> number == 200).pcap(),
                saved(open, "marked.pcap", Exports.Scope.MARKED, false).pcap());
        assertArrayEquals(
                source.keeping(number -> number == 94 || number == 141).pcap(),
                saved(open, "bare.pcap", Exports.Scope.DISPLAYED, false).pcap());
        assertEquals(
                "iser",
                saved(open, "with-setup.pcap", Exports.Scope.DISPLAYED, true)
                        .analyse()
                        .onlyConnection()
                        .result()
                        .protocolName());
    }

    @Test
    void noExportReplacesAnotherCaptureAndPayloadsStayPrivate() throws IOException {
        OpenCapture open = desk.open(Samples.named(ISER));
        Path other = Files.write(folder.resolve("other.pcap"), Files.readAllBytes(Samples.named(ISER)));
        open.exports.exportReport(other);
        assertThat(desk.problem().message()).contains("it is a capture");
        open.exports.exportPacketList(other);
        assertThat(desk.problem().message()).contains("it is a capture");
        assertThat(other).hasSameBinaryContentAs(Samples.named(ISER));

        Files.setPosixFilePermissions(other, PosixFilePermissions.fromString("rw-r--r--"));
        saved(open, "other.pcap", Exports.Scope.ALL, false);
        assertThat(Files.getPosixFilePermissions(other)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void theCaptureIsNeverOverwrittenAndAFullDiskIsNamed() throws IOException {
        Path file = Files.copy(Samples.named(ISER), folder.resolve("mine.pcap"));
        OpenCapture open = desk.open(file);
        open.exports.exportReport(Files.createSymbolicLink(folder.resolve("other name"), file));
        assertThat(desk.problem().message()).endsWith("it is the capture being read");
        assertThat(file).hasSameBinaryContentAs(Samples.named(ISER));
        Samples.need(Files.exists(Path.of("/dev/full")), "there is no /dev/full");
        open.exports.savePackets(
                Path.of("/dev/full"), Exports.Scope.ALL, false, () -> desk.problems.add(new Problem("went on", "")));
        assertThat(desk.problem().message()).startsWith("cannot write /dev/full");
    }

    @Test
    void tablesAndTheReportAreExportedAsShown() throws IOException {
        OpenCapture open = desk.open(ISER);
        open.io.search("check condition");
        open.exports.exportTable(folder.resolve("io.json"), open.io);
        desk.settle();
        assertThat(Files.readAllLines(folder.resolve("io.json")))
                .singleElement()
                .asString()
                .contains("\"command\":\"MAINTENANCE IN\"", "\"first_frame\":49");
        desk.preferences.addColumn("tcp.dstport");
        open.filter.apply("frame.number == 4");
        open.exports.exportPacketList(folder.resolve("packets.csv"));
        desk.settle();
        List<String> lines = Files.readAllLines(folder.resolve("packets.csv"));
        assertThat(lines).hasSize(2).startsWith("frame,time,source,destination,protocol,length,tcp_dstport,info");
        assertThat(lines.get(1)).startsWith("4,").contains(",192.0.2.1,192.0.2.2,", ",3260,");
        open.exports.exportReport(folder.resolve("report.html"));
        desk.settle();
        assertThat(folder.resolve("report.html"))
                .content()
                .startsWith("<!DOCTYPE html>")
                .contains(ISER);
    }
}
