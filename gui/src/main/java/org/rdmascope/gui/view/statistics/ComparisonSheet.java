package org.rdmascope.gui.view.statistics;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.RowSearch;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Grid;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.SearchBox;
import org.rdmascope.output.compare.ComparedCaptures;
import org.rdmascope.output.compare.ComparisonTable;
import org.rdmascope.output.compare.Conclusion;
import org.rdmascope.output.compare.Difference;
import org.rdmascope.output.compare.Topic;
import org.rdmascope.text.Words;

/** The verdict of a comparison, over what differs. Every text wraps, so none is cut off. */
final class ComparisonSheet extends VBox {
    private final OpenCapture open;
    private final ComparedCaptures compared;
    private final BooleanProperty all = new SimpleBooleanProperty();
    private final StringProperty words = new SimpleStringProperty("");
    private final ScrollPane scroller = Nodes.scrolling(new Region());

    ComparisonSheet(OpenCapture open, ComparedCaptures compared, Consumer<List<Difference>> export) {
        super(8);
        this.open = open;
        this.compared = compared;
        setPrefSize(960, 600);
        all.subscribe(this::list);
        words.subscribe(this::list);
        list();
        long differing = compared.rows().stream().filter(Difference::differs).count();
        HBox bar = Nodes.row(
                new SearchBox("comparison-search", "rows", ComparisonTable.TABLE, words::set),
                Nodes.named(
                        "differences",
                        Nodes.whole(Nodes.label(
                                differing + " of " + compared.rows().size() + " things compared differ",
                                Styles.TEXT_MUTED))),
                Nodes.spacer(),
                Nodes.check("Also what is the same", all),
                Nodes.named(
                        "comparison-export", Nodes.button("Export…", Feather.DOWNLOAD, () -> export.accept(rows()))));
        getChildren()
                .addAll(
                        verdict(),
                        bar,
                        Nodes.growing(scroller),
                        Nodes.paragraph(
                                Words.printable("The working capture is " + compared.goodName() + ", and this one is "
                                        + compared.badName() + "."),
                                Styles.TEXT_MUTED));
    }

    private HBox verdict() {
        Conclusion conclusion = compared.conclusion();
        String tone = switch (conclusion.kind()) {
            case WORSE -> "error";
            case SLOWER -> "warning";
            case DIFFERENT -> "info";
            case ALIKE -> "clean";
        };
        Feather icon = switch (conclusion.kind()) {
            case WORSE -> Feather.ALERT_OCTAGON;
            case SLOWER -> Feather.ALERT_TRIANGLE;
            case DIFFERENT -> Feather.INFO;
            case ALIKE -> Feather.CHECK_CIRCLE;
        };
        HBox banner = Nodes.styled(
                new HBox(
                        Nodes.icon(icon, tone),
                        Nodes.growing(Nodes.named(
                                "conclusion", Nodes.paragraph(Words.printable(conclusion.words()), Styles.TEXT_BOLD))),
                        Nodes.spacer(),
                        Nodes.named("conclusion-frame", link("Frame ", conclusion.frame()))),
                "verdict",
                "verdict-" + tone);
        banner.setMinHeight(USE_PREF_SIZE);
        return banner;
    }

    private List<Difference> rows() {
        return compared.rows().stream()
                .filter(row -> all.get() || row.differs())
                .filter(RowSearch.known(ComparisonTable.TABLE, ComparisonTable.TABLE.columns(), words.get()))
                .toList();
    }

    private void list() {
        List<Difference> rows = rows();
        VBox topics = Nodes.named("comparison", new VBox(10));
        for (Topic topic : Topic.values()) {
            Grid grid = new Grid(22, 30, 30, 9, 9);
            grid.heading(topic.title(), "The working capture", "This capture", "Ratio", "Frame");
            rows.stream()
                    .filter(row -> row.topic() == topic)
                    .forEach(row -> grid.line(
                            Nodes.paragraph(
                                    Words.printable(row.name()),
                                    row.differs() && all.get() ? Styles.TEXT_BOLD : Styles.TEXT_MUTED),
                            value(row.good()),
                            value(row.bad()),
                            Nodes.label(ratio(row.ratio()), row.differs() ? Styles.TEXT_BOLD : Styles.TEXT_MUTED),
                            link("", row.frame())));
            if (grid.getRowCount() > 1) {
                topics.getChildren().add(grid);
            }
        }
        scroller.setContent(
                rows.isEmpty()
                        ? Nodes.label(
                                words.get().isBlank() ? "Nothing differs." : "No row matches.", "placeholder-text")
                        : topics);
    }

    private static Label value(@Nullable String text) {
        return Nodes.paragraph(text == null ? "–" : Words.printable(text));
    }

    private static String ratio(@Nullable Double ratio) {
        return ratio == null ? "" : ratio >= 1 ? "× " + Words.rounded(ratio) : "÷ " + Words.rounded(1 / ratio);
    }

    private Region link(String before, @Nullable Long frame) {
        return frame == null
                ? new Region()
                : Nodes.whole(Nodes.link(before + frame, () -> open.navigation.jumpTo(frame)));
    }
}
