package org.rdmascope.cli;

import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Packets, with tshark's flags. */
@CommandLine.Command(description = "Capture, dissect and diagnose InfiniBand, RoCE and iWARP traffic.")
final class PacketsCommand extends Command {
    @Option(
            names = {"-v", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    @Override
    int run(Console console) {
        throw new UsageException("no capture given");
    }
}
