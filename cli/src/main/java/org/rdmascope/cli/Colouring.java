package org.rdmascope.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.fields.DissectedFrame;
import org.rdmascope.filter.Filter;
import org.rdmascope.filter.FilterException;

/** The colours of the packet list on a terminal: red for failures, yellow for stalls, cyan for set-up. */
final class Colouring {
    static final String RESET = "\033[0m";

    private record Rule(Filter filter, String colour) {}

    private final List<Rule> rules = List.of(
            rule(
                    "_ws.malformed || infiniband.aeth.syndrome.error_code in {1..3} || infiniband.cm.rej.reason || iwarp_mpa.rej_flag == 1"
                            + " || iwarp_rdma.terminate || rdma.icrc == 0 || rdma.vcrc == 0 || rdma.mpa_crc == 0",
                    "\033[31m"),
            rule(
                    "rdma.retransmission || infiniband.aeth.syndrome.timer || infiniband.aeth.syndrome.error_code == 0"
                            + " || infiniband.bth.opcode in {0x80, 0x81} || macc || tcp.flags.reset == 1",
                    "\033[33m"),
            rule("infiniband.mad || iwarp_mpa.rev", "\033[36m"));

    private static Rule rule(String filter, String colour) {
        try {
            return new Rule(Filter.compile(filter), colour);
        } catch (FilterException e) {
            throw new IllegalStateException(e);
        }
    }

    @Nullable
    String of(DissectedFrame packet) {
        for (Rule rule : rules) {
            if (rule.filter.test(packet)) {
                return rule.colour;
            }
        }
        return null;
    }
}
