package org.rdmascope.cli;

import java.util.Objects;
import org.rdmascope.cli.packets.PacketsCommand;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The script that completes commands, flags and field names in bash, and in zsh through its bash emulation. */
public final class Completion {
    private Completion() {}

    public static String script() {
        CommandLine root = new CommandLine(new PacketsCommand(Completion::script)).setCommandName("rdmascope");
        for (String name : Commands.descriptions().keySet()) {
            root.addSubcommand(name, Objects.<Object>requireNonNullElseGet(Commands.named(name), CommandSpec::create));
        }
        return AutoComplete.bash("rdmascope", root);
    }
}
