package org.rdmascope.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.rdmascope.capture.CaptureException;
import org.rdmascope.capture.Captures;
import org.rdmascope.capture.Frame;
import org.rdmascope.capture.FrameSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import picocli.CommandLine.Option;

/** Where the frames come from and how to decode them: the part that every reading command shares. */
final class Input {
    @Option(
            names = "-d",
            paramLabel = "RULE",
            description = "Decode as: udp.port==N,infiniband or rdma.port==N,iser|nvme|rpc|smb-direct|srp|none.")
    List<String> decodeAs = new ArrayList<>();

    Options options() {
        return DecodeAs.options(decodeAs);
    }

    /** Runs the engine over the captures to their end. A failure to read is thrown after the engine has finished. */
    void read(Console console, List<String> captures, Engine engine) throws IOException {
        try (FrameSource source = open(console, captures.get(0), Long.MAX_VALUE)) {
            engine.run(source);
        }
    }

    /** At most {@code limit} frames of a file, or of standard input for {@code -}. Its errors name the capture. */
    FrameSource open(Console console, String capture, long limit) throws IOException {
        boolean standard = capture.equals("-");
        String name = standard ? "standard input" : capture;
        try {
            InputStream stream = standard ? console.in() : Captures.stream(Path.of(capture));
            if (console.status().isEnabled()) {
                stream = new Progress(
                                console.status(),
                                "Reading",
                                standard ? 0 : Path.of(capture).toFile().length())
                        .watch(stream);
            }
            try {
                return new Named(Captures.open(stream), name, limit);
            } catch (IOException e) {
                stream.close();
                throw e;
            }
        } catch (IOException e) {
            throw named(name, e);
        }
    }

    private static CaptureException named(String name, IOException cause) {
        return new CaptureException(name + ": " + cause.getMessage());
    }

    private static final class Named implements FrameSource {
        private final FrameSource source;
        private final String name;
        private long left;

        Named(FrameSource source, String name, long limit) {
            this.source = source;
            this.name = name;
            this.left = limit;
        }

        @Override
        public boolean next(Frame frame) throws IOException {
            try {
                return left-- > 0 && source.next(frame);
            } catch (IOException e) {
                throw named(name, e);
            }
        }

        @Override
        public OptionalLong drops() {
            return source.drops();
        }

        @Override
        public void close() throws IOException {
            source.close();
        }
    }
}
