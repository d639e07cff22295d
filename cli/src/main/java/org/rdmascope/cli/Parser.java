package org.rdmascope.cli;

import java.util.List;
import java.util.Optional;
import org.rdmascope.cli.packets.PacketsCommand;
import org.rdmascope.cli.packets.TsharkFlags;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.text.Version;
import picocli.CommandLine;

/** Fills a command's flags, and answers --help and --version. Setting it up is a third of a short run. */
final class Parser {
    private Parser() {}

    /** Looking for Groovy, and loading converters that no flag uses, would take a tenth of a short run. */
    static void configure() {
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    }

    /** Returns the text to print in place of running the command, if one was asked for. */
    static Optional<String> parse(Subcommand command, String name, List<String> arguments) {
        boolean isNameless = command instanceof PacketsCommand;
        CommandLine line = new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setExpandAtFiles(false)
                .setCommandName(name);
        try {
            line.parseArgs(command.expand(arguments).toArray(new String[0]));
        } catch (CommandLine.UnmatchedArgumentException e) {
            throw new UsageException(TsharkFlags.refusal(e, isNameless));
        } catch (CommandLine.ParameterException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
        if (line.isUsageHelpRequested() || (isNameless && arguments.isEmpty())) {
            if (isNameless) {
                Overview.addTo(line);
            }
            return Optional.of(line.getUsageMessage(CommandLine.Help.Ansi.OFF));
        }
        return line.isVersionHelpRequested() ? Optional.of(Version.of(Main.class) + "\n") : Optional.empty();
    }
}
