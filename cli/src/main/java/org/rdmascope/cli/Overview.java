package org.rdmascope.cli;

import picocli.CommandLine;

/** The parts of the top-level help that are about the whole program. */
final class Overview {
    private Overview() {}

    static void addTo(CommandLine line) {
        StringBuilder commands = new StringBuilder();
        Commands.descriptions()
                .forEach((name, description) -> commands.append("  %-14s%s\n".formatted(name, description)));
        line.setSeparator(" ")
                .getCommandSpec()
                .usageMessage()
                .width(100)
                .customSynopsis(
                        "rdmascope COMMAND CAPTURE [options]",
                        "       rdmascope -r CAPTURE|-i DEVICE [tshark's flags] [FILTER]")
                .description("""
                        Capture, dissect and diagnose InfiniBand, RoCE and iWARP traffic.

                        Commands (each has its own --help):
                          %s

                        Examples:
                          rdmascope analyze capture.pcap
                          rdmascope connections capture.pcap --format json
                          rdmascope -r capture.pcap -Y 'rdma.key == 0x1513'
                          rdmascope -r capture.pcap -T fields -e infiniband.bth.destqp -e infiniband.bth.psn
                          rdmascope -D
                          rdmascope analyze -i mlx5_0 -w saved.pcapng
                          ssh server tcpdump -i eth0 -U -w - udp port 4791 | rdmascope findings -

                        Without a command, packets are shown, with tshark's flags:""".formatted(commands.toString().strip()).split("\n", -1))
                .footer(
                        "",
                        "Exit status: 0; 1 for wrong usage; 2 for a bad filter or input that cannot be read; 3 for a gate",
                        "that fails; 4 for a gate whose capture is inconclusive or holds no RDMA.");
    }
}
