package org.rdmascope.gui.view.io;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.OptionalLong;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.commands.CommandContrast;
import org.rdmascope.diagnosis.contrast.Distinction;
import org.rdmascope.gui.model.CommandOverview;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.text.Words;

/** What sets the chosen commands apart. It shows while some are chosen. */
final class ContrastPanel extends BorderPane {
    private static final double WIDTH = 370;
    private static final double BAR = 170;

    private final VBox body = Nodes.styled(new VBox(), "contrast");

    ContrastPanel(CommandOverview model) {
        setId("contrast");
        getStyleClass().add("contrast-panel");
        setPrefWidth(WIDTH);
        setMinHeight(0);
        Button only = Nodes.named(
                "contrast-only",
                Nodes.iconButton(Feather.FILTER, "Show only these in the table", model::showOnlyChosen));
        only.disableProperty().bind(model.contrast.isNull());
        setTop(Nodes.bar(
                Nodes.label("What sets them apart", Styles.TEXT_BOLD),
                Nodes.spacer(),
                only,
                Nodes.named("contrast-close", Nodes.iconButton(Feather.X, "Choose none", model::dropChoice))));
        setCenter(Nodes.scrolling(body));
        model.choice.subscribe(choice -> Nodes.show(this, choice != null));
        model.contrast.subscribe(this::show);
    }

    private void show(@Nullable CommandContrast contrast) {
        List<Node> parts = body.getChildren();
        parts.clear();
        if (contrast == null) {
            parts.add(Nodes.label("Comparing…", Styles.TEXT_MUTED));
            return;
        }
        parts.add(Nodes.named("contrast-words", Nodes.paragraph(Words.printable(contrast.words()), Styles.TEXT_BOLD)));
        if (contrast.chosen().count() == 0 || contrast.rest().count() == 0) {
            return;
        }
        List<Distinction.Share> shares = contrast.distinction().shares();
        for (Distinction.Share share : shares) {
            if (shares.size() > 1) {
                parts.add(Nodes.paragraph(
                        Nodes.capitalised(Words.printable(share.phrase().words()))));
            }
            parts.add(new VBox(3, bar("Chosen", share.ofChosen(), "orange"), bar("Others", share.ofOthers(), "grey")));
        }
        if (!shares.isEmpty()) {
            parts.add(Nodes.paragraph(contrast.basis(), Styles.TEXT_MUTED, Styles.TEXT_SMALL));
        }
        if (!contrast.distinction().advice().isEmpty()) {
            parts.add(Nodes.paragraph(contrast.distinction().advice()));
        }
        parts.add(group("contrast-chosen", "chosen", contrast.chosen()));
        parts.add(group("contrast-rest", contrast.rest().count() == 1 ? "other" : "others", contrast.rest()));
    }

    private static HBox bar(String group, double share, String colour) {
        Label name = Nodes.label(group, Styles.TEXT_MUTED);
        name.setMinWidth(52);
        StackPane track = new StackPane(
                Nodes.styled(new Rectangle(BAR, 11), "ink-grid"),
                Nodes.styled(new Rectangle(BAR * share, 11), "ink-" + colour));
        track.setAlignment(Pos.CENTER_LEFT);
        return Nodes.row(name, track, Nodes.label(Words.percent(share)));
    }

    private static VBox group(String id, String name, CommandContrast.Group group) {
        OptionalLong median = group.figures().latency(50);
        String words = Nodes.number(group.count()) + " " + name
                + (median.isPresent()
                        ? ", with a median of " + (group.isSample() ? "about " : "")
                                + Words.duration(median.getAsLong())
                        : "");
        VBox box = new VBox(3, Nodes.named(id, Nodes.paragraph(words)));
        if (group.figures().splitCount() > 0) {
            box.getChildren().add(new PartyBar(group.figures()));
        }
        return box;
    }
}
