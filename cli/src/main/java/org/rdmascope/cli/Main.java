package org.rdmascope.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.rdmascope.cli.packets.PacketsCommand;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.StandardOutput;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;

/** The entry point of the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Parser.configure();
        System.exit(run(Console.system(), true, arguments));
    }

    static int run(Console console, String... arguments) {
        return run(console, false, arguments);
    }

    private static int run(Console console, boolean isFirstRun, String[] arguments) {
        // Only the chosen command is built: reading the annotations of all would double the start-up time.
        Subcommand named = arguments.length == 0 ? null : Commands.named(arguments[0]);
        String name = named != null ? "rdmascope " + arguments[0] : "rdmascope";
        List<String> rest = Arrays.asList(arguments).subList(named != null ? 1 : 0, arguments.length);
        try {
            if (named != null && !hasFlags(rest) && named.takesOperands(rest)) {
                return named.run(console);
            }
            Preloader preloader = new Preloader(named != null);
            if (isFirstRun) {
                preloader.start();
            }
            Subcommand command = named != null ? named : new PacketsCommand(Completion::script);
            Optional<String> answer = Parser.parse(command, name, rest);
            if (answer.isPresent()) {
                console.print(answer.get());
                return arguments.length == 0 ? ExitStatus.USAGE : ExitStatus.OK;
            }
            preloader.await();
            return command.run(console);
        } catch (UsageException e) {
            console.complain(e.getMessage() + "\nSee '" + name + " --help'.");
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

    private static boolean hasFlags(List<String> arguments) {
        for (String argument : arguments) {
            if (argument.startsWith("-")) {
                return true;
            }
        }
        return false;
    }
}
