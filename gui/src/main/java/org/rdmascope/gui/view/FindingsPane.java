package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.FindingReview;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.TableField;
import org.rdmascope.model.Address;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.Verdict;
import org.rdmascope.output.report.Line;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.report.ReportLines;
import org.rdmascope.text.Words;

/** The verdict, the findings, and for the selected one its meaning, advice and packets. */
final class FindingsPane implements Page {
    private static final int MOST_CONSEQUENCES = 8;

    private final ViewContext context;
    private final OpenCapture open;
    private final TablePane<Finding> table;
    private final ArrowList arrows;
    private final HBox verdict = Nodes.named("verdict", Nodes.row());
    private final VBox explanation;
    private final VBox checked;
    private final SplitPane findings;
    private final ScrollPane clean;
    private final BorderPane root = new BorderPane();
    private final ToggleButton showChecked =
            Nodes.whole(Nodes.styled(new ToggleButton("What was checked"), Styles.SMALL));
    private long versionShown = -1;

    FindingsPane(ViewContext context) {
        this.context = context;
        open = context.open();
        explanation = context.sheet("finding-detail");
        checked = context.sheet("checked");
        clean = Nodes.scrolling(checked);
        FindingReview model = open.findings;
        table = new TablePane<>(context, model.table, "No findings.");
        List<TableField<Row<Finding>>> fields = table.fields("number", "connection", "count", "summary");
        fields.add(0, table.field("severity").drawn(20, row -> icon(row.value().severity())));
        fields.add(
                1,
                table.field("id")
                        .drawn(
                                24,
                                row -> row.value().causedBy() == null
                                        ? null
                                        : Nodes.icon(Feather.CORNER_DOWN_RIGHT, "consequence")));
        table.setFields(fields);
        arrows = new ArrowList(
                "finding-arrows", open, arrow -> open.selection.choose(Focus.of(connection(), arrow.firstFrame())));
        model.shown.subscribe(this::show);
        findings = context.split(
                "findings",
                Orientation.VERTICAL,
                0.28,
                table,
                context.split("findings.detail", Orientation.HORIZONTAL, 0.44, Nodes.scrolling(explanation), arrows));
        showChecked.selectedProperty().subscribe((before, now) -> arrange());
        root.setTop(verdict);
    }

    static FontIcon icon(Severity severity) {
        return Nodes.icon(
                switch (severity) {
                    case ERROR -> Feather.ALERT_OCTAGON;
                    case WARNING -> Feather.ALERT_TRIANGLE;
                    case INFO -> Feather.INFO;
                },
                Words.of(severity));
    }

    private int connection() {
        FindingReview.Case shown = open.findings.shown.get();
        return shown == null
                ? 0
                : Objects.requireNonNullElse(shown.finding().value().connection(), 0);
    }

    private void show(FindingReview.@Nullable Case shown) {
        explanation.getChildren().clear();
        arrows.setEnds(open.connection(connection()));
        arrows.setPlaceholder(
                shown != null && connection() == 0
                        ? "This finding is not about one connection, so it has no sequence diagram."
                        : "");
        arrows.show(shown == null ? List.of() : shown.arrows());
        if (shown != null) {
            arrows.reveal(shown.decisiveFrame());
            explain(shown);
        }
    }

    private void explain(FindingReview.Case shown) {
        Finding finding = shown.finding().value();
        Label title = Nodes.paragraph(
                finding.rule().title() + (finding.confidence() == Finding.Confidence.LIKELY ? " (likely)" : ""),
                Styles.TITLE_4);
        title.setGraphic(icon(finding.severity()));
        List<Node> parts = explanation.getChildren();
        parts.addAll(List.of(
                title,
                Nodes.named("finding-summary", context.prose(finding.inFull())),
                Nodes.named("finding-scope", Nodes.paragraph(scope(finding), Styles.TEXT_MUTED)),
                frames(finding),
                actions(finding)));
        shown.cause().ifPresent(cause -> parts.add(related("Caused by", List.of(cause))));
        if (!shown.consequences().isEmpty()) {
            parts.add(related("Led to", shown.consequences()));
        }
        List<Line> evidence = ReportLines.details(finding);
        if (!evidence.isEmpty()) {
            parts.add(context.lines(evidence));
        }
        parts.addAll(List.of(
                Nodes.label("What it means", "caption"),
                        context.prose(finding.rule().explanation()),
                Nodes.label("What to do next", "caption"),
                        Nodes.named("advice", context.prose(InTheWindow.advice(finding)))));
    }

    /** Which it is, when and where. */
    private static String scope(Finding finding) {
        TimeSpan span = finding.span();
        return "Finding " + finding.number()
                + (span == null ? "" : ", at " + Instant.ofEpochSecond(0, span.from()))
                + (span == null || span.nanos() == 0 ? "" : " for " + Words.duration(span.nanos()))
                + (finding.hosts().isEmpty()
                        ? ""
                        : ", on "
                                + finding.hosts().stream()
                                        .map(Address::toString)
                                        .collect(Collectors.joining(", ")));
    }

