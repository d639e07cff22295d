package org.rdmascope.cli.input;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.Subcommand;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that analyses files, a pipe or a live capture. */
public abstract class ReadingCommand extends Subcommand {
    @Parameters(paramLabel = "CAPTURE", arity = "0..*", description = Input.CAPTURES)
    protected List<String> captures = new ArrayList<>();

    @Mixin
    protected CaptureFlags flags = new CaptureFlags();

    @Mixin
    protected Input input = new Input();

    protected final Reading open(Console console) throws IOException {
        return flags.openForAnalysis(console, input, captures);
    }
}
