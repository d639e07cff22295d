package org.rdmascope.gui.model;

import java.io.IOException;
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
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.RowLog;
import org.rdmascope.browse.plot.PlotData;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.path.PathHop;

/** One open capture: the models of its views, which share one {@link Selection} and are kept up with the reading. */
public final class OpenCapture {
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
    public final CommandOverview overview;
    public final Sequence sequence;
    public final KeyLanes keys;
    public final Plots plots;
    public final FlowPlots flowPlots;
    public final Graphing graphing;
    public final HopLadder ladder;
    public final Exports exports;
    public final Payloads payloads;
    public final Navigation navigation;

    private final Background background;
    private final RowLog<ConnectionResult>.Reader connectionRows;
    private final Map<View, ResultTable<?>> tables = new EnumMap<>(View.class);
    private final Subscription preferenceChanges;
    private boolean touched;
    private boolean endSeen;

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
        statistics = new Statistics(reading, selection, packets.filter, background);
        overview = new CommandOverview(capture, io, background);
        sequence = new Sequence(capture, selection.connection, packets.displayed, background);
        plots = new Plots(capture, selection.connection, background);
        flowPlots = new FlowPlots(capture, flows, background);
        graphing = new Graphing(capture.store(), selection, background);
        ladder = new HopLadder(capture, hops, background);
        exports = new Exports(reading, packets, comments, background);
        payloads = new Payloads(reading, exports, background);
        navigation = new Navigation(this, background);
        preferenceChanges = Subscription.combine(
                preferences.timeFormat.subscribe((before, now) -> packets.restyle()),
                preferences.colouring.subscribe((before, now) -> packets.restyle()),
                preferences.colourRules.subscribe(packets::restyle),
                preferences.standardColours.subscribe((before, now) -> packets.restyle()),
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
        selection.focus.addListener((property, before, now) -> navigation.follow());
        selection.connection.addListener((property, before, now) -> updateView());
        view.addListener((property, before, now) -> {
            updateView();
            navigation.follow();
        });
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
        graphing.update(ended);
        statistics.update();
        payloads.update();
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
        if (ended && !endSeen) {
            findings.table.prefer(capture.leadingFinding());
        }
        endSeen = ended;
    }

    /** Only the view in front costs time. */
    private void updateView() {
        table().ifPresent(ResultTable::update);
        switch (view.get()) {
            case FINDINGS -> findings.update();
            case IO -> overview.update();
            case SEQUENCE -> sequence.update();
            case PLOTS -> plots.update();
            case FLOWS -> flowPlots.update();
            case PATH -> ladder.update();
            default -> {}
        }
        if (view.get().hasTimeAxis()) {
            findings.updateFlags();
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
        overview.close();
        sequence.close();
        plots.close();
        flowPlots.close();
        graphing.close();
        ladder.close();
        exports.close();
        payloads.close();
        statistics.close();
    }
}
