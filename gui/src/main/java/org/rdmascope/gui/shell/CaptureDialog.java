package org.rdmascope.gui.shell;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Separator;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Polyline;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.gui.model.DeviceActivity;
import org.rdmascope.gui.model.Origin;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.source.live.CommandWords;
import org.rdmascope.source.live.Device;
import org.rdmascope.source.live.DeviceSettings;
import org.rdmascope.source.live.Source;

/** Chooses what to capture: a device of this machine, tcpdump on another host, or any command. */
final class CaptureDialog {
    private static final double SAMPLE_MILLIS = 500;

    private final Preferences preferences;
    private final DeviceActivity activity;
    private final TabPane tabs = new TabPane();
    private final Tab local = new Tab("This machine");
    private final Tab remote = new Tab("Remote host");
    private final Tab custom = new Tab("Command");
    private final ListView<Device> devices = Nodes.named("devices", Nodes.styled(new ListView<>(), "devices"));
    private final TextField filter;
    private final TextField snapLength = new TextField(Integer.toString(DeviceSettings.DEFAULT.snapLength()));
    private final CheckBox promiscuous = new CheckBox("Promiscuous mode");
    private final TextField host;
    private final TextField remoteDevice;
    private final TextField remoteFilter;
    private final TextField command;

    CaptureDialog(Preferences preferences, DeviceActivity activity) {
        this.preferences = preferences;
        this.activity = activity;
        Settings.LastCapture last = preferences.lastCapture.get();
        filter = field("capture-filter", last.filter(), "in libpcap's syntax, such as udp port 4791");
        remoteFilter = field("remote-filter", "", filter.getPromptText());
        remoteFilter.textProperty().bindBidirectional(filter.textProperty());
        host = field("remote-host", last.host(), "user@host");
        remoteDevice = field("remote-device", last.remoteDevice(), "an interface or RDMA device of that host");
        command = field("capture-command", last.command(), "ssh host sudo tcpdump -U -i mlx5_0 -w -");
        promiscuous.setSelected(DeviceSettings.DEFAULT.promiscuous());
        local.setContent(localPage());
        remote.setContent(remotePage());
        custom.setId("tab-command");
        custom.setContent(page(
                command,
                Nodes.paragraph(
                        "The program must write a capture to its standard output. The line is split at spaces outside of quotes and run directly: "
                                + "no shell sees it, so there are no pipes, variables or wildcards.",
                        Styles.TEXT_MUTED)));
        tabs.getTabs().addAll(local, remote, custom);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        tabs.setPrefSize(760, 350);
    }

    private static TextField field(String id, String text, String prompt) {
        TextField field = Nodes.named(id, new TextField(text));
        field.setPromptText(prompt);
        return field;
    }

    private static VBox page(Node... content) {
        return Nodes.styled(new VBox(content), "dialog-page");
    }

    private Node localPage() {
        Label none = Nodes.label("Looking for devices…", "placeholder-text");
        devices.setPlaceholder(none);
        devices.setCellFactory(unused -> new DeviceLine());
        activity.listed.subscribe((before, now) -> {
            none.setText("This machine has no device to capture on.");
            devices.getItems()
                    .setAll(activity.entries.stream()
                            .map(DeviceActivity.Entry::device)
                            .toList());
            devices.getItems().stream()
                    .filter(device ->
                            device.name().equals(preferences.lastCapture.get().device()))
                    .findFirst()
                    .ifPresent(devices.getSelectionModel()::select);
        });
        Label warning = Nodes.named("device-warning", Nodes.paragraph("", Styles.WARNING));
        devices.getSelectionModel().selectedItemProperty().subscribe(device -> {
            String text = device == null ? null : device.warning();
            warning.setText(text == null ? "" : Nodes.capitalised(text) + ".");
            Nodes.show(warning, text != null);
        });
        snapLength.setPrefColumnCount(6);
        return page(
                Nodes.growing(devices),
                warning,
                Dialogs.fields(List.of(
                        Map.entry("Capture filter", filter),
                        Map.entry("Bytes of each packet", new HBox(20, snapLength, Nodes.row(promiscuous))))));
    }

