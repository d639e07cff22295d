package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.ResultKind;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.RowLog;
import org.rdmascope.browse.TimeRange;
import org.rdmascope.browse.plot.PlotData;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.packet.dissection.Span;

/** One open capture: the models of its views, which share one {@link Selection}, and the ways from each to the others. */
public final class OpenCapture {
    private static final int HISTORY = 100;

    public final Reading reading;
    public final IndexedCapture capture;
    public final ObjectProperty<View> view = new SimpleObjectProperty<>(View.PACKETS);
    /** Changes whenever the capture has something new to show. */
    public final LongProperty version = new SimpleLongProperty(-1);
    /** False once it has been closed. */
    public final BooleanProperty alive = new SimpleBooleanProperty(true);

    public final Selection selection;
    public final PacketList packets;
    public final PacketDetail detail;
    public final PacketFinder finder;
    public final Comments comments;
    public final FilterEditor filter;
    public final FindingReview findings;
    public final ResultTable<ConnectionResult> connections;
    public final ResultTable<CommandResult> io;
    public final ResultTable<OperationResult> operations;
    public final ResultTable<FlowResult> flows;
    public final ResultTable<SessionResult> sessions;
    public final ResultTable<PathHop> hops;

    /** For the drawings that span the whole capture. */
    public final Zoom time = new Zoom();

    public final Statistics statistics;
    public final Sequence sequence;
    public final KeyLanes keys;
    public final Plots plots;
    public final Exports exports;

    private record Place(
            View view,
            Focus focus,
            int connection,
            PacketList.Bounded bounded,
            String filter,
            @Nullable TimeRange range) {}

    private final Background background;
    private final RowLog<ConnectionResult>.Reader connectionRows;
    private final Map<View, ResultTable<?>> tables = new EnumMap<>(View.class);
    private final Deque<Place> behind = new ArrayDeque<>();
    private final Deque<Place> ahead = new ArrayDeque<>();
    private final Subscription preferenceChanges;
    private boolean touched;
    private boolean endSeen;
    /** Whether the user asked for the focus to be shown in the view in front, so that no search may hide it. */
    private boolean insisting;

    OpenCapture(Reading reading, Preferences preferences, Background background) {
        this.reading = reading;
        this.background = background;
        capture = reading.capture;
        connectionRows = capture.connections().reader();
        selection = new Selection(capture, background);
        packets = new PacketList(reading, preferences, background);
        detail = new PacketDetail(capture.store(), packets, background);
        finder = new PacketFinder(packets, background);
        comments = new Comments(capture.store());
        filter = new FilterEditor(packets, preferences);
        findings = new FindingReview(capture, background);
        link(View.FINDINGS, findings.table, row -> selection.choose(row.value()));
        connections = table(
                View.CONNECTIONS,
                capture.connections(),
                row -> selection.chooseConnection(row.value().id()));
        io = table(View.IO, capture.io(), row -> selection.choose(Focus.ofCommand(row)));
        operations = table(View.OPERATIONS, capture.operations(), row -> selection.choose(Focus.ofOperation(row)));
        keys = new KeyLanes(table(View.KEYS, capture.chains(), row -> selection.choose(Focus.ofKey(row))), background);
        flows = table(
                View.FLOWS,
                capture.flows(),
                row -> selection.chooseConnection(
                        Objects.requireNonNullElse(row.value().id().connection(), 0)));
        sessions = table(
                View.SESSIONS,
                capture.sessions(),
                row -> selection.choose(Focus.of(0, row.value().first().frame())));
        hops = table(View.PATH, capture.hops(), row -> {});
        statistics = new Statistics(reading, selection, background);
        sequence = new Sequence(capture, selection.connection, background);
        plots = new Plots(capture, selection.connection, background);
        exports = new Exports(reading, packets, comments, background);
        preferenceChanges = Subscription.combine(
                preferences.timeFormat.subscribe((before, now) -> packets.restyle()),
                preferences.colouring.subscribe((before, now) -> packets.restyle()),
                preferences.colourRules.subscribe(packets::restyle),
                preferences.columns.subscribe(packets::restyle));
        linkPackets();
        linkSelection();
    }

    private <R> ResultTable<R> table(View where, RowLog<R> log, Consumer<Row<R>> chosen) {
        return link(where, new ResultTable<>(log, null, capture.scratch(), background), chosen);
    }

    private <R> ResultTable<R> link(View where, ResultTable<R> table, Consumer<Row<R>> chosen) {
        tables.put(where, table);
        table.onChosen(chosen);
        return table;
    }

