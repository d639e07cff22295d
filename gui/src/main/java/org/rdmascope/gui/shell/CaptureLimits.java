package org.rdmascope.gui.shell;

import atlantafx.base.theme.Styles;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.live.Destination;
import org.rdmascope.source.live.Plan;

/** The part of the capture dialog that says when to stop, and whether to keep a ring of files. */
final class CaptureLimits {
    private static final long MEGABYTE = 1_000_000;
    private static final Pattern NUMBER = Pattern.compile("[1-9]\\d{0,8}");

    private final TextField packets = number("stop-packets", "");
    private final TextField seconds = number("stop-seconds", "");
    private final TextField megabytes = number("stop-megabytes", "");
    private final CheckBox ring = Nodes.named("ring", Nodes.whole(new CheckBox("Keep the last")));
    private final TextField files = number("ring-files", "10");
    private final TextField fileSize = number("ring-megabytes", "100");
    private final TextField file = Nodes.named("ring-file", Nodes.growing(new TextField()));

    /** Empty while the form is in order. */
    final StringBinding fault = Bindings.createStringBinding(
            this::findFault,
            packets.textProperty(),
            seconds.textProperty(),
            megabytes.textProperty(),
            ring.selectedProperty(),
            files.textProperty(),
            fileSize.textProperty(),
            file.textProperty());

    private static TextField number(String id, String usual) {
        TextField field = Nodes.named(id, new TextField(usual));
        field.setPrefColumnCount(usual.isEmpty() ? 7 : 4);
        field.setPromptText(usual.isEmpty() ? "no limit" : "");
        return Nodes.whole(field);
    }

    Node node(Supplier<Optional<Path>> choose) {
        file.setPromptText("/var/tmp/ring.pcapng");
        Button browse = Nodes.named(
                "ring-choose",
                Nodes.iconButton(
                        Feather.FOLDER,
                        "Choose the files' folder and name",
                        () -> choose.get().ifPresent(chosen -> file.setText(chosen.toString()))));
        HBox details = Nodes.growing(
                Nodes.row(files, Nodes.whole(new Label("files of")), fileSize, Nodes.whole(new Label("MB each"))));
        HBox place = Nodes.row(file, browse);
        List.of(details, place)
                .forEach(row ->
                        row.disableProperty().bind(ring.selectedProperty().not()));
        Label why = Nodes.named("limits-fault", Nodes.label("", Styles.DANGER));
        why.textProperty().bind(fault);
        return new VBox(
                6,
                Dialogs.fields(List.of(
                        Map.entry(
                                "Stop after",
                                Nodes.row(
                                        packets,
                                        new Label("packets, or"),
                                        seconds,
                                        new Label("seconds, or"),
                                        megabytes,
                                        new Label("MB"))),
                        Map.entry("Ring buffer", Nodes.row(ring, details)),
                        Map.entry("Its files", place))),
                why);
    }

    private static boolean isNumber(TextField field) {
        return NUMBER.matcher(field.getText().strip()).matches();
    }

    private String findFault() {
        if (!Stream.of(packets, seconds, megabytes)
                        .allMatch(field -> field.getText().isBlank() || isNumber(field))
                || (ring.isSelected() && !(isNumber(files) && isNumber(fileSize)))) {
            return "A limit is a whole number from 1 to 999999999.";
        }
        if (!ring.isSelected()) {
            return "";
        }
        try {
            Path name = ringFile();
            return Files.isDirectory(name)
                    ? "Name a file for the ring buffer."
                    : Files.isDirectory(name.resolveSibling(".")) ? "" : "The ring buffer's folder does not exist.";
        } catch (InvalidPathException e) {
            return "That is no name for a file.";
        }
    }

    private Path ringFile() {
        return Path.of(file.getText().strip()).toAbsolutePath();
    }

    private static long limit(TextField field, long unit) {
        return field.getText().isBlank()
                ? Plan.NO_LIMIT
                : unit * Long.parseLong(field.getText().strip());
    }

    /** Only while there is no {@link #fault}. */
    Plan plan() {
        Plan plan = new Plan(
                limit(packets, 1),
                limit(seconds, TimeUnit.SECONDS.toNanos(1)),
                limit(megabytes, MEGABYTE),
                Plan.UNLIMITED.spoolBytes(),
                null);
        return !ring.isSelected()
                ? plan
                : plan.savingTo(new Destination.Ring(
                        ringFile(),
                        ringFile().toString().endsWith(".pcap") ? CaptureFormat.PCAP : CaptureFormat.PCAPNG,
                        limit(fileSize, MEGABYTE),
                        Plan.NO_LIMIT,
                        Plan.NO_LIMIT,
                        Plan.NO_LIMIT,
                        limit(files, 1),
                        Plan.NO_LIMIT));
    }
}
