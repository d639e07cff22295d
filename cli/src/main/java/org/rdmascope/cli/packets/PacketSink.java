package org.rdmascope.cli.packets;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.packets.print.PacketPrinter;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.HiddenProtocols;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Excerpt;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.source.host.HostBlock;

/** Takes each frame through the filter to the printers and the statistics, and their text to standard output. */
final class PacketSink implements PacketListener, Predicate<DissectedFrame> {
    private static final int CHUNK = 1 << 16;

    private final Filter filter;
    private final PacketPrinter[] printers;
    private final PacketPrinter[] statistics;
    private final OutputStream out;
    private final int flushAt;
    private final TextBuffer text = new TextBuffer();
    private final DissectedFrame current = new DissectedFrame();
    private @Nullable CaptureWriter writer;
    private @Nullable HiddenProtocols hidden;

    /** @param promptly whether to write after each packet */
    PacketSink(
            Filter filter,
            List<PacketPrinter> printers,
            List<PacketPrinter> statistics,
            OutputStream out,
            boolean promptly) {
        this.filter = filter;
        this.printers = printers.toArray(new PacketPrinter[0]);
        this.statistics = statistics.toArray(new PacketPrinter[0]);
        this.out = out;
        flushAt = promptly ? 0 : CHUNK;
    }

    AnalysisLevel effort() {
        AnalysisLevel effort = AnalysisLevel.of(filter.fields());
        for (PacketPrinter printer : printers) {
            effort = effort.and(printer.effort());
        }
        for (PacketPrinter statistic : statistics) {
            effort = effort.and(statistic.effort());
        }
        return effort;
    }

    /** Also saves each frame that passes the filter. */
    void saveTo(@Nullable CaptureWriter capture) {
        writer = capture;
        if (capture != null && !filter.fields().isEmpty()) {
            capture.addComment(Excerpt.FILTERED);
        }
    }

    void hide(@Nullable HiddenProtocols protocols) {
        hidden = protocols;
    }

    void begin() throws IOException {
        for (PacketPrinter printer : printers) {
            printer.begin(text);
        }
    }

    @Override
    public void packet(Frame frame, Dissection dissection) {
        boolean unused = test(current.advance(frame, dissection));
    }

    @Override
    public @Nullable Deputy deputy() {
        boolean onlyPrints =
                printers.length == 1 && statistics.length == 0 && writer == null && hidden == null && flushAt > 0;
        PacketPrinter twin = onlyPrints ? printers[0].twin() : null;
        return twin == null || filter.fields().stream().anyMatch(DissectedFrame::dependsOnDisplay)
                ? null
                : new PrintingDeputy(filter.twin(), twin, this::write);
    }

    private void write(byte[] printed) {
        try {
            if (text.append(printed).size() > flushAt) {
                text.drainTo(out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void block(CustomBlock block) {
        try {
            if (writer != null
                    && (filter.fields().isEmpty() || Excerpt.endIn(block).isEmpty())) {
                writer.write(filter.fields().isEmpty() ? block : HostBlock.forSubset(block));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Shows the frame if it passes the filter, and says whether it did. */
    @Override
    public boolean test(DissectedFrame whole) {
        DissectedFrame packet = hidden == null ? whole : hidden.apply(whole);
        try {
            for (PacketPrinter statistic : statistics) {
                statistic.print(packet, text);
            }
            if (!filter.test(packet)) {
                return false;
            }
            for (PacketPrinter printer : printers) {
                printer.print(packet, text);
            }
            packet.setDisplayedTime(packet.frame().time);
            if (writer != null) {
                writer.write(packet.frame());
                if (flushAt == 0) {
                    writer.flush();
                }
            }
            if (text.size() > flushAt) {
                text.drainTo(out);
            }
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void flush() throws IOException {
        text.drainTo(out);
        if (writer != null) {
            writer.flush();
        }
    }

    void end() throws IOException {
        for (PacketPrinter printer : printers) {
            printer.end(text);
        }
        for (PacketPrinter statistic : statistics) {
            statistic.end(text);
        }
        text.drainTo(out);
    }
}
