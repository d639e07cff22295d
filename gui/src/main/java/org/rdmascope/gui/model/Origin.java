package org.rdmascope.gui.model;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.rdmascope.source.live.Plan;
import org.rdmascope.source.live.Source;
import org.rdmascope.text.Words;

/** Where a capture's packets come from. */
public sealed interface Origin {
    String name();

    /** The files that must not be overwritten. */
    List<Path> files();

    /** Whether it can be opened again, to reload or restart it. */
    boolean isRepeatable();

    /** Whether its packets are written to files as they arrive. */
    default boolean isRecorded() {
        return this instanceof Live live && live.plan().destination() != null;
    }

    /** One file, or several that are read as one. */
    record Stored(List<Path> files) implements Origin {
        @Override
        public String name() {
            return files.get(0).getFileName()
                    + (files.size() == 1 ? "" : " and " + Words.count(files.size() - 1L, "other"));
        }

        @Override
        public boolean isRepeatable() {
            return true;
        }
    }

    /** {@code files} is empty unless a file keeps the packets. */
    record Live(Source source, List<Path> files, boolean isRepeatable, Plan plan) implements Origin {
        @Override
        public String name() {
            return files.isEmpty() ? source.name() : String.valueOf(files.get(0).getFileName());
        }
    }

    static Origin of(List<Path> files) {
        return files.size() == 1 && Source.isPipe(files.get(0))
                ? live(Source.pipe(files.get(0)))
                : new Stored(List.copyOf(files));
    }

    static Origin live(Source source) {
        return live(source, Plan.UNLIMITED);
    }

    static Origin live(Source source, Plan plan) {
        return new Live(source, List.of(), true, plan);
    }

    static Origin growing(Path file) {
        return new Live(Source.growingFile(file), List.of(file), true, Plan.UNLIMITED);
    }

    static Origin standardInput(InputStream in) {
        return new Live(Source.stream("standard input", in), List.of(), false, Plan.UNLIMITED);
    }
}
