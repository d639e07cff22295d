package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.model.Address;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Step;

/** The key chains around the selected one, laid out with one lane for each key index. */
public final class KeyLanes {
    public static final int CHAINS = 600;

    /** The width of a step while steps are evenly spaced. */
    public static final long STEP = 1000;

    private static final int STEPS_AT_FIRST = 26;

    /** A step and its place on the axis. An inferred one lies {@code order} steps after its frame, or before if negative. */
    public record Placed(Step stage, int order, long from, long to) {}

    public record Life(Row<ChainResult> chain, List<Placed> steps, long from, long to) {}

    public record Track(int connection, Address owner, long index, List<Life> lives) {}

    public final ResultTable<ChainResult> table;
    public final Zoom zoom = new Zoom();

    /** Steps lie microseconds apart and commands seconds, so true time shows either the one or the other. */
    public final BooleanProperty evenlySpaced = new SimpleBooleanProperty(true);

    public final ObjectProperty<List<Track>> tracks = new SimpleObjectProperty<>(List.of());

    /** A point on the axis. Steps of one frame follow their {@code order}, which is 0 for those that were seen. */
    private record Event(long frame, int order, long time) {
        static final Comparator<Event> IN_ORDER =
                Comparator.comparingLong(Event::frame).thenComparingInt(Event::order);

        static Event of(Moment moment, int order) {
            return new Event(moment.frame(), order, moment.time());
        }
    }

    private record Page(RowQuery<ChainResult> query, long first, long count) {}

    private final Background background;
    private List<Row<ChainResult>> chains = List.of();
    private List<Event> events = List.of();
    private Page page = new Page(RowQuery.all(), 0, 0);
    private long focused = -1;

    KeyLanes(ResultTable<ChainResult> table, Background background) {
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
                chains = table.rows(first, CHAINS);
            } catch (IOException e) {
                background.report("Cannot read the table", e);
            }
            if (onPage) {
                layOut();
            } else {
                layOutAfresh();
            }
        }
        Row<ChainResult> selected = table.selected.get();
        if (selected != null && selected.index() != focused) {
            focused = selected.index();
            selectedLife().ifPresent(this::bringIntoView);
        }
    }

    public Optional<Life> selectedLife() {
        Row<ChainResult> selected = table.selected.get();
        return tracks.get().stream()
                .flatMap(track -> track.lives().stream())
                .filter(life -> selected != null && life.chain().index() == selected.index())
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

    /** A key is registered before its first use, and the index's previous key must have been invalidated before that. */
    private static int order(Row<ChainResult> chain, Step stage, List<Row<ChainResult>> lane) {
        if (stage.isSeen()) {
            return 0;
        }
        if (stage.kind() == Step.Kind.REGISTER) {
            return -1;
        }
        return lane.stream()
                        .anyMatch(other -> other.index() != chain.index()
                                && other.value().steps().get(0).first().frame()
                                        == stage.first().frame())
                ? -2
                : 1;
    }

    private Life life(Row<ChainResult> chain, List<Row<ChainResult>> lane) {
        List<Placed> steps = new ArrayList<>();
        for (Step stage : chain.value().steps()) {
            int order = order(chain, stage, lane);
            steps.add(new Placed(
                    stage, order, place(Event.of(stage.first(), order)), place(Event.of(stage.last(), order))));
        }
        return new Life(
                chain,
                steps,
                steps.stream().mapToLong(Placed::from).min().orElse(0),
                steps.stream().mapToLong(Placed::to).max().orElse(0));
    }

    private void layOut() {
        Collection<List<Row<ChainResult>>> lanes = chains.stream()
                .collect(Collectors.groupingBy(
                        chain -> chain.value().connection() + " "
                                + chain.value().owner() + " " + chain.value().index(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
        TreeSet<Event> all = new TreeSet<>(Event.IN_ORDER);
        for (List<Row<ChainResult>> lane : lanes) {
            for (Row<ChainResult> chain : lane) {
                for (Step stage : chain.value().steps()) {
                    int order = order(chain, stage, lane);
                    all.addAll(List.of(Event.of(stage.first(), order), Event.of(stage.last(), order)));
                }
            }
        }
        events = List.copyOf(all);
        long from = events.stream().mapToLong(this::place).min().orElse(0);
        long to = events.stream().mapToLong(this::place).max().orElse(0);
        long margin = Math.max(STEP, evenlySpaced.get() ? 0 : (to - from) / 40);
        zoom.setWhole(from - margin, to + margin);
        tracks.set(lanes.stream()
                .map(lane -> new Track(
                        lane.get(0).value().connection(),
                        lane.get(0).value().owner(),
                        lane.get(0).value().index(),
                        lane.stream().map(chain -> life(chain, lane)).toList()))
                .toList());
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
