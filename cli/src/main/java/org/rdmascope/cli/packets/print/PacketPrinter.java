package org.rdmascope.cli.packets.print;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;

/** One way of showing packets. It appends to a buffer, which its caller writes out. */
public interface PacketPrinter {
    AnalysisLevel effort();

    default void begin(TextBuffer out) throws IOException {}

    void print(DissectedFrame packet, TextBuffer out) throws IOException;

    /** Another for a second thread; null if what it prints of a packet depends on what it printed before. */
    default @Nullable PacketPrinter twin() {
        return null;
    }

    default void end(TextBuffer out) throws IOException {}
}
