package org.rdmascope.cli.packets;

import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.Progress;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Finding;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;
import org.rdmascope.store.Subset;

/** Reads a capture into a sink, in one pass or, through a store on disk, in two. */
final class PacketRun {
    private static final int PROGRESS_STEP = 1 << 12;

    private final Console console;
    private final Reading source;
    private final PacketSink sink;
    private final @Nullable CaptureWriter writer;
    private @Nullable IOException damage;

    PacketRun(Console console, Reading source, PacketSink sink, @Nullable CaptureWriter writer) {
        this.console = console;
        this.source = source;
        this.sink = sink;
        this.writer = writer;
    }

    /** @param batched whether packets may wait for those after them, which lets a second thread print */
    void inOnePass(Options options, boolean batched) throws IOException {
        sink.saveTo(writer);
        sink.begin();
        // With nothing to track, the first thread has only the printing to do.
        if (batched && options.tracking()) {
            try (Relay relay = new Relay(sink)) {
                read(options, relay);
            }
        } else {
            read(options, sink);
        }
        finish();
    }

    /** @param file null for a stream */
    void inTwoPasses(Options options, @Nullable Path file, boolean keepSetup) throws IOException {
        try (PacketStore store = PacketStore.create(options, file)) {
            read(options, store);
            sink.begin();
            try (Progress progress = new Progress(console.status(), "Second pass", store.count())) {
                Predicate<DissectedFrame> shown = packet -> {
                    if (packet.frame().number % PROGRESS_STEP == 0) {
                        progress.update(packet.frame().number);
                    }
                    return sink.test(packet);
                };
                if (writer != null) {
                    report(Subset.save(store, shown, keepSetup, writer));
                } else {
                    StoreReader reader = store.reader();
                    for (long number = 1; number <= store.count(); number++) {
                        boolean unused = shown.test(reader.read(number));
                    }
                }
            }
        }
        finish();
    }

    private void report(Subset.Saved saved) {
        if (saved.setup() > 0) {
            console.complain("saved " + saved.chosen() + " matching and " + saved.setup()
                    + " set-up frames or acknowledgments; --no-setup leaves those out");
        }
    }

    /** A damaged capture is reported only after everything before the damage has been shown. */
    private void read(Options options, PacketListener listener) throws IOException {
        try {
            Bus results = new Bus().on(Finding.class, finding -> {
                if (finding.rule() == CaptureRule.ANALYSIS_LIMIT) {
                    console.complain(finding.summary() + ", so some frames may lack rdma.* fields");
                }
            });
            source.run(new Engine(options, results, listener), now -> sink.flush());
        } catch (IOException e) {
            damage = e;
        }
    }

    private void finish() throws IOException {
        sink.end();
        OptionalLong drops = source.drops();
        if (writer != null && drops.isPresent()) {
            writer.setDrops(drops.getAsLong());
        }
        if (damage != null) {
            throw damage;
        }
    }
}
