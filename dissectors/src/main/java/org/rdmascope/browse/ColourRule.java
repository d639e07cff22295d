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

    public static final ColourRule FAILURE =
            new ColourRule("Failures", "_ws.malformed || rdma.kind == \"refusal\"", Colour.RED);
    /** Mirrors rewrite packets, so the packet list heeds it only on connections whose receiver refused such packets. */
    public static final ColourRule BAD_CRC = new ColourRule(
            "Refused for a bad CRC", "rdma.icrc == 0 || rdma.vcrc == 0 || rdma.mpa_crc == 0", Colour.RED);

    public static final ColourRule STALL = new ColourRule(
            "Stalls and congestion",
            "rdma.retransmission || rdma.kind in {\"retry\", \"reset\", \"notification\"} || macc",
            Colour.YELLOW);
    public static final ColourRule SETUP =
            new ColourRule("Set-up and management", "rdma.kind == \"setup\"", Colour.BLUE);

    /** The first that matches decides. */
    public static final List<ColourRule> STANDARD = List.of(
            FAILURE,
            BAD_CRC,
            new ColourRule("Lost on the path", "rdma.tap.lost", Colour.RED),
            new ColourRule("Evidence of an error", "rdma.finding.severity == \"error\"", Colour.RED),
            STALL,
            SETUP,
            new ColourRule("Acknowledgments", "rdma.kind == \"ack\"", Colour.GREY),
            new ColourRule("RDMA READ", "rdma.op == \"read\"", Colour.GREEN),
            new ColourRule("RDMA WRITE", "rdma.op == \"write\"", Colour.PURPLE));
}