    private Node frames(Finding finding) {
        FlowPane frames = Nodes.styled(
                new FlowPane(Nodes.label(finding.frames().size() == 1 ? "Frame" : "Frames", Styles.TEXT_MUTED)),
                "links");
        finding.frames()
                .forEach(frame -> frames.getChildren()
                        .add(Nodes.named(
                                "finding-frame-" + frame,
                                Nodes.link(frame.toString(), () -> open.navigation.jumpTo(frame)))));
        Nodes.show(frames, !finding.frames().isEmpty());
        return frames;
    }

    private Node related(String relation, List<Row<Finding>> others) {
        FlowPane links = Nodes.styled(new FlowPane(Nodes.label(relation, Styles.TEXT_MUTED)), "links");
        others.stream()
                .limit(MOST_CONSEQUENCES)
                .forEach(other -> links.getChildren()
                        .add(Nodes.link(ReportLines.heading(other.value()), () -> open.navigation.showFinding(other))));
        if (others.size() > MOST_CONSEQUENCES) {
            links.getChildren()
                    .add(Nodes.label("and " + (others.size() - MOST_CONSEQUENCES) + " more", Styles.TEXT_MUTED));
        }
        return links;
    }

    private Node actions(Finding finding) {
        FlowPane actions = Nodes.styled(new FlowPane(), "links", "actions");
        if (!finding.frames().isEmpty()) {
            actions.getChildren().add(Ways.frames(open, open.findings.table));
        }
        if (finding.connection() != null) {
            Stream.of(View.KEYS, View.SEQUENCE, View.PLOTS, View.CONNECTIONS)
                    .forEach(view -> actions.getChildren().add(Ways.button(open, open.findings.table, view)));
        }
        actions.getChildren()
                .add(new HBox(
                        Nodes.iconButton(
                                Feather.COPY,
                                "Copy the finding",
                                () -> Nodes.copy(String.join(
                                        "\n\n",
                                        ReportLines.heading(finding) + ": " + Words.printable(finding.summary()),
                                        finding.rule().explanation(),
                                        finding.advice()))),
                        Nodes.named(
                                "explain",
                                Nodes.iconButton(
                                        Feather.HELP_CIRCLE,
                                        "What this and the other findings mean",
                                        () -> context.explain().accept(finding.rule())))));
        return actions;
    }

    @Override
    public void tick() {
        if (versionShown == open.version.get()) {
            return;
        }
        versionShown = open.version.get();
        Report report = open.capture.report();
        Severity worst = open.capture.findingCount(Severity.ERROR) > 0
                ? Severity.ERROR
                : open.capture.findingCount(Severity.WARNING) > 0 ? Severity.WARNING : Severity.INFO;
        boolean healthy = worst == Severity.INFO
                && report != null
                && report.verdict().kind() == Verdict.Kind.CLEAN
                && !open.reading.isPartial();
        String headline = report != null
                ? Nodes.capitalised(report.verdict().headline())
                : open.reading.hasEnded() ? "The analysis could not be finished" : "Findings so far";
        String basis = report != null
                ? ReportLines.size(report) + ". " + Nodes.capitalised(ReportLines.completeness(report)) + "."
                : "Counts and costs are final only when the capture has been read to its end.";
        verdict.getStyleClass().setAll("line", "verdict", "verdict-" + (healthy ? "clean" : Words.of(worst)));
        verdict.getChildren()
                .setAll(
                        healthy ? Nodes.icon(Feather.CHECK_CIRCLE, "clean") : icon(worst),
                        Nodes.growing(new VBox(
                                2,
                                Nodes.named(
                                        "headline",
                                        Nodes.paragraph(
                                                Words.printable(headline)
                                                        + (open.reading.isPartial()
                                                                ? " (only the start of the file was read)"
                                                                : ""),
                                                Styles.TEXT_BOLD)),
                                doubts(report == null ? Verdict.UNKNOWN : report.verdict()),
                                Nodes.paragraph(basis, Styles.TEXT_MUTED, Styles.TEXT_SMALL))),
                        showChecked);
        checked.getChildren()
                .setAll(
                        Nodes.label("What was checked", Styles.TITLE_4),
                        report == null || ReportLines.coverage(report).isEmpty()
                                ? Nodes.paragraph(
                                        report == null
                                                ? "This is known once the analysis has finished."
                                                : "Nothing could be checked.",
                                        Styles.TEXT_MUTED)
                                : context.lines(ReportLines.coverage(report)));
        arrows.setEnds(open.connection(connection()));
        arrange();
    }

    /** The reasons that the headline has no room for. */
    private static Node doubts(Verdict judged) {
        List<String> rest = judged.reasons().stream()
                .skip(judged.kind() == Verdict.Kind.INCONCLUSIVE ? 1 : 0)
                .map(reason -> "Also in doubt: " + Words.printable(reason))
                .toList();
        Label doubts = Nodes.named("doubts", Nodes.paragraph(String.join("\n", rest)));
        Nodes.show(doubts, !rest.isEmpty());
        return doubts;
    }

    private void arrange() {
        boolean any = open.capture.findings().size() > 0;
        showChecked.setVisible(any);
        root.setCenter(any && !showChecked.isSelected() ? findings : clean);
    }

    @Override
    public Region node() {
        return root;
    }

    @Override
    public Optional<TablePane<?>> table() {
        return Optional.of(table);
    }
}
