package org.rdmascope.gui.model;

import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.follow.Conversation;
import org.rdmascope.browse.follow.ConversationLine;
import org.rdmascope.output.data.DataReader;
import org.rdmascope.source.CaptureException;

/** One connection's conversation, a page at a time, while it is read out of the capture. */
public final class Following {
    /** {@code focus} is the frame to bring into sight, or 0. */
    public record Page(
            long number, Conversation.Direction direction, boolean isHex, List<ConversationLine> lines, long focus) {}

    private record Request(long number, long frame, Conversation.Direction direction, boolean isHex) {}

    public final int connection;
    public final Conversation conversation;
    public final ObjectProperty<Conversation.Direction> direction =
            new SimpleObjectProperty<>(Conversation.Direction.BOTH);
    public final BooleanProperty hex = new SimpleBooleanProperty(true);

    /** Null until the reading has come to the frame that was asked for. */
    public final ObjectProperty<Page> page = new SimpleObjectProperty<>();

    /** Changes when there is something new to tell. */
    public final LongProperty version = new SimpleLongProperty();

    private final Lane reading;
    private final Lane paging;
    private @Nullable Request asked;
    private long number;

    /** The frame whose page is wanted; 0 once the user turns the pages. */
    private long frame;

    private String cut = "";
    private boolean closed;

    Following(Focus focus, Conversation conversation, DataReader reader, long frames, Background background) {
        connection = focus.connection();
        frame = focus.frame();
        this.conversation = conversation;
        paging = new Lane(background, "Turning the page");
        reading = new Lane(background, "Following")
                .measuredBy(() -> (double) conversation.reached() / (double) Math.max(1, frames))
                .whenCancelled(() -> cut = "The reading was cut short.");
        reading.run(
                () -> {
                    try {
                        reader.connection(connection, conversation);
                        return conversation.isFull() ? "The rest has no room in the temporary folder." : "";
                    } catch (CaptureException e) {
                        return "The capture breaks off.";
                    }
                },
                why -> {
                    cut = why;
                    update();
                });
        direction.subscribe(this::update);
        hex.subscribe(this::update);
    }

    public boolean isReading() {
        return reading.isBusy();
    }

    /** Why it ends early, as a sentence; empty if it does not. */
    public String cut() {
        return cut;
    }

    /** Keeps this frame's message in sight when the direction or the form changes. */
    public void keepInSight(long its) {
        frame = its;
    }

    public void turnTo(long wanted) {
        number = Math.max(0, Math.min(wanted, conversation.pageCount(direction.get()) - 1));
        frame = 0;
        asked = null;
        update();
    }

    void update() {
        version.set(2 * conversation.version() + (isReading() ? 0 : 1));
        if (closed || (isReading() && conversation.reached() <= frame && page.get() == null)) {
            return;
        }
        if (asked == null || asked.direction() != direction.get() || asked.isHex() != hex.get()) {
            boolean isOtherList = asked != null
                    && asked.direction() != direction.get()
                    && frame == 0
                    && page.get() != null
                    && !page.get().lines().isEmpty();
            asked = new Request(
                    number, isOtherList ? page.get().lines().get(0).frame() : frame, direction.get(), hex.get());
        }
        Request wanted = asked;
        paging.keepFresh(
                wanted,
                conversation.version(),
                () -> {
                    long at = wanted.frame() == 0
                            ? wanted.number()
                            : conversation.pageOf(wanted.direction(), wanted.frame());
                    return new Page(
                            at,
                            wanted.direction(),
                            wanted.isHex(),
                            conversation.page(wanted.direction(), at, wanted.isHex()),
                            wanted.frame());
                },
                fresh -> {
                    number = fresh.number();
                    if (!fresh.equals(page.get())) {
                        page.set(fresh);
                    }
                });
    }

    boolean isClosed() {
        return closed;
    }

    public void close() {
        closed = true;
        reading.stop();
        paging.stop();
        Lane.discard(conversation);
    }
}
