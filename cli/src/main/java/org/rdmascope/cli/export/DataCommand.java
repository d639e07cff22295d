package org.rdmascope.cli.export;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.Input;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.output.data.DataOutput;
import org.rdmascope.output.data.DataReader;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.file.OutputFile;
import org.rdmascope.source.file.OutputGuard;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.text.Words;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        description =
                "Write the bytes of a message, of a storage command or of a whole connection. docs/data.md explains it.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope data capture.pcap --frame 120 > message.bin",
            "  rdmascope data capture.pcap --frame 120 --command -w blocks.bin",
            "  rdmascope data capture.pcap --connection 1"
        })
public final class DataCommand extends Subcommand {
    private static final int MOST_TOLD = 20;

    @Parameters(paramLabel = "CAPTURE", arity = "1..*", description = Input.CAPTURES)
    List<String> captures = new ArrayList<>();

    @Option(names = "--frame", paramLabel = "N", description = "The Send, WRITE or READ that this frame is part of.")
    @Nullable
    Long frame;

    @Option(
            names = "--command",
            description = "With --frame: all the data of its storage command, in the buffer's order.")
    boolean command;

    @Option(
            names = "--message",
            paramLabel = "K",
            description = "With --frame: which of several messages in one TCP segment; the first by default.")
    @Nullable
    Integer choice;

    @Option(
            names = "--connection",
            paramLabel = "N",
            description = "Every message of the connection with this id, as a hex dump unless -o is given.")
    @Nullable
    Integer connection;

    @Option(
            names = {"-x", "--hex"},
            description = "Print a hex dump, as a terminal always gets.")
    boolean hex;

    @Option(names = "-w", paramLabel = "FILE", description = "Write to this file, readable only by you.")
    @Nullable
    Path file;

    @Option(names = "-o", paramLabel = "DIR", description = "Write a file for each message into this folder.")
    @Nullable
    Path folder;

    @Mixin
    Input input = new Input();

    private long lacks;

    @Override
    public int run(Console console) throws IOException {
        if ((frame == null) == (connection == null)
                || (frame == null && (command || choice != null))
                || (command && choice != null)) {
            throw new UsageException("give --frame N, with --command or --message if need be, or --connection N");
        }
        if ((frame != null && frame < 1) || (choice != null && choice < 1)) {
            throw new UsageException("frames and messages count from 1");
        }
        if (folder != null && (file != null || hex)) {
            throw new UsageException("-o writes files of its own, and takes neither -w nor --hex");
        }
        List<Path> inputs = Input.files(captures);
        OutputGuard.checkStandardOutput(inputs);
        Consumer<String> tell = lack -> {
            if (++lacks <= MOST_TOLD) {
                console.complain(Words.printable(lack));
            }
        };
        boolean isText = hex || connection != null || (file == null && console.isTerminal());
        if (folder != null) {
            read(console, DataOutput.files(folder, inputs, tell));
        } else if (file == null) {
            console.endWithReader(true);
            read(console, isText ? DataOutput.hex(console.out(), tell) : DataOutput.raw(console.out(), tell));
        } else {
            OutputGuard.check(file, OutputKind.PACKET_FIELDS, inputs);
            try (OutputFile output = open(file)) {
                read(console, isText ? DataOutput.hex(output.stream(), tell) : DataOutput.raw(output.stream(), tell));
                output.finish();
            }
        }
        if (lacks > MOST_TOLD) {
            console.complain("and " + (lacks - MOST_TOLD) + " more");
        }
        if (lacks > 0 && !isText && folder == null) {
            console.complain("the output ends before the first byte that is missing; --hex and -o give the rest");
        }
        return lacks > 0 ? ExitStatus.BAD_INPUT : ExitStatus.OK;
    }

    private static OutputFile open(Path named) throws IOException {
        try {
            return OutputFile.growing(named, OutputKind.PACKET_FIELDS);
        } catch (IOException e) {
            throw FileErrors.cannotWrite(named, e);
        }
    }

    private void read(Console console, DataOutput output) throws IOException {
        try (Input.Repeatable capture = input.repeatable(console, captures, frame != null)) {
            DataReader reader = new DataReader(capture::open, input.options(), () -> false);
            if (frame == null) {
                reader.connection(Objects.requireNonNull(connection), output);
            } else if (command) {
                reader.command(frame, output);
            } else {
                int messages = reader.message(frame, choice == null ? 1 : choice, output);
                if (messages > 1 && choice == null) {
                    console.complain("frame " + frame + " is part of " + messages
                            + " messages, and this is the first; --message chooses another");
                }
            }
        } catch (DataReader.Absent e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
