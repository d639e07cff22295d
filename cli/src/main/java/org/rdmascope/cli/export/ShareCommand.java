package org.rdmascope.cli.export;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.Input;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Progress;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.output.share.Secret;
import org.rdmascope.output.share.ShareSummary;
import org.rdmascope.output.share.SharedCopy;
import org.rdmascope.source.file.OutputGuard;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.store.PacketStore;
import org.rdmascope.text.Words;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A copy of a capture for a vendor or a mailing list. */
@CommandLine.Command(
        description = "Write a copy without payloads, names or real addresses, in which the diagnosis is the same.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rdmascope share fault.pcap -w for-vendor.pcapng",
            "  rdmascope share host.pcap -w a.pcapng --key-file key"
        })
public final class ShareCommand extends Subcommand {
    private static final int STEPS = 1000;

    @Parameters(arity = "1..*", paramLabel = "CAPTURE", description = Input.CAPTURES)
    List<String> captures = new ArrayList<>();

    @Option(
            names = "-w",
            required = true,
            paramLabel = "FILE",
            description = "The copy: pcap if the name ends so, and else pcapng.")
    Path output = Path.of("");

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "A secret of at least 16 bytes. Copies made with the same one have the same pseudonyms.")
    @Nullable
    Path keyFile;

    @Option(names = "--annotate", description = "Add the copy's own verdict and findings as comments, for Wireshark.")
    boolean annotated;

    @Mixin
    Input input = new Input();

    @Override
    public int run(Console console) throws IOException {
        if (output.toString().equals("-")) {
            throw new UsageException("share prints what it removed, so -w must name a file");
        }
        if (annotated && output.toString().endsWith(".pcap")) {
            throw new UsageException("pcap has no place for comments; with --annotate, end the name in .pcapng");
        }
        List<Path> inputs = new ArrayList<>(Input.files(captures));
        if (keyFile != null) {
            inputs.add(keyFile);
        }
        OutputGuard.check(output, OutputKind.SHARED_CAPTURE, inputs);
        Secret secret = secret();
        Options options = input.options();
        List<CaptureResult> read = new ArrayList<>();
        Bus results = new Bus().on(CaptureResult.class, read::add);
        IOException damage = null;
        try (PacketStore store = PacketStore.create(options, Input.onlyFile(captures))) {
            try {
                input.read(console, captures, new Engine(options, results, store));
            } catch (IOException e) {
                if (store.count() == 0) {
                    throw e;
                }
                damage = e;
            }
            console.print(described(write(console, store, options, read.get(0).drops(), secret)));
        }
        if (damage != null) {
            throw damage;
        }
        return ExitStatus.OK;
    }

    private ShareSummary write(Console console, PacketStore store, Options options, @Nullable Long drops, Secret secret)
            throws IOException {
        try (Progress progress = new Progress(console.status(), "Copying", STEPS)) {
            OptionalLong lost = drops == null ? OptionalLong.empty() : OptionalLong.of(drops);
            DoubleConsumer shown = done -> progress.update((long) (done * STEPS));
            return annotated
                    ? SharedCopy.saveAnnotated(store, options, lost, secret, output, shown)
                    : SharedCopy.save(store, options, lost, secret, output, shown);
        }
    }

    private String described(ShareSummary summary) {
        return "Wrote " + Words.count(summary.frames(), "frame") + " to " + Words.printable(output.toString()) + ".\n"
                + String.join("\n", summary.paragraphs()) + "\n"
                + (annotated ? "Added: the copy's own verdict and findings, as comments.\n" : "");
    }

    private Secret secret() throws IOException {
        if (keyFile == null) {
            return Secret.random();
        }
        byte[] key;
        try (InputStream in = Files.newInputStream(keyFile)) {
            key = in.readNBytes(Secret.MAX_BYTES);
        } catch (IOException e) {
            throw new IOException("cannot read the key in " + keyFile, e);
        }
        if (key.length < Secret.MIN_BYTES) {
            throw new UsageException(
                    "the key needs at least " + Secret.MIN_BYTES + " bytes; make one with 'head -c 32 /dev/urandom'");
        }
        return new Secret(key);
    }
}
