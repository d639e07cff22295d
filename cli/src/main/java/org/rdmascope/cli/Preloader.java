package org.rdmascope.cli;

import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.packet.fields.FieldNames;

/** Loads and links the engine on a second core while the first one parses the arguments. Each takes a tenth of a second. */
final class Preloader extends Thread {
    private static @Nullable Preloader started;

    private final boolean analyses;

    private Preloader(boolean analyses) {
        super("rdmascope preloader");
        this.analyses = analyses;
        setDaemon(true);
    }

    static void start(boolean analyses) {
        started = new Preloader(analyses);
        started.start();
    }

    @Override
    public void run() {
        if (!analyses) {
            FieldNames.find("");
        }
        new Engine(new Options(Set.of(), Map.of(), analyses, true), new Bus(), null).finish(OptionalLong.empty());
    }

    /** Two threads that initialise the same classes at once could wait for each other for ever. */
    static void await() {
        try {
            if (started != null) {
                started.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
