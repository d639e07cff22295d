package org.rdmascope.gui;

import java.io.IOException;
import java.util.Optional;
import javafx.stage.Stage;
import org.rdmascope.engine.Options;
import org.rdmascope.gui.model.Origin;
import org.rdmascope.gui.model.Warmup;
import org.rdmascope.gui.settings.SettingsFile;
import org.rdmascope.gui.shell.DesktopFilePicker;
import org.rdmascope.gui.shell.MainWindow;
import org.rdmascope.text.Words;
import picocli.CommandLine;

/** The entry point of {@code rdmascope gui}. */
public final class Main {
    private static final int WRONG_USAGE = 1;
    private static final int CANNOT_RUN = 2;

    private Main() {}

    public static void main(String[] words) {
        Arguments arguments = new Arguments();
        CommandLine parser = new CommandLine(arguments).setExpandAtFiles(false);
        try {
            parser.parseArgs(words);
            if (arguments.help) {
                parser.usage(System.out);
                return;
            }
            Optional<Origin> origin = arguments.origin(System.in);
            Options options = arguments.options(Main::say);
            Warmup.start();
            Desktop.start(() -> show(arguments, origin, options));
        } catch (CommandLine.ParameterException | IllegalArgumentException e) {
            fail(e.getMessage() + "; see 'rdmascope gui --help'", WRONG_USAGE);
        } catch (IOException e) {
            fail(String.valueOf(e.getMessage()), CANNOT_RUN);
        }
    }

    private static void show(Arguments arguments, Optional<Origin> origin, Options options) {
        Thread.currentThread()
                .setUncaughtExceptionHandler(
                        (thread, cause) -> fail("cannot show the window: " + Desktop.explain(cause, ""), CANNOT_RUN));
        Stage stage = new Stage();
        MainWindow window = new MainWindow(stage, SettingsFile.standard(), new DesktopFilePicker(stage));
        window.workspace.readWith(options);
        origin.ifPresent(chosen -> window.workspace.open(
                chosen, options, opened -> arguments.position(opened, window.workspace.background)));
        window.show();
        Thread.currentThread()
                .setUncaughtExceptionHandler(
                        (thread, cause) -> window.workspace.background.report("Something went wrong", cause));
    }

    private static void say(String message) {
        System.err.println("rdmascope: " + Words.printable(message));
    }

    private static void fail(String message, int status) {
        say(message);
        System.exit(status);
    }
}
