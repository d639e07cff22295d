package org.rdmascope.cli.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.GrammarFlags;
import org.rdmascope.cli.input.Input;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.input.ReadingCommand;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.model.Bus;
import org.rdmascope.output.check.CheckText;
import org.rdmascope.output.check.Decision;
import org.rdmascope.output.check.Gate;
import org.rdmascope.output.check.JunitXml;
import org.rdmascope.output.check.PacketExpectations;
import org.rdmascope.source.file.OutputGuard;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.WholeFile;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** A test gate that states what it expects. */
@CommandLine.Command(
        description =
                "Test a capture. Exit with 3 on a warning, an error or a broken expectation, and with 4 if the capture cannot show what is asked. An @FILE holds more arguments, with # for comments. docs/testing.md explains it.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope check run.pcap --allow packet-loss --junit results.xml",
            "  rdmascope check run.pcap --require 'operations: op == read'",
            "  rdmascope check run.pcap --forbid 'io: latency_ns > 1000000'",
            "  rdmascope check run.pcap @examples/iser-read-keys.args"
        })
public final class CheckCommand extends ReadingCommand {
    @CommandLine.Mixin
    ExpectationFlags expected = new ExpectationFlags();

    @CommandLine.Mixin
    GrammarFlags grammars = new GrammarFlags();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results as JUnit XML.")
    @Nullable
    Path junit;

    private final List<Path> argumentFiles = new ArrayList<>();

    @Override
    public List<String> expand(List<String> arguments) {
        List<String> expanded = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.startsWith("@")) {
                Path file = Path.of(argument.substring(1));
                argumentFiles.add(file);
                expanded.addAll(ArgumentFile.read(file));
            } else {
                expanded.add(argument);
            }
        }
        return expanded;
    }

    @Override
    public int run(Console console) throws IOException {
        Bus results = new Bus();
        Gate gate = expected.gate(results, grammars.loadWithRules(console, input));
        if (junit != null) {
            guard(junit);
        }
        Options options = input.options();
        PacketExpectations packets = gate.packets();
        List<Decision> decisions = List.of();
        try (Reading reading = open(console);
                PacketStore store =
                        packets.needsHindsight() ? PacketStore.create(options, Input.onlyFile(captures)) : null) {
            PacketListener listener = store != null ? store : packets.isEmpty() ? null : packets;
            try {
                reading.run(new Engine(options, results, listener), now -> {});
            } finally {
                // A cut file still gives its results, before the message about the cut.
                if (gate.isFinished()) {
                    if (store != null) {
                        packets.replay(store);
                    }
                    decisions = gate.decide();
                    report(console, decisions);
                }
            }
        }
        return switch (Decision.worst(decisions)) {
            case PASSED -> ExitStatus.OK;
            case FAILED -> ExitStatus.FINDINGS;
            case UNDECIDED -> ExitStatus.INCONCLUSIVE;
        };
    }

    private void guard(Path file) throws IOException {
        if (file.equals(flags.output)) {
            throw new UsageException("--junit and -w name the same file");
        }
        List<Path> inputs = new ArrayList<>(flags.inputs(captures));
        inputs.addAll(argumentFiles);
        OutputGuard.check(file, OutputKind.TEXT_OR_TABLE, inputs);
    }

    private void report(Console console, List<Decision> decisions) throws IOException {
        String name = flags.name(captures);
        console.print(CheckText.of(name, decisions));
        if (junit != null) {
            WholeFile.write(junit, OutputKind.TEXT_OR_TABLE, out -> JunitXml.write(name, decisions, out));
        }
    }
}
