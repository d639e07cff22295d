package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Orientation;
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
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.FindingDetail;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.FindingReview;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.TableField;
import org.rdmascope.model.Severity;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.report.RuleTexts;
import org.rdmascope.output.report.Verdict;
import org.rdmascope.text.Words;

/** The verdict, the findings, and for the selected one its meaning, advice and packets. */
final class FindingsPane implements Page {
    private final OpenCapture open;
    private final TablePane table;
    private final ArrowList arrows;
    private final HBox verdict = Nodes.named("verdict", Nodes.row());
    private final VBox explanation = Nodes.named("finding-detail", Nodes.styled(new VBox(), "sheet-of-text"));
    private final VBox checked = Nodes.styled(new VBox(), "sheet-of-text");
    private final SplitPane findings;
    private final ScrollPane clean = Nodes.scrolling(checked);
    private final BorderPane root = new BorderPane();
    private final ToggleButton showChecked =
            Nodes.whole(Nodes.styled(new ToggleButton("What was checked"), Styles.SMALL));
    private long versionShown = -1;

    FindingsPane(ViewContext context) {
        open = context.open();
        FindingReview model = open.findings;
        table = new TablePane(context, model.table, "No findings.");
        List<TableField<Row>> fields = table.fields("id", "connection", "count", "summary");
        fields.add(
                0,
                table.field("severity")
                        .drawn(20, row -> icon(FindingDetail.of(row).severity())));
        table.table.setFields(fields);
        table.framesAre(row -> Evidence.ofFinding(FindingDetail.of(row)));
        arrows = new ArrowList("finding-arrows", open);
        model.finding.subscribe(this::explain);
        model.arrows.subscribe(shown -> {
            arrows.show(shown);
            FindingDetail finding = model.finding.get();
            arrows.reveal(arrow -> finding == null
                    || finding.frames().stream()
                            .anyMatch(frame -> arrow.firstFrame() <= frame && frame <= arrow.lastFrame()));
        });
        findings = context.split(
                "findings",
                Orientation.VERTICAL,
                0.28,
                table,
                context.split("findings.detail", Orientation.HORIZONTAL, 0.4, Nodes.scrolling(explanation), arrows));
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

    private void explain(@Nullable FindingDetail finding) {
        explanation.getChildren().clear();
        arrows.setEnds(open.handshake(finding == null ? 0 : finding.connection()));
        arrows.setPlaceholder(
                finding != null && finding.connection() == 0
                        ? "This finding is about the capture as a whole, not one connection."
                        : "");
        if (finding == null) {
            return;
        }
        Label title = Nodes.paragraph(finding.rule().title(), Styles.TITLE_4);
        title.setGraphic(icon(finding.severity()));
        FlowPane frames = Nodes.styled(new FlowPane(), "links");
        frames.getChildren().add(Nodes.label(finding.frames().size() == 1 ? "Frame" : "Frames", Styles.TEXT_MUTED));
        finding.frames()
                .forEach(frame -> frames.getChildren()
                        .add(Nodes.named(
                                "finding-frame-" + frame, Nodes.link(frame.toString(), () -> open.jumpTo(frame)))));
        Nodes.show(frames, !finding.frames().isEmpty());
        FlowPane actions = Nodes.styled(new FlowPane(), "links");
        if (!finding.frames().isEmpty()) {
            actions.getChildren()
                    .add(Nodes.button(
                            "Its frames",
                            Feather.FILTER,
                            () -> open.showFrames(
                                    Evidence.ofFinding(finding),
                                    finding.frames().get(0))));
        }
        if (finding.connection() != 0) {
            actions.getChildren()
                    .add(Nodes.button(
                            "Handshake", Feather.LINK, () -> open.show(View.CONNECTIONS, finding.connection())));
            actions.getChildren()
                    .add(Nodes.button("Plots", Feather.ACTIVITY, () -> open.show(View.PLOTS, finding.connection())));
        }
        actions.getChildren()
                .add(Nodes.button(
                        "Copy",
                        Feather.COPY,
                        () -> Nodes.copy(finding.summary() + "\n\n" + RuleTexts.explain(finding.rule(), false))));
        explanation.getChildren().addAll(title, Nodes.paragraph(finding.summary()), frames);
        if (!finding.evidence().isEmpty()) {
            explanation.getChildren().add(Nodes.lines(finding.evidence()));
        }
        explanation
                .getChildren()
                .addAll(
                        Nodes.label("What it means", "caption"),
                        Nodes.paragraph(finding.rule().explanation()),
                        Nodes.label("What to do next", "caption"),
                        Nodes.paragraph(finding.rule().advice()),
                        actions);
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
        boolean healthy =
                worst == Severity.INFO && report != null && report.capture().connections() > 0;
        String headline = report != null
                ? Nodes.capitalised(Verdict.verdict(report))
                : open.reading.hasEnded() ? "The analysis could not be finished" : "Findings so far";
        String basis = report != null
                ? Verdict.size(report) + ". " + Nodes.capitalised(Verdict.completeness(report)) + "."
                : "Counts and costs are final only when the capture has been read to its end.";
        verdict.getStyleClass().setAll("line", "verdict", "verdict-" + (healthy ? "clean" : Words.of(worst)));
        verdict.getChildren()
                .setAll(
                        healthy ? Nodes.icon(Feather.CHECK_CIRCLE, "clean") : icon(worst),
                        Nodes.growing(new VBox(
                                2,
                                Nodes.paragraph(
                                        headline
                                                + (open.reading.isPartial()
                                                        ? " (only the start of the file was read)"
                                                        : ""),
                                        Styles.TEXT_BOLD),
                                Nodes.paragraph(basis, Styles.TEXT_MUTED, Styles.TEXT_SMALL))),
                        showChecked);
        checked.getChildren()
                .setAll(
                        Nodes.label("What was checked", Styles.TITLE_4),
                        report == null || Verdict.coverage(report).isEmpty()
                                ? Nodes.paragraph(
                                        report == null
                                                ? "This is known once the analysis has finished."
                                                : "Nothing could be checked.",
                                        Styles.TEXT_MUTED)
                                : Nodes.lines(Verdict.coverage(report)));
        arrows.setEnds(open.handshake(
                open.findings.finding.get() == null
                        ? 0
                        : open.findings.finding.get().connection()));
        arrange();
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
    public Optional<TablePane> table() {
        return Optional.of(table);
    }
}
