package org.rdmascope.gui.view.follow;

import atlantafx.base.theme.Styles;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.follow.Conversation;
import org.rdmascope.browse.follow.ConversationLine;
import org.rdmascope.gui.model.Following;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.view.Legend;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.text.Words;

/** A page of a conversation, with each end in its own colour. A click on a line goes to its message's frame. */
public final class ConversationView extends VBox {
    private static final PseudoClass ACTIVE = PseudoClass.getPseudoClass("from-active");
    private static final PseudoClass PASSIVE = PseudoClass.getPseudoClass("from-passive");
    private static final PseudoClass TITLE = PseudoClass.getPseudoClass("title");
    private static final PseudoClass LACK = PseudoClass.getPseudoClass("lack");

    private final OpenCapture open;
    private final Following model;
    private final ListView<ConversationLine> list =
            Nodes.named("conversation", Nodes.styled(new ListView<>(), "conversation"));
    private final Label placeholder = Nodes.label("", "placeholder-text");
    private final Label place = Nodes.named("conversation-page", Nodes.whole(Nodes.label("", Styles.TEXT_MUTED)));
    private final Label state = Nodes.named("conversation-state", Nodes.paragraph("", Styles.TEXT_SMALL));
    private final Sides<Label> ends = new Sides<>(Legend.entry("orange", ""), Legend.entry("blue", ""));
    private final HBox earlier;
    private final HBox later;

    /** {@code save} asks where to save the whole conversation. */
    public ConversationView(OpenCapture open, Following model, Runnable save) {
        super(8);
        this.open = open;
        this.model = model;
        setPrefSize(940, 600);
        list.setFixedCellSize(18);
        list.setCellFactory(unused -> new LineCell());
        list.setPlaceholder(placeholder);
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        list.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);

