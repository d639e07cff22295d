package org.rdmascope.output.share;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.protocol.Protocols;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.source.Frame;
import org.rdmascope.store.PacketStore;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Marks are planted wherever a sender is free to choose the bytes, and none may reach the copy. */
class NothingSurvivesTest {
    private static final int SEEDS = Integer.getInteger("rdmascope.seeds", 6);

    static Stream<Arguments> conversations() {
        return Stream.concat(
                        Stream.of(MarkedTraffic.APPLICATION),
                        Protocols.ALL.stream().map(Protocol::name))
                .flatMap(name -> Stream.of(Arguments.of(name, Transport.ROCEV2), Arguments.of(name, Transport.IWARP)));
    }

    @ParameterizedTest
    @MethodSource("conversations")
    void inAWholeCapture(String protocol, Transport transport) throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Copy copy = Copy.of(new MarkedTraffic(new Marks(seed), transport, true).of(protocol));

            assertThat(copy.survivors()).as("seed " + seed).isEmpty();
            if (!protocol.equals(MarkedTraffic.APPLICATION)) {
                assertThat(copy.summary().differences()).as("seed " + seed).isEmpty();
                assertThat(copy.shared().analyse().commands.isEmpty())
                        .as("whether the copy lacks commands")
                        .isEqualTo(!Protocols.titles().containsKey(protocol));
            }
        }
    }

    /** Here a decoder has to find its place again, in the midst of data that offers it false ones. */
    @ParameterizedTest
    @MethodSource("conversations")
    void inACaptureThatLacksSomething(String protocol, Transport transport) throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Marks marks = new Marks(seed);
            Trace whole = new MarkedTraffic(marks, transport, false).of(protocol);
            int start = marks.below((int) whole.last());
            for (Trace damaged : List.of(
                    whole.keeping(number -> marks.below(6) != 0),
                    whole.keeping(number -> number > start),
                    whole.snapped(64 + marks.below(256)))) {
                assertThat(Copy.of(damaged).survivors()).as("seed " + seed).isEmpty();
            }
        }
    }

    static List<Path> samples() throws IOException {
        try (Stream<Path> files = Files.list(Samples.ROOT.resolve("sample-captures"))) {
            return files.filter(file -> file.toString().matches(".*\\.pcap(\\.zst)?"))
                    .sorted()
                    .toList();
        }
    }

    /** The samples add the lower layers, management and DC. Every byte that no header holds becomes a mark. */
    @ParameterizedTest
    @MethodSource("samples")
    void betweenTheHeadersOfASample(Path sample) throws IOException {
        Trace trace = Trace.of(sample).keeping(number -> number <= 400);
        Marks marks = new Marks(sample.getFileName().toString().hashCode());
        List<BitSet> inHeaders = bytesInHeaders(trace);
        int planted = 0;
        for (Frame frame : trace.frames()) {
            BitSet taken = inHeaders.get((int) frame.number - 1);
            for (int at = taken.nextClearBit(0); at < frame.captured; at = taken.nextClearBit(at + 1)) {
                frame.bytes[at] = marks.bytes(1)[0];
                planted++;
            }
        }

        assertThat(planted).isPositive();
        // Real headers may hold three such bytes by chance.
        assertThat(Copy.of(trace).survivors())
                .isSubsetOf(Copy.of(Trace.of(sample).keeping(number -> number <= 400))
                        .survivors());
    }

    private static List<BitSet> bytesInHeaders(Trace trace) throws IOException {
        List<BitSet> taken = trace.frames().stream().map(frame -> new BitSet()).toList();
        try (PacketStore store = Copy.stored(trace)) {
            for (long number = 1; number <= store.count(); number++) {
                DissectedFrame packet = store.reader().read(number);
                Dissection dissection = packet.dissection();
                for (int item = 0; item < dissection.size(); item++) {
                    if (dissection.isHeader(item)) {
                        for (Span span : Drafts.spans(packet, item, 0, dissection.length(item))) {
                            taken.get((int) span.frame() - 1).set(span.offset(), span.offset() + span.length());
                        }
                    }
                }
            }
        }
        return taken;
    }
}
