package org.rdmascope.gui.shell;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextFlow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.CustomBlock;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.rdmascope.gui.widget.Grid;
import org.rdmascope.gui.widget.Nodes;

/** One Markdown page as nodes. Pictures are left out, since the reader has the window itself. */
final class ManualPage extends AbstractVisitor {
    private static final Parser PARSER =
            Parser.builder().extensions(List.of(TablesExtension.create())).build();
    private final VBox page = Nodes.named("manual-page", Nodes.styled(new VBox(), "sheet-of-text"));
    private final Consumer<String> follow;

    private ManualPage(Consumer<String> follow) {
        this.follow = follow;
    }

    /** {@code follow} gets the destination of a link to another page. */
    static VBox of(String markdown, Consumer<String> follow) {
        ManualPage visitor = new ManualPage(follow);
        PARSER.parse(markdown).accept(visitor);
        return visitor.page;
    }

    private static List<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }

    private TextFlow flow(Node parent, String... styles) {
        TextFlow flow = new TextFlow();
        flow.setMinHeight(TextFlow.USE_PREF_SIZE);
        flow.setLineSpacing(2);
        if (parent.getParent() instanceof ListItem) {
            flow.getChildren().add(new javafx.scene.text.Text("•  "));
        }
        inline(parent, flow, text -> Nodes.styled(text, styles));
        return flow;
    }

    private void inline(Node parent, TextFlow flow, Consumer<javafx.scene.text.Text> style) {
        for (Node node : children(parent)) {
            String words = node instanceof Text text
                    ? text.getLiteral()
                    : node instanceof Code code ? code.getLiteral() : node instanceof SoftLineBreak ? " " : null;
            if (words != null) {
                javafx.scene.text.Text text =
                        Nodes.styled(new javafx.scene.text.Text(words), node instanceof Code ? "mono" : "text");
                style.accept(text);
                flow.getChildren().add(text);
            } else if (node instanceof Link link && link.getDestination().matches("[\\w./-]+\\.md(#.*)?")) {
                inline(
                        node,
                        flow,
                        style.andThen(text -> Nodes.styled(text, "text-link")
                                .setOnMouseClicked(event ->
                                        follow.accept(link.getDestination().replaceFirst("#.*", "")))));
            } else if (!(node instanceof Image)) {
                inline(
                        node,
                        flow,
                        node instanceof StrongEmphasis
                                ? style.andThen(text -> Nodes.styled(text, Styles.TEXT_BOLD))
                                : style);
            }
        }
    }

    @Override
    public void visit(Heading heading) {
        page.getChildren().add(flow(heading, heading.getLevel() == 1 ? Styles.TITLE_2 : Styles.TITLE_4));
    }

    @Override
    public void visit(Paragraph paragraph) {
        page.getChildren().add(flow(paragraph));
    }

    @Override
    public void visit(IndentedCodeBlock block) {
        page.getChildren().add(Nodes.paragraph(block.getLiteral().stripTrailing(), "mono"));
    }

    @Override
    public void visit(FencedCodeBlock block) {
        page.getChildren().add(Nodes.paragraph(block.getLiteral().stripTrailing(), "mono"));
    }

    @Override
    public void visit(CustomBlock table) {
        List<Node> rows = children(table).stream()
                .flatMap(part -> children(part).stream())
                .toList();
        int columns = children(rows.get(0)).size();
        Grid grid = new Grid(
                IntStream.range(0, columns).map(column -> 100 / columns).toArray());
        grid.heading(children(rows.get(0)).stream()
                .map(cell -> flow(cell, Styles.TEXT_BOLD))
                .toArray(TextFlow[]::new));
        rows.stream()
                .skip(1)
                .forEach(row -> grid.line(children(row).stream().map(this::flow).toArray(TextFlow[]::new)));
        page.getChildren().add(grid);
    }
}
