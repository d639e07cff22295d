package org.rdmascope.gui.settings;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.ObservableMap;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.packet.fields.TimeFormat;

/** The settings while the program runs. */
public final class Preferences {
    private static final int RECENT_FILES = 10;
    private static final int FILTERS_REMEMBERED = 25;
    private static final int LEAST_ZOOM = -3;
    private static final int MOST_ZOOM = 8;
    private static final double ZOOM_STEP = 1.1;

    public final ObjectProperty<Settings.Theme> theme;
    public final ObjectProperty<TimeFormat> timeFormat;
    public final BooleanProperty colouring;
    public final ObservableList<ColourRule> colourRules;
    public final BooleanProperty standardColours;
    public final ObservableList<String> columns;
    public final ObservableList<String> recentFiles;
    public final ObservableList<String> filterHistory;
    public final ObservableList<Settings.SavedFilter> savedFilters;
    public final ObjectProperty<Settings.LastCapture> lastCapture;
    public final ObjectProperty<Settings.Bounds> window;
    public final Map<String, Double> dividers;
    public final ObservableMap<String, Double> columnWidths;

    public final Map<String, Boolean> columnsShown;
    public final Map<String, String> columnTitles;
    public final Map<String, List<String>> columnOrders;
    /** Steps by which text is larger than usual. */
    public final IntegerProperty zoom = new SimpleIntegerProperty();

    public Preferences(Settings stored) {
        columnsShown = new HashMap<>(stored.layout().columnsShown());
        columnTitles = new HashMap<>(stored.layout().columnTitles());
        columnOrders = new HashMap<>(stored.layout().columnOrders());
        zoomBy(stored.layout().zoom());
        theme = new SimpleObjectProperty<>(stored.theme());
        timeFormat = new SimpleObjectProperty<>(stored.timeFormat());
        colouring = new SimpleBooleanProperty(stored.colouring());
        colourRules = FXCollections.observableArrayList(stored.colourRules());
        standardColours = new SimpleBooleanProperty(stored.standardColours());
        columns = FXCollections.observableArrayList(stored.columns());
        recentFiles = FXCollections.observableArrayList(stored.recentFiles());
        filterHistory = FXCollections.observableArrayList(stored.filterHistory());
        savedFilters = FXCollections.observableArrayList(stored.savedFilters());
        lastCapture = new SimpleObjectProperty<>(stored.lastCapture());
        window = new SimpleObjectProperty<>(stored.layout().window());
        dividers = new HashMap<>(stored.layout().dividers());
        columnWidths = FXCollections.observableMap(new HashMap<>(stored.layout().columnWidths()));
    }

    public Settings snapshot() {
        return new Settings(
                Settings.VERSION,
                theme.get(),
                timeFormat.get(),
                colouring.get(),
                List.copyOf(colourRules),
                standardColours.get(),
                List.copyOf(columns),
                List.copyOf(recentFiles),
                List.copyOf(filterHistory),
                List.copyOf(savedFilters),
                lastCapture.get(),
                new Settings.Layout(
                        window.get(),
                        Map.copyOf(dividers),
                        Map.copyOf(columnWidths),
                        Map.copyOf(columnsShown),
                        Map.copyOf(columnTitles),
                        Map.copyOf(columnOrders),
                        zoom.get()));
    }

    /** The first that matches colours a packet. */
    public List<ColourRule> allColourRules() {
        return Stream.concat(
                        colourRules.stream(), standardColours.get() ? ColourRule.STANDARD.stream() : Stream.empty())
                .toList();
    }

    /** Standard rules that are left as they were are not stored, so that a later release can improve them. */
    public void setAllColourRules(List<ColourRule> all) {
        int own = all.size() - ColourRule.STANDARD.size();
        boolean standard = own >= 0 && all.subList(own, all.size()).equals(ColourRule.STANDARD);
        standardColours.set(standard);
        colourRules.setAll(standard ? all.subList(0, own) : all);
    }

    public void zoomBy(int steps) {
        zoom.set(Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom.get() + steps)));
    }

    /** The factor on the size of text. */
    public ObservableValue<Double> scale() {
        return zoom.map(steps -> Math.pow(ZOOM_STEP, steps.intValue()));
    }

    public void opened(Path file) {
        putFirst(recentFiles, file.toAbsolutePath().normalize().toString(), RECENT_FILES);
    }

    public void filtered(String filter) {
        putFirst(filterHistory, filter, FILTERS_REMEMBERED);
    }

    private static void putFirst(ObservableList<String> list, String item, int most) {
        list.setAll(Stream.concat(Stream.of(item), list.stream())
                .distinct()
                .limit(most)
                .toList());
    }

    /** Replaces one of the same name. */
    public void saveFilter(String name, String filter) {
        savedFilters.removeIf(saved -> saved.name().equals(name));
        savedFilters.add(new Settings.SavedFilter(name, filter));
    }

    public void addColumn(String field) {
        if (!columns.contains(field)) {
            columns.add(field);
        }
    }
}
