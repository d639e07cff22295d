package org.rdmascope.cli.live;

import java.io.IOException;
import java.util.List;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.source.host.HostJson;
import org.rdmascope.source.host.HostSnapshot;
import org.rdmascope.source.live.Devices;
import org.rdmascope.text.Words;
import picocli.CommandLine;

/** Prints a snapshot of this machine. */
@CommandLine.Command(
        description = "Print this machine's RDMA ports, counters, queue pairs and memory regions as one line of JSON.",
        footerHeading = "%nExamples:%n",
        footer = {"  rdmascope host > server.json", "  rdmascope analyze capture.pcap --host server.json"})
public final class HostCommand extends Subcommand {
    @Override
    public int run(Console console) throws IOException {
        HostSnapshot snapshot = Devices.system().host(List.of()).read();
        console.print(HostJson.write(snapshot) + "\n");
        if (snapshot.knowsNothing()) {
            console.complain("this machine has no RDMA device");
        } else {
            snapshot.lacks().forEach(lack -> console.complain("the snapshot lacks " + Words.printable(lack)));
        }
        return ExitStatus.OK;
    }
}
