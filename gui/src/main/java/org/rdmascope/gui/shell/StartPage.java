package org.rdmascope.gui.shell;

import atlantafx.base.theme.Styles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.widget.Nodes;

/** What the window shows while no capture is open. */
final class StartPage extends StackPane {
    private record Sample(String problem, String story, String file) {}

    private static final List<Sample> SAMPLES = List.of(
            new Sample(
                    "It will not connect", "The server refuses the CM handshake, and says why.", "rxe-cm-reject.pcap"),
            new Sample(
                    "The connection breaks", "A READ uses a key that was invalidated.", "siw-fault-invalidated.pcap"),
            new Sample("It is slow", "Many hosts send to one, and one flow falls behind.", "synthetic-incast.pcap.zst"),
            new Sample("Packets are lost", "RoCEv2 over a link that drops 4% of them.", "rxe-loss-before-tap.pcap"),
            new Sample("I/O hangs", "An NVMe-oF target falls silent before a read.", "siw-nvme-silent.pcap"),
            new Sample(
                    "Nothing is wrong",
                    "iSER at work, with its commands and memory keys.",
                    "siw-iser-lio-parallel.pcap"));

    private final Consumer<Path> choose;
    private final Consumer<Path> open;
    private final VBox recent = Nodes.named("recent-files", new VBox(6));

    /** {@code choose} asks for a capture of a folder. */
    StartPage(
            Preferences preferences,
            Consumer<Path> open,
            Runnable browse,
            Consumer<Path> choose,
            Consumer<Boolean> capture) {
        this.choose = choose;
        this.open = open;
        Button file = Nodes.styled(Nodes.button("Open a capture…", Feather.FOLDER, browse), Styles.ACCENT);
        HBox buttons = Nodes.styled(
                Nodes.row(
                        file,
                        Nodes.button("Capture on this machine…", Feather.PLAY, () -> capture.accept(false)),
                        Nodes.button("Capture on a remote host…", Feather.SERVER, () -> capture.accept(true)),
                        Nodes.label("or drop a file on this window", Styles.TEXT_MUTED)),
                "start-buttons");

        listRecent(preferences.recentFiles);
        VBox recentCard = card("Recent files", Feather.CLOCK, recent);
        recentCard.setMinWidth(330);
        recentCard.setPrefWidth(330);
        VBox page = Nodes.styled(
                new VBox(
                        heading(),
                        buttons,
                        new HBox(
                                16,
                                recentCard,
                                Nodes.growing(card("Try a sample of your problem", Feather.PACKAGE, samples())))),
                "start-page");
        page.setMaxSize(1040, Region.USE_PREF_SIZE);
        ScrollPane scroll = Nodes.scrolling(new StackPane(page));
        scroll.viewportBoundsProperty()
                .subscribe(bounds -> ((Region) scroll.getContent())
                        .setMinHeight(Math.max(bounds.getHeight(), page.prefHeight(bounds.getWidth()))));
        getChildren().add(scroll);
    }

    static Node heading() {
        String version = Objects.requireNonNullElse(StartPage.class.getPackage().getImplementationVersion(), "");
        HBox name = new HBox(10, Nodes.label("rdmascope", Styles.TITLE_1), Nodes.label(version, Styles.TEXT_MUTED));
        name.setAlignment(Pos.BASELINE_LEFT);
        HBox heading = new HBox(
                18,
                Logo.node(),
                new VBox(
                        name,
                        Nodes.label(
                                "What happened on an InfiniBand, RoCE or iWARP connection, why, and in which frames.",
                                Styles.TEXT_MUTED)));
        heading.setAlignment(Pos.CENTER_LEFT);
        return heading;
    }

    private static VBox card(String title, Feather icon, Node content) {
        Label heading = Nodes.label(title, Styles.TEXT_BOLD);
        heading.setGraphic(Nodes.icon(icon));
        return Nodes.styled(new VBox(heading, content), "start-card");
    }

    private void listRecent(List<String> names) {
        recent.getChildren().clear();
        for (String name : names) {
            Path file = Path.of(name);
            Label folder = Nodes.label(String.valueOf(file.getParent()), Styles.TEXT_MUTED, Styles.TEXT_SMALL);
            folder.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
            recent.getChildren()
                    .add(new VBox(Nodes.link(String.valueOf(file.getFileName()), () -> open.accept(file)), folder));
        }
        if (names.isEmpty()) {
            recent.getChildren().add(Nodes.paragraph("Captures that you open will be listed here.", Styles.TEXT_MUTED));
        }
    }

    private Node samples() {
        Path folder = Help.home().resolve("sample-captures");
        GridPane grid = Nodes.named("samples", Nodes.styled(new GridPane(), "samples"));
        for (Sample sample : SAMPLES) {
            Path file = folder.resolve(sample.file());
            if (Files.isRegularFile(file)) {
                grid.addRow(
                        grid.getRowCount(),
                        Nodes.whole(Nodes.link(sample.problem(), () -> open.accept(file))),
                        Nodes.paragraph(sample.story(), Styles.TEXT_MUTED));
            }
        }
        return grid.getRowCount() == 0
                ? Nodes.paragraph("There are none in " + folder.toAbsolutePath().normalize() + ".", Styles.TEXT_MUTED)
                : new VBox(
                        14, grid, Nodes.named("all-samples", Nodes.link("All samples…", () -> choose.accept(folder))));
    }
}
