package org.rdmascope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.rdmascope.engine.Options;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.packet.fields.DetailTree;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;

/** The input is a display filter. It is refused at a place within it, or it runs. */
final class FilterTarget implements FuzzTarget {
    private final List<DissectedFrame> packets = new ArrayList<>();

    FilterTarget() throws IOException {
        for (String sample : List.of("rxe-iser-chap-failure", "siw-fault-invalidated", "rxe-iser-lio-ipv6")) {
            EveryOutput.of(Frames.of(Samples.named(sample)).subList(0, 10), Options.DEFAULT, (frame, dissection) -> {
                Dissection kept = new Dissection(true);
                kept.copyFrom(dissection);
                if (frame.number % 3 == 1) {
                    packets.add(new DissectedFrame().advance(frame.copy(), kept));
                }
            });
        }
    }

    @Override
    public void run(byte[] input) {
        String text = new String(input, UTF_8);
        try {
            Filter filter = Filter.compile(text);
            for (DissectedFrame packet : packets) {
                boolean first = filter.test(packet);
                FuzzTarget.check(filter.test(packet) == first, "a filter changed its mind");
            }
        } catch (FilterException e) {
            FuzzTarget.check(
                    0 <= e.start() && e.start() <= e.end() && e.end() <= text.length(),
                    "the place of an error lies outside the filter");
        }
    }

    static List<String> words() {
        return List.of(
                ("( ) { } [0] [1:2] [-9:] [1-2,4] , .. == != === !== <= ~ && || ^^ ! in not and or xor & + - * / % contains matches len( count("
                                + " vals( string( lower( upper( all any frame udp ip.src ipv6.src eth.src udp.port frame.time frame.time_delta _ws.col.info"
                                + " infiniband.bth.opcode infiniband.reth.va rdma.key 0x :: /8 \"\" r\" \\x \\u 1e99 ' -9223372036854775808 18446744073709551615 {99}")
                        .split(" ", -1));
    }

    @Override
    public List<byte[]> seeds() {
        Set<String> filters = new LinkedHashSet<>(List.of(
                "udp.port in {4791, 1..9} and not (tcp or ip.src == 10.0.0.0/8)",
                "frame[12:2,-1] == 08:00:00 || len(frame) * 2 - 1 > frame.len % 7",
                "lower(_ws.col.info) matches \"(a|b+){2,3}\\\\d$\" xor frame contains 'a'",
                "all infiniband.bth.psn & 0xff !== 3 && vals(infiniband.bth.opcode) contains \"Send\"",
                "string(ip.src) ~ r\"^10\\.\" and count(ip.addr) >= 2 and ipv6.src == fe80::/10",
                "frame.time >= \"2020-01-01 00:00:00\" and frame.time_delta < 0.5 / {1 + 1}"));
        for (DissectedFrame packet : packets) {
            DetailTree.of(packet).roots().forEach(node -> collect(node, filters));
        }
        return filters.stream().limit(250).map(text -> text.getBytes(UTF_8)).toList();
    }

    private static void collect(DetailNode node, Set<String> filters) {
        if (node.filter() != null && node.filter().length() < 100) {
            filters.add(node.filter());
        }
        node.children().forEach(child -> collect(child, filters));
    }
}
