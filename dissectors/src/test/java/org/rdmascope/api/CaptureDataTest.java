package org.rdmascope.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

class CaptureDataTest {
    /** What the recordings' dd copied: the output of {@code seq 100000 299999}. */
    private static final String PATTERN =
            IntStream.range(100_000, 300_000).mapToObj(number -> number + "\n").collect(Collectors.joining());

    @TempDir
    Path folder;

    private static CaptureData of(Path capture) {
        return new CaptureAnalysis().data(List.of(capture));
    }

    private CaptureData of(Trace trace) throws IOException {
        return of(Files.write(folder.resolve("trace.pcap"), trace.pcap()));
    }

    private static String text(Data data) throws IOException {
        return new String(data.open().readAllBytes(), ISO_8859_1);
    }

    private static List<String> messages(CaptureData capture) throws IOException {
        List<String> all = new ArrayList<>();
        capture.connection(1, data -> all.add(text(data)));
        return all;
    }

    private static byte[] pattern(int length) {
        return PATTERN.substring(0, length).getBytes(ISO_8859_1);
    }

    static Stream<Path> storage() {
        return Stream.of("rxe-nvme", "rxe-srp", "rxe-iser-lio-ipv6", "siw-iser-lio-parallel", "siw-nfs4")
                .map(Samples::named);
    }

