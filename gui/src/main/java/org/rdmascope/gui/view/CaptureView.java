package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.view.io.CommandsPane;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.Severity;
import org.rdmascope.text.Words;

/** The tabs of an open capture. Each is built when it first comes to the front. */
public final class CaptureView extends TabPane {
    /** In a narrower window the tabs give these up, so that all stay in sight. */
    private static final double WIDTH_FOR_ICONS = 1340;

    private static final double WIDTH_FOR_COUNTS = 1160;

    public final PacketsView packets;

    private final ViewContext context;
    private final OpenCapture open;
    private final Map<View, Page> pages = new EnumMap<>(View.class);
    private final Map<View, Tab> tabs = new EnumMap<>(View.class);
    private final Map<View, Label> counts = new EnumMap<>(View.class);

    public CaptureView(ViewContext context) {
        this.context = context;
        open = context.open();
        packets = new PacketsView(context);
        getStyleClass().addAll("views", Styles.DENSE);
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        for (View view : View.values()) {
            Label count = Nodes.label("", "count");
            Tab tab = new Tab();
            tab.setId("tab-" + Words.of(view));
            Node icon = Nodes.icon(icon(view));
            widthProperty().subscribe(width -> Nodes.show(icon, width.doubleValue() >= WIDTH_FOR_ICONS));
            tab.setGraphic(Nodes.row(icon, new Label(view.title), count));
            tab.selectedProperty().subscribe((before, now) -> {
                if (now && tabs.size() == View.values().length) {
                    open.view.set(view);
                }
            });
            counts.put(view, count);
            if (view != View.PATH) {
                getTabs().add(tab);
            }
            tabs.put(view, tab);
        }
        focusedProperty().subscribe((before, now) -> {
            if (now) {
                Platform.runLater(this::focusPage);
            }
        });
        setFocusTraversable(false);
        open.view.subscribe(this::show);
    }

    public static Feather icon(View view) {
        return switch (view) {
            case PACKETS -> Feather.LIST;
            case FINDINGS -> Feather.FLAG;
            case CONNECTIONS -> Feather.LINK;
            case SEQUENCE -> Feather.REPEAT;
            case KEYS -> Feather.KEY;
            case PLOTS -> Feather.ACTIVITY;
            case IO -> Feather.HARD_DRIVE;
            case OPERATIONS -> Feather.LAYERS;
            case FLOWS -> Feather.TRENDING_UP;
            case SESSIONS -> Feather.CLOCK;
            case PATH -> Feather.GIT_COMMIT;
        };
    }

    private Page page() {
        return pages.computeIfAbsent(open.view.get(), view -> switch (view) {
            case PACKETS -> packets;
            case FINDINGS -> new FindingsPane(context);
            case CONNECTIONS -> new ConnectionsPane(context);
            case SEQUENCE -> new SequencePane(context);
            case KEYS -> new KeysPane(context);
            case PLOTS -> new PlotsPane(open);
            case IO -> new CommandsPane(context);
            case OPERATIONS -> new OperationsPane(context);
            case FLOWS -> new FlowsPane(context);
            case SESSIONS -> new SessionsPane(context);
            case PATH -> new PathPane(context);
        });
    }

    private void show(View view) {
        Tab tab = Objects.requireNonNull(tabs.get(view));
        tab.setContent(page().node());
        offer(view);
        getSelectionModel().select(tab);
        tick();
        Platform.runLater(this::focusPage);
    }

    private void focusPage() {
        // A page is part of the scene only once the skins above it exist.
        applyCss();
        page().focus();
    }

    /** Most captures have one tap, and no use for that tab. */
    private void offer(View view) {
        if (!getTabs().contains(tabs.get(view))) {
            getTabs().add(tabs.get(view));
        }
    }

    public void tick() {
        IndexedCapture capture = open.capture;
        if (capture.hops().size() > 0) {
            offer(View.PATH);
        }
        counts.forEach((view, label) -> {
            long count = open.table(view).map(table -> table.log.size()).orElse(0L);
            label.setText(
                    count < 100_000
                            ? Nodes.number(count)
                            : count < 1_000_000 ? count / 1000 + " k" : Words.rounded((double) count / 1e6) + " M");
            Nodes.show(label, count > 0 && (view == View.FINDINGS || getWidth() >= WIDTH_FOR_COUNTS));
            boolean errors = view == View.FINDINGS && capture.findingCount(Severity.ERROR) > 0;
            label.pseudoClassStateChanged(Styles.STATE_DANGER, errors);
            label.pseudoClassStateChanged(
                    Styles.STATE_WARNING,
                    view == View.FINDINGS && !errors && capture.findingCount(Severity.WARNING) > 0);
        });
        page().tick();
        page().table().ifPresent(TablePane::tick);
    }

    /** The search box of the table in front, or else the packet list's. */
    public void find() {
        page().table().ifPresentOrElse(TablePane::focusSearch, () -> {
            open.view.set(View.PACKETS);
            Platform.runLater(packets.findBar::open);
        });
    }

    public void resetColumnWidths() {
        page().table().ifPresentOrElse(pane -> pane.table.resetWidths(), packets.list::resetWidths);
    }
}
