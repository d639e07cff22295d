package org.rdmascope.cli;

import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.packet.fields.FieldNames;

/** Loads and links the engine on a second core while the first one parses the arguments. Each takes a tenth of a second. */
final class Preloader extends Thread {
    private final boolean analyses;

    Preloader(boolean analyses) {
        super("rdmascope preloader");
        this.analyses = analyses;
        setDaemon(true);
    }

    @Override
    public void run() {
        if (!analyses) {
            FieldNames.find("");
        }
        new Engine(new Options(Set.of(), Map.of(), analyses, true), new Bus(), null).finish(OptionalLong.empty());
    }

    /** Two threads that initialise the same classes at once could wait for each other for ever. */
    void await() {
        try {
            join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