    @ParameterizedTest
    @MethodSource("storage")
    void aWriteCommandHoldsWhatDdWrote(Path capture) throws IOException {
        List<IoRow> writes = new ArrayList<>();
        new CaptureAnalysis()
                .onIo(row -> {
                    if (row.command().toUpperCase(Locale.ROOT).contains("WRITE")) {
                        writes.add(row);
                    }
                })
                .run(capture);
        assertThat(writes).isNotEmpty();
        for (IoRow write : writes) {
            of(capture).command(write.number("first_frame").orElseThrow(), data -> {
                assertThat(data.length()).isEqualTo(write.number("length").orElseThrow());
                assertThat(PATTERN.indexOf(text(data)) % 512)
                        .as("the command in frame %d", data.firstFrame())
                        .isZero();
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rxe-iser-tgt", "siw-iser-tgt", "rxe-nfs3"})
    void soDoThoseOfOtherTargets(String name) throws IOException {
        aWriteCommandHoldsWhatDdWrote(Samples.external("lab/" + name + ".pcap"));
    }

    /** This recording's dd copied zeros, so a byte of any header would show. */
    @Test
    void smbReadsAndWritesHoldNoHeader() throws IOException {
        Path capture = Samples.shared("cases/applications/rxe-smb.pcap.zst");
        List<IoRow> transfers = new ArrayList<>();
        new CaptureAnalysis()
                .onIo(row -> {
                    if (row.number("length").orElse(0) == 65_536
                            && row.command().toUpperCase(Locale.ROOT).matches(".*(READ|WRITE).*")) {
                        transfers.add(row);
                    }
                })
                .run(capture);
        List<String> data = new ArrayList<>();
        for (IoRow row : transfers) {
            of(capture).command(row.number("first_frame").orElseThrow(), found -> data.add(text(found)));
        }
        assertThat(data).hasSize(8).containsOnly("\0".repeat(65_536));
    }

    /** Each round of rping begins with its number, goes on from A to z one letter later than the last, and ends with a zero. */
    @ParameterizedTest
    @ValueSource(strings = {"rxe-rping-ipv6", "siw-rping-ipv6"})
    void rpingReadsAndWritesBackItsLetters(String name) throws IOException {
        List<String> rounds = messages(of(Samples.external("lab/" + name + ".pcap"))).stream()
                .filter(message -> message.length() == 3000)
                .toList();
        assertThat(rounds).hasSize(8);
        for (int i = 0; i < rounds.size(); i++) {
            StringBuilder due = new StringBuilder("rdma-ping-" + i / 2 + ": ");
            for (int letter = i / 2; due.length() < 2999; letter++) {
                due.append((char) ('A' + letter % ('z' - 'A' + 1)));
            }
            assertThat(rounds.get(i)).isEqualTo(due + "\0");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rxe-loss-before-tap", "siw-loss-before-tap"})
    void resendsAddNothingAndLeaveNoHole(String sample) throws IOException {
        List<Long> lengths = new ArrayList<>();
        new CaptureAnalysis()
                .onOperation(row -> lengths.add(row.number("length").orElseThrow()))
                .run(Samples.named(sample));
        assertThat(messages(of(Samples.named(sample))))
                .map(message -> (long) message.length())
                .containsExactlyInAnyOrderElementsOf(lengths);
    }

    private static Dialogue threeMessages(Dialogue link) {
        link.send(ACTIVE, pattern(3001));
        link.write(PASSIVE, 0x1100, 0, pattern(4002));
        link.read(ACTIVE, 0x1200, 0, pattern(5003));
        return link;
    }

    private static final List<String> THREE = IntStream.of(3001, 4002, 5003)
            .mapToObj(length -> PATTERN.substring(0, length))
            .toList();

    @ParameterizedTest
    @EnumSource(
            value = Transport.class,
            names = {"ROCEV2", "IWARP"})
    void sprayingAndMirrorsChangeNothing(Transport transport) throws IOException {
        Dialogue link = Dialogue.over(transport).connect(4);
        long first = link.trace.last() + 1;
        threeMessages(link);
        assertThat(messages(of(link.trace.duplicating(any -> true)))).isEqualTo(THREE);
        for (long frame : List.of(first, first + 1, first + 5, link.trace.last() - 3)) {
            assertThat(messages(of(link.trace.swapping(frame))))
                    .as("frame %d late", frame)
                    .isEqualTo(THREE);
        }
    }

    @Test
    void markersAreLeftOut() throws IOException {
        IwarpDialogue iwarp = new IwarpDialogue(new Trace()).openTcp(7471);
        iwarp.segmentSize = 333;
        iwarp.startFrame(ACTIVE, IwarpDialogue.MARKERS, 1, Dialogue.NOTHING);
        iwarp.startFrame(PASSIVE, IwarpDialogue.MARKERS, 1, Dialogue.NOTHING);
        assertThat(messages(of(threeMessages(iwarp).trace))).isEqualTo(THREE);
    }

    @Test
    void aResendMakesGoodACorruptPacket() throws IOException {
        RoceDialogue roce = new RoceDialogue(new Trace());
        roce.connect(4).acknowledging = false;
        int psn = roce.psn.get(ACTIVE);
        roce.send(ACTIVE, pattern(100));
        roce.trace.frames().get(3).bytes[70] ^= 1;
        roce.trace.pause(70 * Trace.MILLISECOND);
        roce.psn.put(ACTIVE, psn);
        roce.acknowledging = true;
        roce.send(ACTIVE, pattern(100));
        assertThat(messages(of(roce.trace))).containsExactly(PATTERN.substring(0, 100));
    }

    @Test
    void aHoleIsNamedAndTheRestKeepsItsPlace() throws IOException {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(4);
        link.write(ACTIVE, 0x1100, 0, pattern(100_000));
        List<Data.Range> missing = new ArrayList<>();
        of(link.trace.without(5)).message(4, data -> {
            missing.addAll(data.missing());
            assertThat(data.open(data.present().get(1)))
                    .hasBinaryContent(Arrays.copyOfRange(pattern(100_000), 2048, 100_000));
            assertThatThrownBy(data::open).hasMessageContaining("bytes 1024 to 2047");
        });
        assertThat(missing).containsExactly(new Data.Range(1024, 2048));
    }

    @ParameterizedTest
    @EnumSource(
            value = Transport.class,
            names = {"ROCEV2", "IWARP"})
    void withAnyFrameMissingNoWrongByteIsGivenAndTheLackIsTold(Transport transport) throws IOException {
        Dialogue link = Dialogue.over(transport).connect(4);
        long first = link.trace.last() + 1;
        threeMessages(link).send(PASSIVE, pattern(8));
        link.send(ACTIVE, pattern(8));
        for (long frame = first; frame < link.trace.last() - 3; frame++) {
            List<String> whole = new ArrayList<>();
            List<Long> lacks = new ArrayList<>();
            of(link.trace.without(frame)).connection(1, new CaptureData.Receiver() {
                @Override
                public void accept(Data data) throws IOException {
                    if (data.isWhole()) {
                        whole.add(text(data));
                    } else {
                        lacks.add(data.firstFrame());
                    }
                }

                @Override
                public void gap(String sender, long before) {
                    lacks.add(before);
                }
            });
            assertThat(whole)
                    .as("without frame %d", frame)
                    .allMatch(message -> THREE.contains(message) || message.length() == 8);
            assertThat(whole.size() == 5 || !lacks.isEmpty())
                    .as("without frame %d", frame)
                    .isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1024})
    void anIserWriteJoinsItsImmediateDataAndItsReads(int base) throws IOException {
        Dialogue link = Dialogue.over(Transport.ROCEV2)
                .connect(IserMessages.PORT, 4, IserMessages.privateData(true), IserMessages.privateData(true));
        byte[] command = IserMessages.write(1, 0x1100, 0x8000, 3072, 1024);
        System.arraycopy(pattern(1024), 0, command, command.length - 1024, 1024);
        link.send(ACTIVE, command);
        link.read(PASSIVE, 0x1100, 0x8000 + base, Arrays.copyOfRange(pattern(3072), 1024, 3072));
        link.send(PASSIVE, IserMessages.response(1, 0));
        List<String> data = new ArrayList<>();
        of(link.trace).command(4, found -> data.add(text(found)));
        assertThat(data).containsExactly(PATTERN.substring(0, 3072));
    }

    @Test
    void whatTheReceiverThrowsEndsTheReading() {
        assertThatThrownBy(() -> of(Samples.named("rxe-nvme")).connection(1, data -> {
                    throw new IOException("enough");
                }))
                .hasMessage("enough");
    }
}
