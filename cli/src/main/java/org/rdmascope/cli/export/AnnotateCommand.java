package org.rdmascope.cli.export;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.cli.input.HostFiles;
import org.rdmascope.cli.input.Input;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.Engine;
import org.rdmascope.output.annotate.Annotations;
import org.rdmascope.output.annotate.JoinedCopy;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.file.OutputGuard;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.store.Scratch;
import org.rdmascope.store.TemporaryCapture;
import org.rdmascope.text.Words;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A copy of a capture for somebody who has only Wireshark. */
@CommandLine.Command(
        description = "Write a pcapng for Wireshark, with the verdict as its comment and each finding on its frames.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope annotate fault.pcap -w explained.pcapng",
            "  rdmascope annotate fault.pcap -w - | wireshark -k -i -"
        })
public final class AnnotateCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "CAPTURE", description = Input.CAPTURES)
    List<String> captures = new ArrayList<>();

    @Option(names = "-w", required = true, paramLabel = "FILE", description = "The copy; - is standard output.")
    Path output = Path.of("");

    @Option(names = "--host", paramLabel = "FILE", description = HostFiles.HELP)
    List<Path> hostFiles = new ArrayList<>();

    @Mixin
    Input input = new Input();

    @Override
    public int run(Console console) throws IOException {
        guard(console);
        try (Annotations annotations = new Annotations();
                TemporaryCapture temporary = Scratch.standard().capture()) {
            Engine engine = new Engine(input.options(), annotations.results(), null);
            HostFiles.read(console, hostFiles).forEach(engine::accept);
            CaptureFile capture = captures.size() > 1 ? temporary.named("") : repeatable(console, temporary);
            CaptureException damage = null;
            try {
                if (captures.size() > 1) {
                    join(console, engine, annotations, temporary);
                } else {
                    try (FrameSource source = input.open(console, capture, Long.MAX_VALUE)) {
                        engine.run(source);
                    }
                }
            } catch (CaptureException e) {
                if (annotations.frames() == 0) {
                    throw e;
                }
                damage = e;
                if (captures.size() == 1) {
                    annotations.stopAtDamage();
                }
            }
            write(console, annotations, capture);
            if (damage != null) {
                throw damage;
            }
        }
        return ExitStatus.OK;
    }

    private boolean isPiped() {
        return output.toString().equals("-");
    }

    private void guard(Console console) throws IOException {
        List<Path> inputs = new ArrayList<>(Input.files(captures));
        inputs.addAll(hostFiles);
        OutputGuard.checkStandardOutput(inputs);
        if (!isPiped()) {
            OutputGuard.check(output, OutputKind.CAPTURE, inputs);
        } else if (console.isTerminal()) {
            throw new UsageException("-w - does not write a capture to a terminal");
        }
    }

    /** The verdict comes first in the copy, so the capture is read twice. */
    private CaptureFile repeatable(Console console, TemporaryCapture temporary) throws IOException {
        CaptureFile file = Input.file(console, captures.get(0));
        if (!file.isPipe()) {
            return file;
        }
        try (InputStream in = file.bytes().open()) {
            in.transferTo(temporary.out());
        }
        return temporary.named(file.name());
    }

    private void join(Console console, Engine engine, Annotations annotations, TemporaryCapture into)
            throws IOException {
        try (JoinedCopy joined = new JoinedCopy(input.open(console, captures, Long.MAX_VALUE), into.out())) {
            try {
                engine.run(joined);
            } finally {
                annotations.keep(joined.captureComments());
            }
        }
    }

    private void write(Console console, Annotations annotations, CaptureFile capture) throws IOException {
        if (isPiped()) {
            annotations.write(capture, console.out());
            return;
        }
        annotations.save(capture, output, OutputKind.CAPTURE);
        console.print("Wrote " + Words.count(annotations.frames(), "frame") + " and "
                + Words.count(annotations.findings(), "finding") + " to " + Words.printable(output.toString())
                + ".\nVerdict: " + Words.printable(annotations.verdict().headline()) + "\n");
    }
}
