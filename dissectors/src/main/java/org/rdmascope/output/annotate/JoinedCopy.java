package org.rdmascope.output.annotate;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.Lane;
import org.rdmascope.source.Origin;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;

/**
 * Writes several files as one pcapng while they are analysed, since the analysis decides the order of their frames. Each
 * point of capture keeps interfaces of its own.
 */
public final class JoinedCopy implements FrameSource {
    private static final int MOST_COMMENTS = 4096;

    private record Place(@Nullable Lane lane, int interfaceId) {}

    private final FrameSource source;
    private final CaptureWriter out;
    private final Map<Place, Integer> interfaces = new HashMap<>();
    private final Set<String> comments = new LinkedHashSet<>();
    private final Frame copy = new Frame();

    public JoinedCopy(FrameSource source, OutputStream to) {
        this.source = source;
        out = CaptureWriter.to(to, CaptureFormat.PCAPNG);
    }

    /** What the files say about the capture as a whole. The copy lacks it, since it is known only in the end. */
    public List<String> captureComments() {
        return List.copyOf(comments);
    }

    @Override
    public boolean next(Frame frame) throws IOException {
        if (!source.next(frame)) {
            return false;
        }
        Origin origin = frame.origin;
        if (comments.size() < MOST_COMMENTS) {
            comments.addAll(origin.captureComments());
        }
        copy.point(frame);
        copy.interfaceId =
                interfaces.computeIfAbsent(new Place(frame.lane, frame.interfaceId), unused -> interfaces.size());
        copy.origin = new Origin(
                "",
                copy.interfaceId,
                origin.interfaceName(),
                origin.interfaceDescription(),
                origin.bitsPerSecond(),
                origin.interfaceComments(),
                List.of());
        try {
            out.write(copy);
        } catch (IOException e) {
            throw new UncheckedIOException(e); // It is no damage of the input.
        }
        return true;
    }

    @Override
    public void onCustomBlock(Consumer<CustomBlock> listener) {
        source.onCustomBlock(block -> {
            try {
                out.write(block);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            listener.accept(block);
        });
    }

    @Override
    public OptionalLong drops() {
        return source.drops();
    }

    @Override
    public void close() throws IOException {
        try (source;
                out) {
            source.drops().ifPresent(out::setDrops);
        }
    }
}
