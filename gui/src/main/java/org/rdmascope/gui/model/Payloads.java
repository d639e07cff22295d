package org.rdmascope.gui.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.follow.Conversation;
import org.rdmascope.output.data.DataOutput;
import org.rdmascope.output.data.DataReader;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.Scratch;
import org.rdmascope.store.StoredSource;
import org.rdmascope.store.WholeFile;
import org.rdmascope.text.Words;

/** The bytes of messages, commands and conversations, for which the capture is read again. */
public final class Payloads {
    /** {@code message} is which of those that the frame is part of, from 1; or 0 for the data of its command. */
    public record Wanted(long frame, int message, boolean asHex) {}

    /**
     * What was written.
     *
     * @param lack in words; empty if the capture holds it all
     * @param messages how many the frame is part of
     */
    private record Saved(String title, String lack, long unbroken, int messages) {}

    private final Reading reading;
    private final Exports exports;
    private final Background background;
    private final List<Following> open = new ArrayList<>();
    private Consumer<Following> shown = following -> {};

    Payloads(Reading reading, Exports exports, Background background) {
        this.reading = reading;
        this.exports = exports;
        this.background = background;
    }

    /** The listener shows each conversation that is followed, and closes it. */
    public void onFollow(Consumer<Following> listener) {
        shown = listener;
    }

    private DataReader reader(BooleanSupplier hasEnough) {
        return new DataReader(
                this::source,
                reading.options,
                () -> Thread.currentThread().isInterrupted() || hasEnough.getAsBoolean());
    }

    /** Files are read as they were at first, since the index keeps neither their hosts' snapshots nor how their taps align. */
    private FrameSource source() throws IOException {
        return reading.origin instanceof Origin.Stored stored
                ? new StoredFrames(stored.files(), reading.options.otherRocePorts(), new RightOfWay())
                : new StoredSource(reading.capture.store());
    }

    /** The focus has a connection. */
    public void follow(Focus focus) {
        try {
            Scratch scratch = reading.capture.scratch();
            Conversation conversation =
                    new Conversation(scratch, scratch.parent().toFile().getUsableSpace() / 4);
            Following following = new Following(
                    focus,
                    conversation,
                    reader(conversation::isFull),
                    reading.capture.store().count(),
                    background);
            open.add(following);
            shown.accept(following);
        } catch (IOException e) {
            background.report("Cannot follow the connection", e);
        }
    }

    /** As a hex dump, in which what the capture lacks is named. */
    public void saveConversation(Path file, int connection) {
        AtomicLong lacks = new AtomicLong();
        exports.run(
                file,
                OutputKind.PACKET_FIELDS,
                () -> {
                    WholeFile.write(file, OutputKind.PACKET_FIELDS, out -> {
                        reader(() -> false)
                                .connection(connection, DataOutput.hex(out, lack -> lacks.incrementAndGet()));
                        Interrupts.check();
                    });
                    return lacks.get();
                },
                count -> background.notice.set("Saved connection " + connection + " to " + file
                        + (count == 0 ? "" : ", with " + Words.count(count, "hole") + " named in it")));
    }

    public void save(Path file, Wanted wanted) {
        exports.run(file, OutputKind.PACKET_FIELDS, () -> write(file, wanted), saved -> {
            boolean isAmbiguous = saved.messages() > 1;
            background.notice.set("Saved " + (saved.lack().isEmpty() ? "the " : "part of the ") + saved.title()
                    + (isAmbiguous
                            ? " (message " + wanted.message() + " of " + saved.messages() + " in that frame)"
                            : "")
                    + " to " + file);
            if (!saved.lack().isEmpty()) {
                background.report(new Problem(
                        "The data is not whole",
                        saved.lack() + ".\n\n"
                                + (wanted.asHex()
                                        ? "The hex dump names each hole."
                                        : "The file ends before the first byte that is missing, after "
                                                + Words.count(saved.unbroken(), "byte")
                                                + ". Export a hex dump to get the rest.")));
            }
        });
    }

    /** Nothing is written unless the data is found. */
    private Saved write(Path file, Wanted wanted) throws IOException {
        List<Saved> written = new ArrayList<>();
        DataReader.Receiver receiver = data -> {
            // A reading that was cancelled hands over what it had.
            Interrupts.check();
            WholeFile.write(
                    file,
                    OutputKind.PACKET_FIELDS,
                    out -> (wanted.asHex() ? DataOutput.hex(out, lack -> {}) : DataOutput.raw(out, lack -> {}))
                            .extract(data));
            written.add(new Saved(
                    Words.printable(data.title()),
                    data.isWhole() ? "" : data.lackInWords(),
                    data.unbroken().length(),
                    1));
        };
        int messages = 1;
        if (wanted.message() == 0) {
            reader(() -> false).command(wanted.frame(), receiver);
        } else {
            messages = reader(() -> false).message(wanted.frame(), wanted.message(), receiver);
        }
        if (written.isEmpty()) {
            throw new IOException("the capture has changed since it was opened");
        }
        Saved saved = written.get(0);
        return new Saved(saved.title(), saved.lack(), saved.unbroken(), messages);
    }

    void update() {
        open.removeIf(Following::isClosed);
        open.forEach(Following::update);
    }

    void close() {
        open.forEach(Following::close);
    }
}
