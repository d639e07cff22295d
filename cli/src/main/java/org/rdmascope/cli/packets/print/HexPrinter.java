package org.rdmascope.cli.packets.print;

import java.util.List;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.HexLines;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.source.Frame;

/** {@code -x}: the bytes of the frame and of each message reassembled in it. */
public final class HexPrinter implements PacketPrinter {

    private final boolean afterLine;

    public HexPrinter(boolean afterLine) {
        this.afterLine = afterLine;
    }

    @Override
    public AnalysisLevel effort() {
        return AnalysisLevel.TRACKING;
    }

    @Override
    public void print(DissectedFrame packet, TextBuffer out) {
        Frame frame = packet.frame();
        List<Dissection.Source> messages = packet.dissection().reassembled();
        int size = frame.captured - frame.pseudoHeader;
        out.append(afterLine ? "\n" : "").append(messages.isEmpty() ? "" : "Frame (" + size + " bytes):\n");
        dump(frame.bytes, frame.offset + frame.pseudoHeader, size, out);
        for (Dissection.Source message : messages) {
            out.append(message.label() + " (" + message.bytes().length + " bytes):\n");
            dump(message.bytes(), 0, message.bytes().length, out);
        }
        out.append('\n');
    }

    private static void dump(byte[] bytes, int offset, int length, TextBuffer out) {
        HexLines.append(bytes, offset, length, 0, 4, out);
    }
}
