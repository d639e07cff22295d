package org.rdmascope.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.capture.CaptureException;
import org.rdmascope.capture.Captures;
import org.rdmascope.capture.FrameSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import picocli.CommandLine.Option;

/** Where the frames come from and how to decode them: the part that every reading command shares. */
final class Input {
    @Option(
            names = "-d",
            paramLabel = "RULE",
            description = "Decode as: udp.port==N,infiniband or rdma.port==N,PROTOCOL.")
    List<String> decodeAs = new ArrayList<>();

    Options options() {
        return Options.DEFAULT;
    }

    /** Runs the engine over the captures to their end. A failure to read is thrown after the engine has finished. */
    void read(Console console, List<String> captures, Engine engine) throws IOException {
        String name = captures.get(0);
        try (FrameSource source = name.equals("-") ? Captures.open(console.in()) : Captures.open(Path.of(name))) {
            engine.run(source);
        } catch (CaptureException e) {
            throw new CaptureException((name.equals("-") ? "standard input" : name) + ": " + e.getMessage());
        }
    }
}
