package org.rdmascope.cli.input;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.Progress;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.DecodeAs;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.grammar.Grammar;
import org.rdmascope.model.flow.FlowOptions;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.ForwardingSource;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.TemporaryFolder;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.file.Captures;
import org.rdmascope.source.file.JoinedFiles;
import org.rdmascope.source.file.OutputGuard;
import org.rdmascope.source.live.Source;
import org.rdmascope.taps.CaptureSet;
import picocli.CommandLine.Option;

/** Where the frames come from and how to decode them: the part that every reading command shares. */
public final class Input {
    public static final String STANDARD = "standard input";
    public static final String CAPTURES = "A capture file, several to be read as one, or - for standard input.";

    @Option(
            names = "-d",
            paramLabel = "RULE",
            description = "Decode as: udp.port==N,infiniband or rdma.port==N,iser|nvme|rpc|smb-direct|srp|none.")
    public List<String> decodeAs = new ArrayList<>();

    @Option(
            names = "--link-speed",
            paramLabel = "SPEED",
            converter = Quantities.Speed.class,
            description = "The captured link's speed, such as 25G, which sets how long a pause lasts.")
    long linkSpeed;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description =
                    "How many threads to use; by default one for each core. The output is the same for any number.")
    int threads = Runtime.getRuntime().availableProcessors();

    /** Set by {@link GrammarFlags}, for the commands that have them. */
    List<Grammar> grammars = List.of();

    public int threads() {
        if (threads < 1) {
            throw new UsageException("--threads needs a number above 0");
        }
        return threads;
    }

    public Options options() {
        try {
            return DecodeAs.options(decodeAs, grammars).with(new FlowOptions(linkSpeed, 0));
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    /** Runs the engine over the captures to their end. A failure to read is thrown after the engine has finished. */
    public void read(Console console, List<String> captures, Engine engine) throws IOException {
        OutputGuard.checkStandardOutput(files(captures));
        try (FrameSource source = open(console, captures, Long.MAX_VALUE)) {
            engine.run(source);
        }
    }

    /** At most {@code limit} frames of one capture, or of several files as one. */
    public FrameSource open(Console console, List<String> captures, long limit) throws IOException {
        if (captures.size() == 1) {
            return open(console, file(console, captures.get(0)), limit);
        }
        List<CaptureFile> files = new ArrayList<>(CaptureFile.ofAll(files(captures)));
        if (captures.contains("-")) {
            files.add(new CaptureFile(STANDARD, console::in, true));
        }
        FrameSource source = CaptureSet.together(files, options().otherRocePorts());
        return new Named(console, source, null, limit, spareThreads(source, files));
    }

    /** Captures that can be opened again and again. */
    public final class Repeatable implements Closeable {
        private final Console console;
        private final List<String> names = new ArrayList<>();
        private final List<Path> copies = new ArrayList<>();

        private Repeatable(Console console) {
            this.console = console;
        }

        public FrameSource open() throws IOException {
            return Input.this.open(console, names, Long.MAX_VALUE);
        }

        private String copyOf(String pipe) throws IOException {
            Path copy = Files.createTempFile(TemporaryFolder.path(), "rdmascope-", ".capture");
            copies.add(copy);
            copy.toFile().deleteOnExit();
            try (InputStream in = pipe.equals("-") ? console.in() : Captures.stream(Path.of(pipe));
                    OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return copy.toString();
        }

        @Override
        public void close() throws IOException {
            for (Path copy : copies) {
                Files.deleteIfExists(copy);
            }
        }
    }

    /** With {@code twice}, a pipe is first copied to a private temporary file. */
    public Repeatable repeatable(Console console, List<String> captures, boolean twice) throws IOException {
        Repeatable all = new Repeatable(console);
        for (String name : captures) {
            all.names.add(twice && (name.equals("-") || Source.isPipe(Path.of(name))) ? all.copyOf(name) : name);
        }
        return all;
    }

    /** All but standard input. */
    public static List<Path> files(List<String> captures) {
        return captures.stream().filter(name -> !name.equals("-")).map(Path::of).toList();
    }

    private int spareThreads(FrameSource source, List<CaptureFile> files) {
        boolean severalLanes = source instanceof JoinedFiles joined && !joined.isOneLane();
        return severalLanes || files.stream().anyMatch(CaptureFile::isPipe) ? 0 : threads() - 1;
    }

    /** The file from which a store can read the frames again, if there is one. */
    public static @Nullable Path onlyFile(List<String> captures) {
        return captures.size() == 1 && !captures.get(0).equals("-") ? Path.of(captures.get(0)) : null;
    }

    /** A file, or standard input for {@code -}. */
    public static CaptureFile file(Console console, String capture) {
        return capture.equals("-") ? new CaptureFile(STANDARD, console::in, true) : CaptureFile.of(Path.of(capture));
    }

    /** At most {@code limit} frames of one capture. Its errors name it. */
    public FrameSource open(Console console, CaptureFile file, long limit) throws IOException {
        String name = file.name();
        try {
            long size = file.isPipe() ? 0 : Path.of(name).toFile().length();
            CaptureFile watched = new CaptureFile(
                    name,
                    () -> new Progress(console.status(), "Reading", size)
                            .watch(file.bytes().open()),
                    file.isPipe());
            FrameSource source = CaptureSet.alone(
                    console.status().isEnabled() ? watched : file, options().otherRocePorts());
            return new Named(console, source, name, limit, spareThreads(source, List.of(file)));
        } catch (IOException e) {
            throw named(name, e);
        }
    }

    private static CaptureException named(String name, IOException cause) {
        return new CaptureException(name + ": " + cause.getMessage());
    }

    private static final class Named extends ForwardingSource {
        private final Console console;
        private final @Nullable String name;
        private final int spareThreads;
        private long left;

        /** @param name null if the source names its own files */
        Named(Console console, FrameSource source, @Nullable String name, long limit, int spareThreads) {
            super(source);
            this.console = console;
            this.spareThreads = spareThreads;
            this.name = name;
            this.left = limit;
        }

        @Override
        public boolean next(Frame frame) throws IOException {
            try {
                return left-- > 0 && source.next(frame);
            } catch (IOException e) {
                console.endWithReader(false); // The damage must still be reported.
                throw name == null ? e : named(name, e);
            }
        }

        @Override
        public int spareThreads() {
            return spareThreads;
        }
    }
}
