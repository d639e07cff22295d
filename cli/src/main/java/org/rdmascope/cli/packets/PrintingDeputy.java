package org.rdmascope.cli.packets;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.rdmascope.cli.packets.print.PacketPrinter;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.filter.Filter;

/** Filters and prints frames on the thread that decoded them, so that only text crosses to another core. */
final class PrintingDeputy implements PacketListener.Deputy {
    private final Filter filter;
    private final PacketPrinter printer;
    private final Consumer<byte[]> out;
    private final TextBuffer text = new TextBuffer();

    PrintingDeputy(Filter filter, PacketPrinter printer, Consumer<byte[]> out) {
        this.filter = filter;
        this.printer = printer;
        this.out = out;
    }

    @Override
    public void packet(DissectedFrame packet) {
        try {
            if (filter.test(packet)) {
                printer.print(packet, text);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Runnable handOver() {
        byte[] printed = Arrays.copyOf(text.array(), text.size());
        text.clear();
        return () -> out.accept(printed);
    }
}
