package org.rdmascope.packet.fields;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Reassembly;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.Captures;
import org.rdmascope.store.PacketStore;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Headers;

class FieldsTest {
    private final Frame request = Frames.of(Samples.named("rxe-cm-reject")).get(0);

    FieldsTest() throws IOException {}

    @Test
    void writesNumbersAsTheJdkDoes() {
        for (long power = 1; power > 0 && power <= 1_000_000_000_000_000_000L; power *= 10) {
            for (long value : new long[] {power - 1, power, 2 * power - 1, 9 * power, -power, Long.MAX_VALUE}) {
                assertThat(new TextBuffer().decimal(value)).hasToString(Long.toUnsignedString(value));
                assertThat(new TextBuffer().hex(value, 1)).hasToString(Long.toHexString(value));
            }
        }
        assertThat(new TextBuffer().seconds(-1_500)).hasToString("-0.000001500");
    }

    @Test
    void textCannotSteerATerminal() {
        byte[] text = "a\033[2J\n\u009b\u202eµ→".getBytes(UTF_8);
        assertThat(new TextBuffer().printable(text, 0, text.length))
                .hasToString("a\\x1b[2J\\x0a\\xc2\\x9b\\xe2\\x80\\xaeµ→");
        assertThat(new TextBuffer().printable(text, text.length - 3, 2)).hasToString("\\xe2\\x86");
    }

    @ParameterizedTest
    @CsvSource({
        "00000000000000000000000000000000, ::",
        "00000000000000000000000000000001, ::1",
        "00000000000000000000ffff0a000001, ::ffff:10.0.0.1",
        "fe800000000000000000000000000000, fe80::",
        "20010db8000000010001000100010001, 2001:db8:0:1:1:1:1:1",
        "20010000000000010000000000000001, 2001:0:0:1::1"
    })
    void writesIpv6InItsShortestForm(String hex, String expected) {
        TextBuffer out = new TextBuffer();
        ValueFormat.plain(
                FieldNames.get("ipv6.src"), new Values().add(HexFormat.of().parseHex(hex), 0, 16), 0, out);
        assertThat(out).hasToString(expected);
    }

    @Test
    void everySummaryNamesOnlyFieldsOfItsHeader() {
        for (Header<?> header : Headers.ALL) {
            assertThat(new SummaryTemplate(header.id(), GrammarFields.NONE).isEmpty())
                    .isEqualTo(header.summary().isEmpty());
        }
    }

    private static Stream<DetailNode> all(List<DetailNode> nodes) {
        return nodes.stream().flatMap(node -> Stream.concat(Stream.of(node), all(node.children())));
    }

    @Test
    void theTreeHasTheExactBitsOfEachField() {
        DetailTree tree = DetailTree.of(Frames.dissected(request));
        assertThat(all(tree.roots()).map(node -> tuple(node.filter(), node.bitOffset(), node.bitLength())))
                .contains(tuple("infiniband.bth.m == 0", 345, 1), tuple("infiniband.bth.destqp == 0x000001", 376, 24));
        assertThat(tree.nodeAt(0, 48).text()).isEqualTo("Destination QP: 0x000001");
    }

    @Test
    void aReassembledFieldKnowsItsFrames() {
        Reassembly message = new Reassembly("Message", 100);
        message.append(new Payload(request.bytes, 42, 6, 6, 3, 0, null));
        message.append(new Payload(request.bytes, 48, 6, 6, 5, 0, null));
        Dissection dissection = new Dissection(true);
        new Cursor().reset(message.payload(), dissection).enter(Headers.BTH);
        DetailTree tree = DetailTree.of(new DissectedFrame().advance(request, dissection));
        assertThat(tree.spans(tree.nodeAt(1, 6))).containsExactly(new Span(3, 47, 1), new Span(5, 48, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rxe-cm-reject", "siw-cm-reject", "rxe-iser-chap-failure"})
    void theFilterOfEveryNodeMatchesItsOwnFrame(String sample) throws Exception {
        try (PacketStore store = PacketStore.create(Options.DEFAULT, null);
                FrameSource source = Captures.open(Samples.named(sample))) {
            new Engine(Options.DEFAULT, new Bus(), store).run(source);
            for (long number = 1; number <= store.count(); number++) {
                DissectedFrame packet = store.reader().read(number);
                for (String filter : all(DetailTree.of(packet).roots())
                        .map(DetailNode::filter)
                        .filter(Objects::nonNull)
                        .toList()) {
                    assertThat(Filter.compile(filter).test(packet)).as(filter).isTrue();
                }
            }
        }
    }
}