    private void linkPackets() {
        packets.window.followsEnd.set(reading.isLive());
        packets.displayed.addListener((property, before, now) -> finder.stop());
        packets.selected.addListener((property, before, row) -> {
            detail.show(row.frame());
            if (view.get() == View.PACKETS
                    && row.frame() != selection.focus.get().frame()) {
                selection.choose(Focus.of(touched ? row.connection() : 0, row.frame()));
            }
        });
        comments.edits.subscribe((before, now) -> {
            if (packets.filter.get().isEmpty()) {
                packets.seek(packets.selectedFrame());
            } else {
                packets.applyKnownFilter(packets.filter.get());
            }
        });
    }

    private void linkSelection() {
        findings.table.selected.addListener((property, before, row) -> {
            if (!touched) {
                findings.table.chooseSelected();
            }
        });
        selection.range.addListener((property, before, now) -> {
            tables.values().forEach(table -> table.limitTo(selection.frames()));
            packets.limitTo(selection.frames());
            updateView();
        });
        selection.focus.addListener((property, before, now) -> follow());
        selection.connection.addListener((property, before, now) -> updateView());
        view.addListener((property, before, now) -> {
            updateView();
            follow();
        });
    }

    /** Makes the view in front show the focus. The others catch up when they come to the front. */
    private void follow() {
        Focus focus = selection.focus.get();
        boolean onConnection = focus.frame() != 0 && focus.connection() == selection.connection.get();
        switch (view.get()) {
            case PACKETS -> {
                if (focus.frame() != 0 && focus.frame() != packets.selectedFrame()) {
                    packets.reveal(focus.frame());
                }
            }
            case CONNECTIONS -> connections.reveal(selection.connection.get() - 1L, insisting);
            case KEYS -> reveal(keys.table, focus.key(), "uses no memory key");
            case IO -> reveal(io, focus.command(), "belongs to no command");
            case OPERATIONS -> reveal(operations, focus.operation(), "belongs to no operation");
            case SEQUENCE -> sequence.reveal(onConnection ? focus.frame() : 0);
            case PLOTS -> {
                if (onConnection && focus.time() != 0) {
                    plots.zoom.reveal(focus.time());
                }
            }
            default -> {}
        }
        insisting &= selection.isIncomplete();
    }

    private <R> void reveal(ResultTable<R> table, @Nullable Row<R> row, String otherwise) {
        if (row != null) {
            if (insisting && !selection.frames().meets(table.log.kind().extentOf(row.value()))) {
                selection.range.set(null);
            }
            table.reveal(row.index(), insisting);
        } else if (insisting
                && !selection.isIncomplete()
                && selection.focus.get().frame() != 0) {
            background.notice.set("Frame " + selection.focus.get().frame() + " " + otherwise
                    + (reading.hasEnded() ? "." : " that has ended so far."));
        }
    }

    /** The table of the view in front, if it has one. */
    public Optional<ResultTable<?>> table() {
        return table(view.get());
    }

    public Optional<ResultTable<?>> table(View of) {
        return Optional.ofNullable(tables.get(of));
    }

    /** The user is at work, so the reading stands aside for a moment, and the program no longer changes the view by itself. */
    public void touch() {
        touched = true;
        reading.user.claim();
    }

    /** Empty for an id that no connection has yet. */
    public Optional<ConnectionResult> connection(int id) {
        try {
            return id < 1 || id > capture.connections().size()
                    ? Optional.empty()
                    : Optional.of(connectionRows.get(id - 1L).value());
        } catch (IOException e) {
            background.report("Cannot read the table", e);
            return Optional.empty();
        }
    }

    /** Called several times a second, to take in what the other threads have done. */
    void tick() {
        boolean ended = reading.hasEnded();
        long now = capture.version() + (ended ? 1 : 0);
        boolean changed = now != version.get();
        boolean filtering = packets.isFiltering();
        if (changed || packets.needsUpdate()) {
            packets.update();
        }
        if ((changed || filtering) && packets.selectedFrame() != 0) {
            detail.show(packets.selectedFrame());
        }
        if (changed) {
            takeInNews(ended);
            version.set(now);
        }
        selection.refresh();
        updateView();
    }

    private void takeInNews(boolean ended) {
        PlotData.Extent whole = capture.plots().extent();
        if (whole != null) {
            long margin = (whole.to() - whole.from()) / 50;
            time.setWhole(whole.from() - margin, whole.to() + margin);
        }
        if (packets.selectedFrame() == 0 && !packets.awaitsFrame() && (ended || !packets.window.followsEnd.get())) {
            packets.window.move(0);
        }
        if (selection.connection.get() == 0 || ended) {
            selection.suggest(capture.busiestConnection());
        }
        if (reading.isLive() && !touched && !endSeen) {
            packets.window.followsEnd.set(true);
        }
        if (!touched && !reading.isLive() && capture.findingCount(Severity.ERROR) > 0) {
            view.set(View.FINDINGS);
        }
        endSeen = ended;
    }

