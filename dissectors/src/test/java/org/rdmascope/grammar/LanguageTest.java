package org.rdmascope.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.OwnGrammars;
import org.rdmascope.testing.Trace;

/** What a grammar may say, and what becomes of one that goes wrong on a message. */
class LanguageTest {
    private static final Options STOCK = OwnGrammars.options("testing/grammars/stock.ksy", "rdma.port==7471,stock");
    private static final Options WILD = OwnGrammars.options("testing/grammars/wild.ksy", "rdma.port==7471,wild");

    private static byte[] deflated(byte[] bytes) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (OutputStream zlib = new DeflaterOutputStream(out)) {
            zlib.write(bytes);
        }
        return out.toByteArray();
    }

    private static byte[] message(String start, int words) throws IOException {
        byte[] packed = deflated(Bytes.ofHex("beef"));
        Bytes message = new Bytes()
                .add(Bytes.ofHex(
                        "cafe" + start + "0209 5457 00 686900 e900ac20 cdcccc3d 00000080 0107 0008 02 00 0100"))
                .number(packed.length, 1)
                .add(packed);
        for (int i = 0; i < words; i++) {
            message.number(i, 2);
        }
        return message.toArray();
    }

    private static Trace sending(Transport transport, byte[]... messages) {
        Dialogue link = Dialogue.over(transport).connect(1);
        for (byte[] message : messages) {
            link.send(Side.ACTIVE, message);
        }
        return link.trace;
    }

    private static Trace both(Transport transport, int words) throws IOException {
        return sending(transport, message("01 0025 07feff00 fbffffff", words), message("02 8635 08616263 02", 1));
    }

    @ParameterizedTest
    @CsvSource({"ROCEV2, 2", "IWARP, 2", "ROCEV2, 3000", "IWARP, 3000"})
    void everyConstructGivesItsValueAndItsBytes(Transport transport, int words) throws IOException {
        try (Decoded run = new Decoded(both(transport, words), STOCK)) {
            assertThat(run.values("_ws.malformed")).isEmpty();
            for (String line : """
                magic cafe cafe
                kind 1 2
                is_small 0 1
                colour 2 99
                class 5 5
                body.tag 7 8
                body.one.level -2
                body.two.level abc
                body.scaled -6
                body.magic 0xcafe
                number -5 2
                colours 2,9 2,9
                masked.word 258 258
                name hi hi
                wide é€ é€
                ratio 0.1 0.1
                offset 1099511627776 1099511627776
                as_kind -5 2
                is_negative 1 0
                again 1 2
                by_wide.word 51966 51966
                by_bits 1 2
                options.value._number 7 7
                options.value._raw 08 08
                tree.num_nodes 2,0,1,0 2,0,1,0
                packed.word 48879 48879
                """.lines().toList()) {
                List<String> cells = List.of(line.split(" ", -1));
                assertThat(run.values("stock." + cells.get(0))).as(line).isEqualTo(cells.subList(1, cells.size()));
            }
            assertThat(run.values("stock.greeting")).containsOnly("to hi");
            assertThat(run.bytesOf("stock.is_small")).containsExactly("00");
            assertThat(run.bytesOf("stock.colour")).containsExactly("0025");
            assertThat(run.bytesOf("stock.class")).containsExactly("25");
            assertThat(run.bytesOf("stock.body")).containsExactly("07feff00");
            assertThat(run.bytesOf("stock.body.one.level")).containsExactly("feff");
            assertThat(run.bytesOf("stock.body.magic")).containsExactly("cafe");
            assertThat(run.bytesOf("stock.wide")).containsExactly("e900ac20");
            assertThat(run.bytesOf("stock.masked")).containsExactly("5457");
            assertThat(run.bytesOf("stock.masked.word")).containsExactly("0102");
            assertThat(run.bytesOf("stock.rest.words")).hasSize(words).endsWith("%04x".formatted(words - 1));
            assertThat(run.linesIn("stock.body"))
                    .containsExactly("tag: 7", "level: -2", "[scaled: -6]", "magic: 0xcafe");
            assertThat(run.values("_ws.col.info"))
                    .anyMatch(info -> info.endsWith("kind=one is_small=0 colour=green class=5"));
        }
    }

    @Test
    void filtersKnowSignsFractionsAndNames() throws IOException {
        try (Decoded run = new Decoded(both(Transport.ROCEV2, 1), STOCK)) {
            for (String filter : List.of(
                    "stock.number < 0",
                    "stock.number == -5",
                    "stock.number in {-9..-1}",
                    "stock.number * -2 == 10",
                    "stock.number < stock.kind",
                    "stock.kind > stock.number",
                    "stock.kind == one",
                    "stock.colour == \"green\"",
                    "stock.is_negative == true",
                    "stock.ratio == 0.1 and stock.ratio > -1e3 and stock.wide == \"é€\" and not stock.body.two.level")) {
                assertThat(run.frames(filter))
                        .as(filter)
                        .isEqualTo(run.frames("stock").subList(0, 1));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1 | wild.body.turns: the grammar runs away: it reads too many fields
        2 | wild.body.bytes: the bytes end too soon
        3 | wild.body.inner: the grammar
        4 | wild.body.itself: the grammar nests too deeply
        5 | wild.body.version: not valid: not equal, expected 2, but got 0
        6 | wild.body.quotient: / by zero
        7 | wild.body.inflated: the grammar runs away: it reads more than 16 MiB
        8 | wild.body.left: the grammar
        9 | wild.body.number: the bytes end too soon
        """)
    void aFailureMarksItsMessageAndNoOther(int way, String mark) throws IOException {
        byte[] bad = new Bytes()
                .number(way, 1)
                .add(way == 7 ? deflated(new byte[17 << 20]) : new byte[3])
                .toArray();
        try (Decoded run = new Decoded(sending(Transport.ROCEV2, bad, Bytes.ofHex("05020000")), WILD)) {
            assertThat(run.values("_ws.malformed")).singleElement().asString().startsWith(mark);
            assertThat(run.values("wild.way")).containsExactly(Integer.toString(way), "5");
            assertThat(run.values("wild.body.version")).endsWith("2");
        }
    }

    @Test
    void aMessageThatIsSnappedAnywhereIsNeverMalformedAndShowsNothingFalse() throws IOException {
        Trace whole = sending(Transport.ROCEV2, message("01 0025 07feff00 fbffffff", 4));
        Options byQp = OwnGrammars.options("testing/grammars/stock.ksy", "rdma,stock");
        Trace sendOnly = whole.keeping(number -> number == 4);
        int headers = 54;
        try (Decoded all = new Decoded(sendOnly, byQp)) {
            for (int kept = 1; kept < message("01 0025 07feff00 fbffffff", 4).length; kept++) {
                try (Decoded run = new Decoded(sendOnly.snapped(headers + kept), byQp)) {
                    assertThat(run.values("_ws.malformed")).as("%d bytes", kept).isEmpty();
                    assertThat(run.values("_ws.short"))
                            .as("%d bytes", kept)
                            .anyMatch(where -> where.contains("stock."));
                    assertThat(run.values("stock.kind")).hasSize(kept < 3 ? 0 : 1);
                    for (String name :
                            List.of("number", "name", "offset", "is_negative", "body.scaled", "packed.word")) {
                        assertThat(run.values("stock." + name)).isSubsetOf(all.values("stock." + name));
                    }
                }
            }
        }
    }
}
