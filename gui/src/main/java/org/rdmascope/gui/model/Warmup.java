package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.List;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.PacketRows;
import org.rdmascope.engine.Options;
import org.rdmascope.packet.fields.TimeFormat;
import org.rdmascope.store.Scratch;

/** Loads the engine's classes on another core while JavaFX starts, so that the first capture opens sooner. */
public final class Warmup {
    private Warmup() {}

    public static void start() {
        Thread unused = Background.start("warm-up", () -> {
            try (IndexedCapture empty = new IndexedCapture("", null, Options.DEFAULT, Scratch.standard())) {
                new PacketRows(
                        empty.store(), new PacketRows.Style(TimeFormat.RELATIVE, 0, List.of(), ColourRule.STANDARD));
            } catch (IOException e) {
                // Opening a capture meets the same failure, and reports it.
            }
        });
    }
}