    /** Only the view in front costs time. */
    private void updateView() {
        table().ifPresent(ResultTable::update);
        switch (view.get()) {
            case FINDINGS -> findings.update();
            case SEQUENCE -> sequence.update();
            case PLOTS -> plots.update();
            default -> {}
        }
        if (view.get().hasTimeAxis()) {
            findings.updateFlags();
        }
    }

    /** Shows a frame in the packet list. 0, which stands for no frame, does nothing. */
    public void jumpTo(long frame) {
        if (frame != 0) {
            leaveFor(Extent.frames(frame, frame));
            packets.goTo(frame);
        }
    }

    /** Shows a frame with some of its bytes selected. */
    public void jumpTo(Span bytes) {
        jumpTo(bytes.frame());
        detail.pin(bytes);
    }

    public void jumpToMark(int direction) {
        packets.marks.next(packets.selectedFrame(), direction).ifPresent(this::jumpTo);
    }

    /** Filters the packet list on a result's own frames. */
    public <R> void showFrames(ResultKind<R> kind, R result) {
        Extent extent = kind.extentOf(result);
        long focused = selection.focus.get().frame();
        leaveFor(extent);
        showFrames(
                kind.filter().apply(result),
                Extent.frames(extent.first(), extent.last()),
                extent.meets(new Extent(extent.connection(), focused, focused)) ? focused : extent.first());
    }

    /** Filters the packet list, and selects this frame or the next that passes. */
    public void showFrames(String condition, long frame) {
        leaveFor(Extent.ALL);
        showFrames(condition, Extent.ALL, frame);
    }

    private void showFrames(String condition, Extent within, long frame) {
        packets.expect(new PacketList.Bounded(condition, within));
        filter.apply(condition);
        packets.seek(Math.max(1, frame));
    }

    public void followConnection(int id) {
        Focus focus = selection.focus.get();
        selection.chooseConnection(id);
        showFrames(Evidence.ofConnection(id), focus.connection() == id ? focus.frame() : 1);
    }

    /** Shows the selection in another view, as a step that Back undoes. */
    public void show(View wanted) {
        if (wanted == View.PACKETS && selection.focus.get().frame() != 0) {
            jumpTo(selection.focus.get().frame());
            return;
        }
        remember();
        insisting = true;
        if (view.get() == wanted) {
            follow();
        }
        view.set(wanted);
    }

    /** The same for something that is not selected yet. */
    public void show(View wanted, Focus focus) {
        remember();
        selection.choose(focus);
        insisting = true;
        view.set(wanted);
    }

    public void showFinding(Row<Finding> finding) {
        show(View.FINDINGS);
        findings.table.selectPlace(finding.index());
    }

    /** Goes to the packet list, and drops a time range that would hide all of these frames. */
    private void leaveFor(Extent frames) {
        remember();
        if (!selection.frames().meets(frames)) {
            selection.range.set(null);
        }
        view.set(View.PACKETS);
    }

    private void remember() {
        touch();
        ahead.clear();
        behind.push(here());
        if (behind.size() > HISTORY) {
            behind.removeLast();
        }
    }

    private Place here() {
        return new Place(
                view.get(),
                selection.focus.get(),
                selection.connection.get(),
                packets.bounded(),
                packets.filter.get(),
                selection.range.get());
    }

    public boolean canGoBack() {
        return !behind.isEmpty();
    }

    public boolean canGoForward() {
        return !ahead.isEmpty();
    }

    /** To the view, selection and filter from before the last jump. */
    public void back() {
        travel(behind, ahead);
    }

    public void forward() {
        travel(ahead, behind);
    }

    private void travel(Deque<Place> from, Deque<Place> to) {
        if (!from.isEmpty()) {
            to.push(here());
            Place place = from.pop();
            view.set(place.view());
            packets.expect(place.bounded());
            if (!place.filter().equals(packets.filter.get())) {
                packets.applyKnownFilter(place.filter());
            }
            selection.range.set(place.range());
            selection.choose(place.focus());
            selection.connection.set(place.connection());
            if (place.view() == View.PACKETS && place.focus().frame() != 0) {
                packets.reveal(place.focus().frame());
            }
        }
    }

    /** Takes over the marks, comments, order and place of an earlier reading of the same file. */
    void adopt(OpenCapture earlier) {
        touched = earlier.touched;
        comments.adopt(earlier.comments);
        packets.adopt(earlier.packets);
        packets.seek(earlier.packets.selectedFrame());
        view.set(earlier.view.get());
    }

    /** Stops all work on it. The reading is closed apart, since that can take a while. */
    void close() {
        alive.set(false);
        preferenceChanges.unsubscribe();
        selection.close();
        finder.stop();
        packets.close();
        findings.close();
        tables.values().forEach(ResultTable::close);
        sequence.close();
        plots.close();
        exports.close();
        statistics.close();
    }
}