    private Node remotePage() {
        Label line = Nodes.paragraph("", "mono");
        line.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> host.getText().isBlank() ? "" : String.join(" ", ssh()),
                        host.textProperty(),
                        remoteDevice.textProperty(),
                        filter.textProperty()));
        return page(
                Dialogs.fields(List.of(
                        Map.entry("Host", host),
                        Map.entry("Device", remoteDevice),
                        Map.entry("Capture filter", remoteFilter))),
                Nodes.paragraph(
                        "Runs tcpdump there through ssh, which must log in with a key. For sudo or other options, use the Command tab. "
                                + "On the interface that carries ssh itself, keep that out with a filter such as: not port 22",
                        Styles.TEXT_MUTED),
                line);
    }

    private List<String> ssh() {
        return CommandWords.ssh(host.getText().strip(), remoteDevice.getText().strip(), filter.getText());
    }

    private Optional<Source> source() {
        if (remote.isSelected()) {
            return host.getText().isBlank() || remoteDevice.getText().isBlank()
                    ? Optional.empty()
                    : Optional.of(Source.command(ssh()));
        }
        if (custom.isSelected()) {
            return command.getText().isBlank()
                    ? Optional.empty()
                    : Optional.of(Source.command(CommandWords.split(command.getText())));
        }
        Device device = devices.getSelectionModel().getSelectedItem();
        String snap = snapLength.getText().strip();
        if (device == null || device.access() == Device.Access.NONE || !snap.matches("[1-9]\\d{0,5}")) {
            return Optional.empty();
        }
        DeviceSettings usual = DeviceSettings.DEFAULT;
        return Optional.of(Source.device(
                device,
                new DeviceSettings(
                        filter.getText(),
                        Math.min(usual.snapLength(), Integer.parseInt(snap)),
                        usual.bufferBytes(),
                        promiscuous.isSelected())));
    }

    void show(Dialogs dialogs, boolean onRemoteHost, Supplier<Optional<Path>> chooseRing, Consumer<Origin> start) {
        CaptureLimits limits = new CaptureLimits();
        tabs.getSelectionModel().select(onRemoteHost ? remote : local);
        ObservableValue<Boolean> invalid = Bindings.createBooleanBinding(
                () -> source().isEmpty() || !limits.fault.get().isEmpty(),
                limits.fault,
                local.selectedProperty(),
                remote.selectedProperty(),
                custom.selectedProperty(),
                devices.getSelectionModel().selectedItemProperty(),
                snapLength.textProperty(),
                host.textProperty(),
                remoteDevice.textProperty(),
                command.textProperty());
        Dialog<ButtonType> dialog = dialogs.confirm(
                "Capture", new VBox(10, tabs, new Separator(), limits.node(chooseRing)), "Start", invalid, () -> {
                    Device device = devices.getSelectionModel().getSelectedItem();
                    preferences.lastCapture.set(new Settings.LastCapture(
                            device == null ? preferences.lastCapture.get().device() : device.name(),
                            filter.getText(),
                            host.getText(),
                            remoteDevice.getText(),
                            command.getText()));
                    source().ifPresent(source -> start.accept(Origin.live(source, limits.plan())));
                });
        devices.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2 && dialog.getDialogPane().lookup("#dialog-confirm") instanceof Button go) {
                go.fire();
            }
        });
        Timeline sampling = new Timeline(new KeyFrame(javafx.util.Duration.millis(SAMPLE_MILLIS), event -> sample()));
        sampling.setCycleCount(Animation.INDEFINITE);
        dialog.showingProperty().subscribe((before, now) -> sampling.stop());
        sample();
        sampling.play();
    }

    private void sample() {
        if (local.isSelected()) {
            activity.sample();
        }
    }

    private final class DeviceLine extends ListCell<Device> {
        private static final double GRAPH_WIDTH = 120;
        private static final double GRAPH_HEIGHT = 22;

        private final Label name = Nodes.label("", Styles.TEXT_BOLD);
        private final Label description = Nodes.label("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        private final Label rate = Nodes.label("", Styles.TEXT_MUTED, Styles.TEXT_SMALL, "rate");
        private final Polyline graph = Nodes.styled(new Polyline(), "sparkline");
        private final HBox line;

        DeviceLine() {
            Pane frame = new Pane(graph);
            frame.setMinSize(GRAPH_WIDTH, GRAPH_HEIGHT);
            frame.setMaxSize(GRAPH_WIDTH, GRAPH_HEIGHT);
            VBox words = Nodes.growing(new VBox(name, description));
            words.setAlignment(Pos.CENTER_LEFT);
            line = Nodes.row(words, frame, rate);
            setPrefWidth(0);
            activity.entries.subscribe(this::showActivity);
        }

        @Override
        protected void updateItem(Device device, boolean empty) {
            super.updateItem(device, empty);
            setGraphic(empty ? null : line);
            if (!empty) {
                name.setText(device.name());
                name.setGraphic(Nodes.icon(
                        device.access() == Device.Access.NONE
                                ? Feather.SLASH
                                : device.port() == null ? Feather.SHARE_2 : Feather.CPU));
                description.setText(device.describe());
                showActivity();
            }
        }

        private void showActivity() {
            List<Long> rates = activity.entries.stream()
                    .filter(entry -> entry.device().equals(getItem()))
                    .findFirst()
                    .map(DeviceActivity.Entry::rates)
                    .orElse(List.of());
            double most = (double)
                    Math.max(1, rates.stream().mapToLong(Long::longValue).max().orElse(1));
            graph.getPoints().clear();
            for (int i = 0; i < rates.size(); i++) {
                graph.getPoints()
                        .addAll(
                                GRAPH_WIDTH * (1 - (rates.size() - 1.0 - i) / DeviceActivity.SAMPLES),
                                GRAPH_HEIGHT * (1 - (double) rates.get(i) / most));
            }
            rate.setText(rates.isEmpty() ? "" : Nodes.number(rates.get(rates.size() - 1)) + " packets/s");
        }
    }
}
