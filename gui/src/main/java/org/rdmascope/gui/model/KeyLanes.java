package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.rdmascope.analysis.Step;
import org.rdmascope.browse.KeyLife;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.event.Moment;

/** The key chains around the selected one, laid out with one lane for each key index. */
public final class KeyLanes {
    public static final int CHAINS = 600;

    /** The width of a step while steps are evenly spaced. */
    public static final long STEP = 1000;

    private static final int STEPS_AT_FIRST = 26;

    /** A step, and its place on the axis. */
    public record Placed(KeyLife.Stage stage, long from, long to) {}

    public record Life(KeyLife chain, List<Placed> steps, long from, long to) {}

    public record Track(int connection, String owner, long index, List<Life> lives) {}

    public final ResultTable table;
    public final Zoom zoom = new Zoom();

    /** Steps lie microseconds apart and commands seconds, so true time shows either the one or the other. */
    public final BooleanProperty evenlySpaced = new SimpleBooleanProperty(true);

    public final ObjectProperty<List<Track>> tracks = new SimpleObjectProperty<>(List.of());

    /** A point on the axis. An inferred registration comes just before its frame, and any other inferred step just after. */
    private record Event(long frame, int order, long time) {
        static final Comparator<Event> IN_ORDER =
                Comparator.comparingLong(Event::frame).thenComparingInt(Event::order);

        static Event of(KeyLife.Stage stage, Moment moment) {
            return new Event(
                    moment.frame(), stage.isSeen() ? 0 : stage.kind() == Step.Kind.REGISTER ? -1 : 1, moment.time());
        }
    }

    private record Page(RowQuery query, long first, long count) {}

    private final Background background;
    private List<KeyLife> chains = List.of();
    private List<Event> events = List.of();
    private Page page = new Page(RowQuery.ALL, 0, 0);
    private long focused = -1;

    KeyLanes(ResultTable table, Background background) {
        this.table = table;
        this.background = background;
        table.selected.addListener((property, before, now) -> follow());
        evenlySpaced.addListener((property, before, now) -> layOutAfresh());
    }

    /** Such as "chains 1 to 600 of 9000"; empty while all are shown. */
    public String extent() {
        return page.count() == table.size()
                ? ""
                : "chains " + (page.first() + 1) + " to " + (page.first() + page.count()) + " of " + table.size();
    }

    private void follow() {
        long position = Math.max(0, table.window.selected());
        boolean onPage = page.query().equals(table.answered())
                && position >= page.first()
                && position < page.first() + page.count();
        long first = onPage ? page.first() : Math.max(0, Math.min(position - CHAINS / 2, table.size() - CHAINS));
        Page wanted = new Page(table.answered(), first, Math.min(CHAINS, table.size() - first));
        if (!wanted.equals(page)) {
            page = wanted;
            try {
                chains = table.rows(first, CHAINS).stream().map(KeyLife::of).toList();
            } catch (IOException e) {
                background.report("Cannot read the table", e);
            }
            if (onPage) {
                layOut();
            } else {
                layOutAfresh();
            }
        }
        Row selected = table.selected.get();
        if (selected != null && selected.index() != focused) {
            focused = selected.index();
            selectedLife().ifPresent(this::bringIntoView);
        }
    }

    public Optional<Life> selectedLife() {
        Row selected = table.selected.get();
        return tracks.get().stream()
                .flatMap(track -> track.lives().stream())
                .filter(life -> selected != null && life.chain().row() == selected.index())
                .findFirst();
    }

    private void bringIntoView(Life life) {
        Zoom.Interval now = zoom.shown.get();
        if (life.to() < now.from()
                || life.from() > now.to()
                || (life.to() > now.to() && life.to() - life.from() < now.length() / 2)) {
            long from = life.from() - now.length() / 8;
            zoom.show(from, from + now.length());
        }
    }

    private void layOutAfresh() {
        layOut();
        zoom.reset();
        selectedLife().ifPresent(life -> {
            long length = evenlySpaced.get() ? STEPS_AT_FIRST * STEP : 8 * (life.to() - life.from());
            if (length > 0) {
                zoom.show(life.from() - length / 8, life.from() - length / 8 + length);
            }
        });
    }

    private void layOut() {
        TreeSet<Event> all = new TreeSet<>(Event.IN_ORDER);
        for (KeyLife chain : chains) {
            chain.stages()
                    .forEach(stage ->
                            all.addAll(List.of(Event.of(stage, stage.first()), Event.of(stage, stage.last()))));
        }
        events = List.copyOf(all);
        Map<String, Track> lanes = new LinkedHashMap<>();
        for (KeyLife chain : chains) {
            List<Placed> steps = chain.stages().stream()
                    .map(stage -> new Placed(
                            stage, place(Event.of(stage, stage.first())), place(Event.of(stage, stage.last()))))
                    .toList();
            Life life = new Life(
                    chain,
                    steps,
                    steps.stream().mapToLong(Placed::from).min().orElse(0),
                    steps.stream().mapToLong(Placed::to).max().orElse(0));
            lanes.computeIfAbsent(
                            chain.connection() + " " + chain.owner() + " " + chain.index(),
                            unused -> new Track(chain.connection(), chain.owner(), chain.index(), new ArrayList<>()))
                    .lives()
                    .add(life);
        }
        long from = events.stream().mapToLong(this::place).min().orElse(0);
        long to = events.stream().mapToLong(this::place).max().orElse(0);
        long margin = Math.max(STEP, evenlySpaced.get() ? 0 : (to - from) / 40);
        zoom.setWhole(from - margin, to + margin);
        tracks.set(List.copyOf(lanes.values()));
    }

    private long place(Event event) {
        return evenlySpaced.get() ? STEP * Collections.binarySearch(events, event, Event.IN_ORDER) : event.time();
    }

    /** While steps are evenly spaced: some of those in view, by their place, with their times. */
    public NavigableMap<Long, Long> timesInView(int most) {
        Zoom.Interval view = zoom.shown.get();
        long stride = Math.max(1, (view.length() / STEP + most - 1) / most);
        NavigableMap<Long, Long> times = new TreeMap<>();
        for (long rank = Math.max(0, view.from() / STEP / stride * stride);
                rank < events.size() && rank * STEP <= view.to();
                rank += stride) {
            if (rank * STEP >= view.from()) {
                times.put(rank * STEP, events.get((int) rank).time());
            }
        }
        return times;
    }
}
