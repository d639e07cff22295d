package org.rdmascope.cli.live;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.cli.input.Input;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.file.OutputGuard;
import org.rdmascope.source.file.Ring;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.source.host.HostJson;
import org.rdmascope.source.host.HostSnapshot;
import org.rdmascope.source.live.Devices;
import org.rdmascope.text.Words;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** Prints a snapshot of this machine, or those that a capture holds. */
@CommandLine.Command(
        description = {
            "Print this machine's RDMA ports, counters, queue pairs and memory regions as one line of JSON.",
            "With a capture, print the snapshots in it. editcap, mergecap and Wireshark drop them when they save."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope host > server.json",
            "  rdmascope host live.pcapng > server.json",
            "  rdmascope analyze capture.pcap --host server.json"
        })
public final class HostCommand extends Subcommand {
    @Parameters(
            arity = "0..*",
            paramLabel = "CAPTURE",
            description = "Captures that rdmascope saved; - is standard input.")
    List<String> captures = new ArrayList<>();

    private long printed;
    private int status = ExitStatus.OK;

    @Override
    public int run(Console console) throws IOException {
        if (captures.isEmpty()) {
            printOwn(console);
        } else {
            printStored(console);
        }
        return status;
    }

    private static void printOwn(Console console) throws IOException {
        HostSnapshot snapshot = Devices.system().host(List.of()).read();
        console.print(HostJson.write(snapshot) + "\n");
        if (snapshot.knowsNothing()) {
            console.complain("this machine has no RDMA device");
        } else {
            snapshot.lacks().forEach(lack -> console.complain("the snapshot lacks " + Words.printable(lack)));
        }
    }

    private void printStored(Console console) throws IOException {
        OutputGuard.checkStandardOutput(Input.files(captures));
        List<CaptureFile> files =
                captures.stream().map(name -> Input.file(console, name)).toList();
        try (FrameSource source = new Ring(files)) {
            source.onCustomBlock(block -> print(console, block));
            Frame frame = new Frame();
            while (source.next(frame)) {
                // The snapshots lie between the frames.
            }
        }
        if (printed == 0 && status == ExitStatus.OK) {
            console.complain("there is no host snapshot in it. Only a pcapng that rdmascope captured has any,"
                    + " and editcap, mergecap and Wireshark drop them when they save");
        }
    }

    private void print(Console console, CustomBlock block) {
        try {
            for (HostSnapshot snapshot : HostBlock.isOne(block) ? HostBlock.read(block) : List.<HostSnapshot>of()) {
                console.print(HostJson.write(snapshot, HostBlock.isCarriedOver(block)) + "\n");
                printed++;
            }
        } catch (CaptureException e) {
            console.complain(Words.printable(block.file()) + ": a snapshot is left out: " + e.getMessage());
            status = ExitStatus.BAD_INPUT;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
