package org.rdmascope.gui.settings;

import java.util.List;
import java.util.Map;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.packet.fields.TimeFormat;

/** What the settings file holds. Every name here is stored, so it may be added to but never changed.
 *
 * @param standardColours whether the standard colouring rules follow {@code colourRules}; false once the user has changed them
 */
public record Settings(
        int version,
        Theme theme,
        TimeFormat timeFormat,
        boolean colouring,
        List<ColourRule> colourRules,
        boolean standardColours,
        List<String> columns,
        List<String> recentFiles,
        List<String> filterHistory,
        List<SavedFilter> savedFilters,
        LastCapture lastCapture,
        Layout layout) {
    public static final int VERSION = 1;

    public static final Settings DEFAULT = new Settings(
            VERSION,
            Theme.LIGHT,
            TimeFormat.RELATIVE,
            true,
            List.of(),
            true,
            List.of(),
            List.of(),
            List.of(),
            List.of(
                    new SavedFilter("Findings", "rdma.finding"),
                    new SavedFilter("Set-up", "rdma.setup"),
                    new SavedFilter("Resent", "rdma.retransmission")),
            new LastCapture("", "", "", "", ""),
            new Layout(new Bounds(1360, 860, false), Map.of(), Map.of(), Map.of(), Map.of(), Map.of(), 0));

    public enum Theme {
        LIGHT,
        DARK
    }

    public record SavedFilter(String name, String filter) {}

    /** What the capture dialog was last started with. */
    public record LastCapture(String device, String filter, String host, String remoteDevice, String command) {}

    public record Bounds(double width, double height, boolean maximized) {}

    /**
     * What the user changed. A column's name is its table's, a dot and its key.
     *
     * @param dividers fractions, by the name of their pane
     * @param columnOrders keys, by the name of their table
     * @param zoom steps by which text is larger than usual
     */
    public record Layout(
            Bounds window,
            Map<String, Double> dividers,
            Map<String, Double> columnWidths,
            Map<String, Boolean> columnsShown,
            Map<String, String> columnTitles,
            Map<String, List<String>> columnOrders,
            int zoom) {}
}
