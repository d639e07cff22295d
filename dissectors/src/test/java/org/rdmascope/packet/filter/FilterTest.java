package org.rdmascope.packet.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;

/** Errors, limits, and what tshark 4.0 lacks. The command line's tests compare the rest with tshark itself. */
class FilterTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            udp && infiniband.bth.pns == 1; 7; 25; did you mean infiniband.bth.psn
            bth.opcode; 0; 10; did you mean infiniband.bth.opcode
            ip.src == ip.dts; 10; 16; did you mean ip.dst
            ip.src == 10.0.0.256; 10; 20; not an IPv4 address
            ipv6.src == localhost; 12; 21; not an IPv6 address
            udp.port = 1; 9; 10; written ==
            udp.port ==; 11; 11; ends where it needs
            (udp; 4; 4; needs )
            udp); 3; 4; never opened
            udp tcp; 4; 7; expected an operator
            udp.port in {}; 13; 14; expected a value
            udp.port == 0x100000000; 12; 23; too large
            udp.port contains 1; 9; 17; needs text
            udp.port[0] == 1; 8; 11; can be sliced
            frame[2:0] == 1; 5; 10; a slice is
            ip.src == udp.port; 7; 9; different types
            infiniband.bth.opcode == "Sned"; 25; 31; name of a value
            frame matches "("; 14; 17; bad regular expression
            frame matches "((a{999}){999}){999}"; 14; 36; repeats too much
            frame contains "abc; 15; 19; never closed
            max(udp.port) > 1; 0; 3; not a function
            """)
    void anErrorPointsAtItsPlace(String filter, int start, int end, String message) {
        assertThatThrownBy(() -> Filter.compile(filter))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        FilterException.class,
                        e -> assertThat(List.of(e.start(), e.end())).containsExactly(start, end));
    }

    @Test
    void refusesWhatIsTooLongOrTooDeep() throws FilterException {
        assertThatThrownBy(() -> Filter.compile("udp or ".repeat(10_000) + "udp"))
                .hasMessageContaining("longer than");
        for (String deep : List.of(
                "(".repeat(30_000),
                "!".repeat(30_000) + "udp",
                "udp.port" + " + 1".repeat(9_000) + " == 1",
                "len(".repeat(9_000))) {
            assertThatThrownBy(() -> Filter.compile(deep)).hasMessageContaining("nested more than");
        }
        assertThat(Filter.compile("udp or ".repeat(9_000) + "udp").fields()).hasSize(9_001);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            udp xor tcp; true
            99 < infiniband.bth.opcode <= 100; true
            udp ^^ ip; false
            infiniband.bth.opcode == "UD Send Only"; true
            infiniband.bth.opcode matches "^ud "; true
            infiniband.bth.a == True or infiniband.bth.a == false; true
            ip.proto == udp; true
            (infiniband.bth.opcode & 0xe0) == 0x60; true
            udp.dstport in {80 4791}; true
            _ws.col.protocol == RRoCE; true
            frame.time > "2020-01-01" and frame.time < "2100-01-01 10:00:00"; true
            frame.len / 0 == 0; false
            frame matches "(.*)*(.*)*(.*)*unheard"; false
            """)
    void matchesAConnectRequest(String filter, boolean expected) throws Exception {
        Frame request = Frames.of(Samples.named("rxe-cm-reject")).get(0);
        assertThat(Filter.compile(filter).test(Frames.dissected(request))).isEqualTo(expected);
    }

    @Test
    void anyMixOfTokensCompilesAndRunsOrIsRefused() throws IOException {
        String[] words =
                "( ) { } [0] [1:2] [-9:] , .. == != < in not and or & + - * / contains matches len( vals( string( all udp frame ip.src ipv6.src eth.src udp.port frame.time frame.time_delta _ws.expert _ws.col.info ip.proto 1 0x :: 1.2.3.4/8 \"\" \"\\x\" 1e99 '"
                        .split(" ", -1);
        DissectedFrame packet =
                Frames.dissected(Frames.of(Samples.named("rxe-cm-reject")).get(0));
        Random random = new Random(3);
        int compiled = 0;
        for (int round = 0; round < 20_000; round++) {
            String text = Stream.generate(() -> words[random.nextInt(words.length)])
                    .limit(1 + random.nextInt(5))
                    .collect(Collectors.joining(" "));
            try {
                Filter filter = Filter.compile(text);
                assertThat(filter.test(packet)).isEqualTo(filter.test(packet));
                compiled++;
            } catch (FilterException e) {
                assertThat(e.start()).as(text).isBetween(0, e.end());
            }
        }
        assertThat(compiled).isGreaterThan(500);
    }
}
