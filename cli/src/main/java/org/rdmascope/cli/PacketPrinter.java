package org.rdmascope.cli;

import java.io.IOException;
import org.rdmascope.fields.DissectedFrame;
import org.rdmascope.fields.Effort;
import org.rdmascope.fields.TextBuffer;

/** One way of showing packets. It appends to a buffer, which its caller writes out. */
interface PacketPrinter {
    Effort effort();

    default void begin(TextBuffer out) throws IOException {}

    void print(DissectedFrame packet, TextBuffer out) throws IOException;

    default void end(TextBuffer out) throws IOException {}
}
