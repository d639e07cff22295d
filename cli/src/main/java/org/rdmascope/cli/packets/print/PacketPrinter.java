package org.rdmascope.cli.packets.print;

import java.io.IOException;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;

/** One way of showing packets. It appends to a buffer, which its caller writes out. */
public interface PacketPrinter {
    AnalysisLevel effort();

    default void begin(TextBuffer out) throws IOException {}

    void print(DissectedFrame packet, TextBuffer out) throws IOException;

    default void end(TextBuffer out) throws IOException {}
}
