package org.rdmascope.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.Objects;
import org.rdmascope.cli.packets.PacketsCommand;
import org.rdmascope.cli.packets.TsharkFlags;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.StandardOutput;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.text.Version;
import picocli.CommandLine;

/** The entry point of the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        configureParser();
        Preloader preloader = Preloader.start(arguments.length > 0 && !arguments[0].startsWith("-"));
        System.exit(run(Console.system(), preloader::await, arguments));
    }

    /** Looking for Groovy, and loading converters that no flag uses, would take a tenth of a short run. */
    static void configureParser() {
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    }

    static int run(Console console, String... arguments) {
        return run(console, () -> {}, arguments);
    }

    private static int run(Console console, Runnable onceParsed, String[] arguments) {
        // Only the chosen command is built: reading the annotations of all would double the start-up time.
        Subcommand named = arguments.length == 0 ? null : Commands.named(arguments[0]);
        Subcommand command = named != null ? named : new PacketsCommand(Completion::script);
        CommandLine line = new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setExpandAtFiles(false);
        line.setCommandName(named != null ? "rdmascope " + arguments[0] : "rdmascope");
        try {
            line.parseArgs(command.expand(Arrays.asList(arguments).subList(named != null ? 1 : 0, arguments.length))
                    .toArray(new String[0]));
            if (line.isUsageHelpRequested() || arguments.length == 0) {
                if (named == null) {
                    Overview.addTo(line);
                }
                console.print(line.getUsageMessage(CommandLine.Help.Ansi.OFF));
                return arguments.length == 0 ? ExitStatus.USAGE : ExitStatus.OK;
            }
            if (line.isVersionHelpRequested()) {
                console.print(Version.of(Main.class) + "\n");
                return ExitStatus.OK;
            }
            onceParsed.run();
            return command.run(console);
        } catch (CommandLine.UnmatchedArgumentException e) {
            console.complain(TsharkFlags.refusal(e, named == null) + "\nSee '" + line.getCommandName() + " --help'.");
            return ExitStatus.USAGE;
        } catch (CommandLine.ParameterException | UsageException e) {
            console.complain(e.getMessage() + "\nSee '" + line.getCommandName() + " --help'.");
            return ExitStatus.USAGE;
        } catch (IOException e) {
            return failed(console, e);
        } catch (UncheckedIOException e) {
            return failed(console, Objects.requireNonNull(e.getCause()));
        } catch (InvalidPathException e) {
            console.complain(e.getInput() + ": this name cannot be spelled in the locale; set LC_ALL=C.UTF-8");
            return ExitStatus.BAD_INPUT;
        } catch (OutOfMemoryError e) {
            console.complain("out of memory; allow more with, for example, JAVA_OPTS=-Xmx4g");
            return ExitStatus.BAD_INPUT;
        } catch (RuntimeException e) {
            console.complain("this is a bug in rdmascope, not a fault of the capture: " + e);
            return ExitStatus.BAD_INPUT;
        }
    }

    private static int failed(Console console, IOException cause) {
        if (cause instanceof StandardOutput.Closed || cause.getCause() instanceof StandardOutput.Closed) {
            return ExitStatus.OK;
        }
        console.complain(String.valueOf(cause.getMessage()));
        return ExitStatus.BAD_INPUT;
    }
}
