package org.rdmascope.gui.model;

import java.util.BitSet;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.browse.commands.Choice;
import org.rdmascope.browse.commands.CommandContrast;
import org.rdmascope.browse.commands.CommandIndex;
import org.rdmascope.browse.commands.CommandSummary;
import org.rdmascope.browse.commands.HeatMap;
import org.rdmascope.browse.commands.TimeLine;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.TimeSpan;

/** Where the time of the I/O table's commands goes. Only the part in front is worked out. */
public final class CommandOverview {
    /** What stands below the table. */
    public enum Part {
        SUMMARY,
        HEAT_MAP,
        TIME_LINE,
        COMMAND
    }

    private static final BitSet NOBODY = new BitSet();

    public final ObjectProperty<Part> part = new SimpleObjectProperty<>(Part.SUMMARY);

    /** Of both drawings. */
    public final Zoom zoom = new Zoom();

    /** Each is null until it has been worked out. */
    public final ObjectProperty<CommandSummary> summary = new SimpleObjectProperty<>();

    public final ObjectProperty<HeatMap> heatMap = new SimpleObjectProperty<>();
    public final ObjectProperty<TimeLine> timeLine = new SimpleObjectProperty<>();
    public final ObjectProperty<CommandContrast> contrast = new SimpleObjectProperty<>();

    /** Null while no commands are chosen. */
    public final ObjectProperty<Choice> choice = new SimpleObjectProperty<>();

    private record Drawing(
            Part part, CommandIndex index, TimeSpan span, int columns, int rows, Optional<Choice> marked) {}

    private final IndexedCapture capture;
    private final ResultTable<CommandResult> table;
    private final Lane summing;
    private final Lane indexing;
    private final Lane drawing;
    private final Lane choosing;
    private final Lane comparing;
    private @Nullable CommandIndex index;
    private @Nullable RowQuery<CommandResult> indexed;
    private BitSet pickedRows = NOBODY;
    private int columns;
    private int rows;
    private volatile double summed;
    private volatile double indexedPart;

    CommandOverview(IndexedCapture capture, ResultTable<CommandResult> table, Background background) {
        this.capture = capture;
        this.table = table;
        summing = new Lane(background, "Summing up").measuredBy(() -> summed);
        indexing = new Lane(background, "Placing the commands")
                .measuredBy(() -> indexedPart)
                .whenCancelled(this::dropChoice);
        drawing = new Lane(background, "Drawing");
        choosing = new Lane(background, "Choosing");
        comparing = new Lane(background, "Comparing").whenCancelled(this::dropChoice);
        part.subscribe((before, now) -> update());
        zoom.shown.subscribe((before, now) -> draw());
        table.picks.subscribe((before, now) -> {
            if (part.get() == Part.SUMMARY) {
                part.set(Part.COMMAND);
            } else if (part.get() != Part.COMMAND) {
                zoom.reveal(table.selected.get().value().sent().time());
            }
        });
        table.window.shown.subscribe((before, now) -> followRows());
    }

    /** Several selected rows are a choice. */
    private void followRows() {
        BitSet positions = table.window.selectedCount() > 1 ? table.window.selectedPositions() : NOBODY;
        if (!positions.equals(pickedRows)) {
            pickedRows = positions;
            if (!positions.isEmpty()) {
                choosing.run(table.placesOf(positions), places -> choose(Choice.rows(places)));
            }
        }
    }

    /** How many columns and rows the drawing in front has room for. */
    public void resize(int across, int down) {
        if (across != columns || down != rows) {
            columns = across;
            rows = down;
            draw();
        }
    }

    public void choose(Choice commands) {
        comparing.stop();
        contrast.set(null);
        choice.set(commands);
        update();
    }

    public void dropChoice() {
        choosing.stop();
        comparing.stop();
        contrast.set(null);
        choice.set(null);
        draw();
    }

    /** Leaves only the chosen commands in the table. */
    public void showOnlyChosen() {
        BitSet ids = contrast.get().ids();
        table.only(new RowQuery.Only<>("Only the chosen", command -> ids.get((int) command.id())));
    }

    public boolean isBusy() {
        return summing.isBusy() || indexing.isBusy() || drawing.isBusy() || comparing.isBusy();
    }

    private boolean showsDrawing() {
        return part.get() == Part.HEAT_MAP || part.get() == Part.TIME_LINE;
    }

    private boolean owesContrast() {
        return choice.get() != null && contrast.get() == null;
    }

    void update() {
        RowQuery<CommandResult> query = table.query.get().sortedBy("", false);
        if (part.get() == Part.SUMMARY) {
            summing.keepFresh(
                    query,
                    2 * capture.io().version() + (capture.report() == null ? 0 : 1),
                    () -> CommandSummary.of(capture, query, done -> summed = done),
                    summary::set);
        }
        // The drawings show the chosen time range as a band, with what lies around it.
        RowQuery<CommandResult> anyTime = query.during(Extent.ALL);
        if (showsDrawing() || owesContrast()) {
            indexing.keepFresh(
                    anyTime,
                    capture.io().version(),
                    () -> CommandIndex.of(capture.io(), anyTime, capture.scratch(), done -> indexedPart = done),
                    fresh -> take(anyTime, fresh));
        }
        CommandIndex known = index;
        Choice wanted = choice.get();
        if (known != null && owesContrast() && anyTime.equals(indexed)) {
            comparing.keepFresh(wanted, 0, () -> CommandContrast.of(known, capture.specimens(), wanted), found -> {
                contrast.set(found);
                draw();
            });
        }
        draw();
    }

    private void take(RowQuery<CommandResult> query, CommandIndex fresh) {
        dropIndex();
        index = fresh;
        indexed = query;
        fresh.span().ifPresent(span -> zoom.setWhole(span.from() - span.nanos() / 100, span.to() + span.nanos() / 100));
        update();
    }

    private void draw() {
        CommandIndex known = index;
        if (known == null || !showsDrawing() || columns == 0) {
            return;
        }
        CommandContrast marked = contrast.get();
        Drawing wanted = new Drawing(
                part.get(),
                known,
                new TimeSpan(zoom.shown.get().from(), zoom.shown.get().to()),
                columns,
                rows,
                marked == null ? Optional.empty() : Optional.of(choice.get()));
        if (wanted.part() == Part.HEAT_MAP) {
            drawing.keepFresh(
                    wanted,
                    0,
                    () -> HeatMap.of(
                            known,
                            wanted.span(),
                            wanted.columns(),
                            wanted.rows(),
                            marked == null ? NOBODY : marked.ids()),
                    heatMap::set);
        } else {
            drawing.keepFresh(wanted, 0, () -> TimeLine.of(known, wanted.span(), wanted.columns()), timeLine::set);
        }
    }

    private void dropIndex() {
        drawing.stop();
        comparing.stop();
        if (index != null) {
            Lane.discard(index);
            index = null;
        }
    }

    void close() {
        summing.stop();
        indexing.stop();
        choosing.stop();
        dropIndex();
    }
}
