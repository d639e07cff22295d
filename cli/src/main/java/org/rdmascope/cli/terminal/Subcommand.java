package org.rdmascope.cli.terminal;

import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Option;

/** One thing that the command line does. picocli fills the fields before {@link #run}. */
public abstract class Subcommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** The arguments to parse. A command that takes an {@code @file} puts what it holds in its place. */
    public List<String> expand(List<String> arguments) {
        return arguments;
    }

    /** Takes a command line that holds no flag, and so needs no parser. False if the command cannot do without flags. */
    public boolean takesOperands(List<String> operands) {
        return false;
    }

    /** Returns an {@link ExitStatus}. An exception's message is shown as one line, with status 2. */
    public abstract int run(Console console) throws IOException;
}
