package org.rdmascope.browse;

import java.util.List;

/** Packets that pass the display filter get the colour. Users' own rules are stored in their settings. */
public record ColourRule(String name, String filter, Colour colour) {
    public enum Colour {
        RED,
        YELLOW,
        BLUE,
        GREEN,
        PURPLE,
        ORANGE,
        GREY
    }

    public static final ColourRule FAILURE = new ColourRule(
            "Failures",
            "_ws.malformed || infiniband.aeth.syndrome.error_code in {1..3} || infiniband.cm.rej.reason || iwarp_mpa.rej_flag == 1"
                    + " || iwarp_rdma.terminate || rdma.icrc == 0 || rdma.vcrc == 0 || rdma.mpa_crc == 0",
            Colour.RED);
    public static final ColourRule STALL = new ColourRule(
            "Stalls and congestion",
            "rdma.retransmission || infiniband.aeth.syndrome.timer || infiniband.aeth.syndrome.error_code == 0"
                    + " || infiniband.bth.opcode in {0x80, 0x81} || macc || tcp.flags.reset == 1",
            Colour.YELLOW);
    public static final ColourRule SETUP =
            new ColourRule("Set-up and management", "infiniband.mad || iwarp_mpa.rev", Colour.BLUE);

    /** The first that matches decides. */
    public static final List<ColourRule> STANDARD = List.of(
            FAILURE,
            new ColourRule("Evidence of an error", "rdma.finding.severity == \"error\"", Colour.RED),
            STALL,
            SETUP,
            new ColourRule("Acknowledgments", "infiniband.bth.opcode == 17 || tcp.len == 0", Colour.GREY),
            new ColourRule("RDMA READ", "rdma.op == \"read\"", Colour.GREEN),
            new ColourRule("RDMA WRITE", "rdma.op == \"write\"", Colour.PURPLE));
}
