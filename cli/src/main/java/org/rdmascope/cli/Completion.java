package org.rdmascope.cli;

import java.util.Iterator;
import java.util.Objects;
import org.rdmascope.cli.packets.PacketsCommand;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.wire.Field;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The script that completes commands, flags and field names in bash, and in zsh through its bash emulation. */
public final class Completion {
    /** What {@code -e} and {@code -Y} complete to. It is only iterated when a script is written. */
    public static final class FieldCandidates implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return FieldNames.sorted().stream().map(Field::name).iterator();
        }
    }

    private Completion() {}

    public static String script() {
        CommandLine root = new CommandLine(new PacketsCommand()).setCommandName("rdmascope");
        for (String name : Commands.NAMES) {
            root.addSubcommand(name, Objects.requireNonNull(Commands.named(name)));
        }
        if (!Commands.NAMES.contains("gui")) {
            root.addSubcommand("gui", CommandSpec.create());
        }
        return AutoComplete.bash("rdmascope", root);
    }
}
