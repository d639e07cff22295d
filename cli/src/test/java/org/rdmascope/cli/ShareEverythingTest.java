package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.Captures;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.wire.Field;

/** {@code share} on every capture that we have: the diagnosis stays, and nothing that identifies or was carried does. */
class ShareEverythingTest {
    /** The fields that hold an identity, in any protocol. */
    private static final Pattern IDENTITY =
            Pattern.compile(".*(guid|nqn|hostid|\\.sn|srcnid|dstnid|isid|login\\.initiator|login\\.target)");

    /** The longest run of bytes without a zero that the copy may share with the original: headers have fewer. */
    private static final int LONGEST_SHARED_RUN = 48;

    /** The readable text that a copy may share with the original. */
    private static final Pattern SETTINGS = Pattern.compile(
            "MPA ID Re[qp] Frame|nqn\\.2014-08\\.org\\.nvmexpress(\\.discovery|:uuid:)|[A-Za-z2_]+=[A-Za-z0-9,~.]*|Linux +[-.\\w]*");

    private static final List<String> CHECKSUMS = List.of("rdma.icrc", "rdma.vcrc", "rdma.mpa_crc");

    @TempDir
    Path folder;

    static List<Path> samples() {
        return Samples.all();
    }

    static List<Path> recorded() throws IOException {
        try (Stream<Path> files = Files.list(Samples.external("lab"))) {
            return files.filter(file -> file.toString().matches(".*\\.pcap(ng)?"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aSample(Path capture) throws IOException {
        check(capture);
    }

    @ParameterizedTest
    @MethodSource("recorded")
    void aRecordingOfTheLab(Path capture) throws IOException {
        check(capture);
    }

    private Path share(Path capture) throws IOException {
        Path copy = folder.resolve("copy.pcapng");
        Path key = Files.writeString(folder.resolve("key"), "the same in every run");
        Run run = Run.of("share", capture, "-w", copy, "--key-file", key);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("Checked: ");
        return copy;
    }

    private void check(Path capture) throws IOException {
        Path copy = share(capture);
        List<Frame> copies = Frames.of(copy);
        List<Frame> originals = originalsOf(copies, Frames.of(capture));
        Path kept = Files.write(folder.resolve("kept.pcapng"), Frames.saved(originals, CaptureFormat.PCAPNG));

        assertThat(rows("findings", copy, "id", "severity", "connection", "count", "caused_by"))
                .isEqualTo(rows("findings", capture, "id", "severity", "connection", "count", "caused_by"));
        String[] operation = {
            "connection", "op", "length", "key", "address", "sink_key", "invalidates", "status", "latency_ns"
        };
        assertThat(rows("operations", copy, operation)).isEqualTo(rows("operations", capture, operation));
        String[] command = {"connection", "protocol", "command", "length", "keys", "status", "latency_ns"};
        assertThat(rows("io", copy, command)).isEqualTo(rows("io", capture, command));
        assertThat(fields(copy, CHECKSUMS)).isEqualTo(fields(kept, CHECKSUMS));

        String whole = copies.stream()
                .map(frame -> new String(frame.bytes, ISO_8859_1))
                .collect(Collectors.joining());
        assertThat(identitiesIn(capture)).isNotEmpty().noneMatch(whole::contains);
        for (int i = 0; i < copies.size(); i++) {
            assertNothingCarried(originals.get(i), copies.get(i));
        }
    }

    /** Finds them as a reader would: by the comments that say where frames were left out. */
    private static List<Frame> originalsOf(List<Frame> copies, List<Frame> all) {
        List<Frame> originals = new ArrayList<>();
        int number = 0;
        for (Frame copy : copies) {
            number = copy.comments.isEmpty()
                    ? number + 1
                    : Integer.parseInt(copy.comments.get(0).replaceAll("\\D", ""));
            assertThat(copy.time).isEqualTo(all.get(number - 1).time);
            originals.add(all.get(number - 1));
        }
        return originals;
    }

    private static List<String> rows(String table, Path capture, String... keys) throws IOException {
        List<String> rows = new ArrayList<>();
        ObjectMapper json = new ObjectMapper();
        for (String line : Run.of(table, capture, "--format", "json").lines()) {
            rows.add(((ObjectNode) json.readTree(line)).retain(keys).toString());
        }
        return rows;
    }

    private static List<String> fields(Path capture, List<String> names) {
        return Run.of(Stream.concat(
                                Stream.of("-r", capture, "-Tfields"),
                                names.stream().map(name -> "-e" + name))
                        .toArray())
                .lines();
    }

    /** The bytes of every address and name, as Latin-1 text. */
    private static Set<String> identitiesIn(Path capture) throws IOException {
        List<FieldReader> readers = FieldNames.sorted().stream()
                .filter(field ->
                        Set.of(Field.Kind.MAC, Field.Kind.IPV4, Field.Kind.IPV6).contains(field.kind())
                                || IDENTITY.matcher(field.name()).matches())
                .map(FieldReader::of)
                .toList();
        Set<String> found = new HashSet<>();
        try (PacketStore store = PacketStore.create(Options.DEFAULT, capture)) {
            try (FrameSource source = Captures.open(capture)) {
                new Engine(Options.DEFAULT, new Bus(), store).run(source);
            }
            StoreReader frames = store.reader();
            for (long number = 1; number <= store.count(); number++) {
                DissectedFrame packet = frames.read(number);
                readers.forEach(reader -> collect(reader.field(), reader.read(packet), found));
            }
        }
        Pattern.compile("(?:(?:Name|Alias|CHAP_[CNR])=)([ -~]{4,})")
                .matcher(Files.readString(capture, ISO_8859_1))
                .results()
                .forEach(pair -> found.add(pair.group(1)));
        found.removeIf(ShareEverythingTest::namesNobody);
        return found;
    }

    private static void collect(Field field, Values values, Set<String> found) {
        for (int i = 0; i < values.count(); i++) {
            String text = field.kind().isBytes()
                    ? new String(values.array(i), values.offset(i), values.length(i), ISO_8859_1)
                    : new String(
                                    ByteBuffer.allocate(8)
                                            .putLong(values.number(i))
                                            .array(),
                                    ISO_8859_1)
                            .substring(8 - (field.bits() + 7) / 8);
            found.add(field.kind() == Field.Kind.TEXT ? text.replace("\0", "").strip() : text);
        }
    }

    /** Nothing, broadcast, a standard group, or a name that the standard gives. */
    private static boolean namesNobody(String value) {
        return value.matches("(?s)\\x00*|\\xff*|\\x01\\x80\\xc2.*|\\xff\\x02.*")
                || value.endsWith("nvmexpress.discovery");
    }

    private static void assertNothingCarried(Frame original, Frame copy) {
        assertThat(copy.captured).isEqualTo(original.captured);
        StringBuilder shared = new StringBuilder();
        for (int at = 0; at < copy.captured; at++) {
            shared.append(copy.bytes[at] == original.bytes[at] ? (char) (copy.bytes[at] & 0xff) : 0);
        }
        for (String run : SETTINGS.matcher(shared).replaceAll("\0").split("\0", -1)) {
            if (run.length() > LONGEST_SHARED_RUN || (run.length() >= 10 && run.matches("(?s).*[ -~]{10}.*"))) {
                throw new AssertionError("frame " + original.number + " still holds "
                        + HexFormat.of().formatHex(run.getBytes(ISO_8859_1)));
            }
        }
    }

    @Test
    void tsharkReadsEverySampleAndAgreesOnItsChecksums() throws IOException {
        checkWithTshark(samples());
    }

    @Test
    void tsharkReadsEveryRecordingAndAgreesOnItsChecksums() throws IOException {
        checkWithTshark(recorded());
    }

    /** All in one file, since tshark is slow to start. */
    private void checkWithTshark(List<Path> captures) throws IOException {
        Samples.needProgram("tshark");
        List<Frame> copies = new ArrayList<>();
        List<Frame> originals = new ArrayList<>();
        for (Path capture : captures) {
            List<Frame> more = Frames.of(share(capture));
            copies.addAll(more);
            originals.addAll(originalsOf(more, Frames.of(capture)));
        }
        List<String> before = tshark(originals);
        assertThat(before).hasSizeGreaterThanOrEqualTo(originals.size());
        assertThat(tshark(copies)).isEqualTo(before);
    }

    private List<String> tshark(List<Frame> frames) throws IOException {
        Path file = Files.write(folder.resolve("all.pcapng"), Frames.saved(frames, CaptureFormat.PCAPNG));
        String flags =
                "-oip.check_checksum:TRUE -oudp.check_checksum:TRUE -otcp.check_checksum:TRUE -Tfields -eframe.len"
                        + " -eip.checksum.status -eudp.checksum.status -etcp.checksum.status -eicmp.checksum.status -etcp.seq_raw"
                        + " -etcp.options -einfiniband.bth.opcode -einfiniband.bth.psn -einfiniband.reth.va -einfiniband.cm.req.localqpn";
        return Namespaces.run(Stream.concat(Stream.of("tshark", "-r", file.toString()), Stream.of(flags.split(" ", -1)))
                        .toArray(String[]::new))
                .lines()
                .toList();
    }
}