        ComboBox<Conversation.Direction> direction = Nodes.named(
                "conversation-direction", Nodes.choice(List.of(Conversation.Direction.values()), way -> switch (way) {
                    case BOTH -> "Both directions";
                    case FROM_ACTIVE -> "From " + name(Side.ACTIVE);
                    case FROM_PASSIVE -> "From " + name(Side.PASSIVE);
                }));
        direction.valueProperty().bindBidirectional(model.direction);
        ComboBox<Boolean> form = Nodes.named(
                "conversation-form", Nodes.choice(List.of(true, false), isHex -> isHex ? "Hex dump" : "Text"));
        form.setValue(model.hex.get());
        form.valueProperty().subscribe(model.hex::set);
        earlier = new HBox(
                Nodes.named(
                        "conversation-first",
                        Nodes.iconButton(Feather.CHEVRONS_UP, "The first page", () -> model.turnTo(0))),
                Nodes.iconButton(
                        Feather.CHEVRON_UP,
                        "The page before",
                        () -> model.turnTo(model.page.get().number() - 1)));
        later = new HBox(
                Nodes.named(
                        "conversation-next",
                        Nodes.iconButton(
                                Feather.CHEVRON_DOWN,
                                "The next page",
                                () -> model.turnTo(model.page.get().number() + 1))),
                Nodes.named(
                        "conversation-last",
                        Nodes.iconButton(Feather.CHEVRONS_DOWN, "The last page", () -> model.turnTo(Long.MAX_VALUE))));
        getChildren()
                .addAll(
                        Nodes.row(
                                direction,
                                Nodes.whole(form),
                                Nodes.spacer(),
                                place,
                                Nodes.whole(earlier),
                                Nodes.whole(later),
                                Nodes.named("conversation-save", Nodes.button("Save As…", Feather.DOWNLOAD, save))),
                        Nodes.growing(list),
                        new FlowPane(16, 4, ends.of(Side.ACTIVE), ends.of(Side.PASSIVE)),
                        state);
        model.page.subscribe(this::show);
        model.version.subscribe(this::tell);
        tell();
    }

    private String name(Side side) {
        return open.connection(model.connection)
                .map(known -> known.end(side).withQp())
                .orElse("the " + Words.of(side) + " end");
    }

    /** A page that has only grown leaves the scrolling as it is. */
    private void show(Following.@Nullable Page before, Following.Page now) {
        List<ConversationLine> lines = now.lines();
        boolean hasGrown = before != null
                && before.number() == now.number()
                && before.direction() == now.direction()
                && before.isHex() == now.isHex()
                && lines.size() >= before.lines().size()
                && lines.subList(0, before.lines().size()).equals(before.lines());
        if (hasGrown) {
            list.getItems().addAll(lines.subList(list.getItems().size(), lines.size()));
        } else {
            list.getSelectionModel().clearSelection();
            list.getItems().setAll(lines);
            int start = IntStream.range(0, lines.size())
                    .filter(at -> lines.get(at).kind() == ConversationLine.Kind.TITLE
                            && lines.get(at).frame() <= now.focus())
                    .boxed()
                    .max(Comparator.comparingLong(at -> lines.get(at).frame()))
                    .orElse(0);
            list.scrollTo(start);
            if (now.focus() != 0) {
                list.getSelectionModel().select(start);
            }
        }
        tell();
    }

    private void tell() {
        Following.Page page = model.page.get();
        long pages = model.conversation.pageCount(model.direction.get());
        place.setText(
                page == null || pages == 0
                        ? ""
                        : "Page " + Nodes.number(page.number() + 1) + " of " + Nodes.number(pages));
        earlier.setDisable(page == null || page.number() == 0);
        later.setDisable(page == null || page.number() + 1 >= pages);
        placeholder.setText(
                model.isReading() || page == null ? "Reading…" : "The capture shows no data that was sent this way.");
        for (Side side : Side.values()) {
            Conversation.Totals totals = model.conversation.totals(side);
            ends.of(side)
                    .setText(name(side) + " sent " + Words.count(totals.messages(), "message") + ", "
                            + Words.size(totals.bytes()));
        }
        long lacks = model.conversation.lacks();
        state.setText(((model.isReading() ? "Still reading. " : "")
                + (lacks == 0
                        ? ""
                        : "The capture lacks bytes in " + Words.count(lacks, "place") + ", each marked in red. ")
                + (model.cut().isEmpty() ? "" : model.cut() + " ")
                + "A click on a line goes to its frame."));
    }

    private void pressed(KeyEvent event) {
        ConversationLine selected = list.getSelectionModel().getSelectedItem();
        if (selected != null && event.getCode() == KeyCode.ENTER) {
            goTo(selected);
            event.consume();
        } else if (event.getCode() == KeyCode.C && event.isShortcutDown()) {
            Nodes.copy(list.getSelectionModel().getSelectedItems().stream()
                    .map(ConversationLine::text)
                    .collect(Collectors.joining("\n")));
            event.consume();
        }
    }

    private void goTo(ConversationLine line) {
        model.keepInSight(line.frame());
        open.navigation.jumpTo(line.frame());
    }

    private final class LineCell extends ListCell<ConversationLine> {
        LineCell() {
            setOnMouseClicked(event -> {
                if (!isEmpty() && !event.isShiftDown() && !event.isShortcutDown()) {
                    goTo(getItem());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable ConversationLine line, boolean empty) {
            super.updateItem(line, empty);
            Side from = line == null ? null : line.from();
            ConversationLine.Kind kind = line == null ? null : line.kind();
            // The passive end is indented as in Wireshark, so that colour is not the only sign.
            setText(line == null ? null : (from == Side.PASSIVE ? "    " : "") + line.text());
            pseudoClassStateChanged(ACTIVE, from == Side.ACTIVE);
            pseudoClassStateChanged(PASSIVE, from == Side.PASSIVE);
            pseudoClassStateChanged(TITLE, kind == ConversationLine.Kind.TITLE);
            pseudoClassStateChanged(LACK, kind == ConversationLine.Kind.LACK);
        }
    }
}
