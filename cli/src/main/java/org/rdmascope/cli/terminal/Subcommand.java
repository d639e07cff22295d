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

    /** Asked before the arguments are parsed: whether an {@code @file} among them stands for the arguments in it. */
    public boolean takesArgumentFiles(List<String> arguments) {
        return false;
    }

    /** Returns an {@link ExitStatus}. An exception's message is shown as one line, with status 2. */
    public abstract int run(Console console) throws IOException;
}
