package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.Handshake;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.browse.RowLog;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.model.Severity;
import org.rdmascope.packet.dissection.Span;

/** One open capture: the models of its views, and the ways from each view to the others. */
public final class OpenCapture {
    private static final int HISTORY = 100;

    public final Reading reading;
    public final IndexedCapture capture;
    public final ObjectProperty<View> view = new SimpleObjectProperty<>(View.PACKETS);

    /** The connection that the diagram and the plots show, or 0. It follows what the user selects. */
    public final IntegerProperty connection = new SimpleIntegerProperty();

    /** Changes whenever the capture has something new to show. */
    public final LongProperty version = new SimpleLongProperty(-1);

    public final PacketList packets;
    public final PacketDetail detail;
    public final PacketFinder finder;
    public final FilterEditor filter;
    public final FindingReview findings;
    public final ResultTable connections;
    public final ResultTable io;
    public final ResultTable operations;
    public final Sequence sequence;
    public final KeyLanes keys;
    public final Plots plots;
    public final Exports exports;

    private record Place(View view, long frame, String filter) {}

    private final Background background;
    private final RowLog<?>.Reader connectionRows;
    private final Deque<Place> behind = new ArrayDeque<>();
    private final Deque<Place> ahead = new ArrayDeque<>();
    private final Subscription preferenceChanges;
    private boolean touched;
    private boolean connectionChosen;
    private boolean endSeen;

    OpenCapture(Reading reading, Preferences preferences, Background background) {
        this.reading = reading;
        this.background = background;
        capture = reading.capture;
        connectionRows = capture.connections().reader();
        packets = new PacketList(reading, preferences, background);
        detail = new PacketDetail(capture.store(), background);
        finder = new PacketFinder(packets, background);
        filter = new FilterEditor(packets, preferences);
        findings = new FindingReview(capture, background);
        connections = new ResultTable(capture.connections(), RowQuery.ALL, capture.scratch(), background);
        io = new ResultTable(capture.io(), RowQuery.ALL, capture.scratch(), background);
        operations = new ResultTable(capture.operations(), RowQuery.ALL, capture.scratch(), background);
        keys = new KeyLanes(new ResultTable(capture.chains(), RowQuery.ALL, capture.scratch(), background), background);
        sequence = new Sequence(capture, connection, background);
        plots = new Plots(capture, connection, background);
        exports = new Exports(reading, packets, background);
        preferenceChanges = Subscription.combine(
                preferences.timeFormat.subscribe((before, now) -> packets.restyle()),
                preferences.colouring.subscribe((before, now) -> packets.restyle()),
                preferences.colourRules.subscribe(packets::restyle),
                preferences.columns.subscribe(packets::restyle));
        link();
    }

    private void link() {
        packets.window.followsEnd.set(reading.isLive());
        packets.filter.addListener((property, before, now) -> finder.stop());
        packets.selected.addListener((property, before, row) -> {
            detail.show(row.frame());
            if (touched && (before == null || before.frame() != row.frame())) {
                chooseConnection(row.connection());
            }
        });
        for (ResultTable table : tables()) {
            table.selected.addListener((property, before, row) -> {
                boolean picked = row != null && before != null && before.index() != row.index();
                if (row != null && (picked || (table.equals(findings.table) && !connectionChosen))) {
                    chooseConnection(row.connection());
                }
            });
        }
        connection.addListener((property, before, now) -> updateView());
        view.addListener((property, before, now) -> entered(now));
    }

    private List<ResultTable> tables() {
        return List.of(findings.table, connections, keys.table, io, operations);
    }

    /** The table of the view in front, if it has one. */
    public Optional<ResultTable> table() {
        return Optional.ofNullable(
                switch (view.get()) {
                    case FINDINGS -> findings.table;
                    case CONNECTIONS -> connections;
                    case KEYS -> keys.table;
                    case IO -> io;
                    case OPERATIONS -> operations;
                    case PACKETS, SEQUENCE, PLOTS -> null;
                });
    }

    private void entered(View now) {
        PacketRow packet = packets.selected.get();
        if (now == View.SEQUENCE && packet != null && packet.connection() == connection.get()) {
            sequence.around(packet.frame());
        }
        updateView();
        if (now == View.CONNECTIONS && connection.get() != 0) {
            connections.selectPlace(connection.get() - 1L);
        }
    }

    /** The user has begun to work, so the program no longer changes the view by itself. */
    public void touch() {
        touched = true;
    }

    /** 0, which stands for no connection, changes nothing. */
    public void chooseConnection(int id) {
        if (id > 0) {
            connectionChosen = true;
            connection.set(id);
        }
    }

    /** Empty until the analysis has said something of it. */
    public Optional<Handshake> handshake(int id) {
        try {
            return id < 1 || id > capture.connections().size()
                    ? Optional.empty()
                    : Optional.of(Handshake.of(connectionRows.get(id - 1L))).filter(known -> known.id() == id);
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
        if (changed || packets.isFiltering() || packets.awaitsFrame()) {
            packets.update();
        }
        if (changed) {
            takeInNews(ended);
            version.set(now);
        }
        updateView();
    }

    private void takeInNews(boolean ended) {
        if (packets.selectedFrame() != 0) {
            detail.show(packets.selectedFrame());
        } else if (!packets.awaitsFrame() && (ended || !packets.window.followsEnd.get())) {
            packets.window.move(0);
        }
        if (!connectionChosen && (connection.get() == 0 || ended)) {
            connection.set(capture.busiestConnection());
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
        if (view.get() == View.SEQUENCE) {
            sequence.update();
        } else if (view.get() == View.PLOTS) {
            plots.update();
        }
    }

    /** Shows a frame in the packet list. 0, which stands for no frame, does nothing. */
    public void jumpTo(long frame) {
        if (frame != 0) {
            leave();
            packets.goTo(frame);
        }
    }

    /** Shows a frame with some of its bytes selected. */
    public void jumpTo(Span bytes) {
        jumpTo(bytes.frame());
        detail.pin(bytes);
    }

    /** Filters the packet list, and selects this frame or the next that passes. */
    public void showFrames(String condition, long frame) {
        leave();
        filter.apply(condition);
        packets.seek(frame);
    }

    public void followConnection(int id) {
        PacketRow packet = packets.selected.get();
        showFrames(Evidence.ofConnection(id), packet != null && packet.connection() == id ? packet.frame() : 1);
        chooseConnection(id);
    }

    public void show(View wanted, int id) {
        remember();
        chooseConnection(id);
        view.set(wanted);
    }

    public void showInSequence(int id, long frame) {
        show(View.SEQUENCE, id);
        sequence.around(frame);
    }

    private void leave() {
        remember();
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
        return new Place(view.get(), packets.selectedFrame(), packets.filter.get());
    }

    public boolean canGoBack() {
        return !behind.isEmpty();
    }

    public boolean canGoForward() {
        return !ahead.isEmpty();
    }

    /** To the view, packet and filter from before the last jump. */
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
            if (!place.filter().equals(packets.filter.get())) {
                packets.applyKnownFilter(place.filter());
            }
            packets.seek(place.frame());
            view.set(place.view());
        }
    }

    /** Stops all work on it. The reading is closed apart, since that can take a while. */
    void close() {
        preferenceChanges.unsubscribe();
        finder.stop();
        packets.close();
        findings.close();
        tables().forEach(ResultTable::close);
        sequence.close();
        plots.close();
        exports.close();
    }
}
