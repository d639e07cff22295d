package org.rdmascope.gui.shell;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import org.rdmascope.engine.Options;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.protocol.Protocols;

/** Overrides what the capture is recognised as, and reads it again. */
final class DecodeAsDialog {
    private static final String AUTOMATIC = "";
    private static final String NONE = "none";
    private static final int MAX_PORT = 65_535;

    private DecodeAsDialog() {}

    static void show(Dialogs dialogs, Options now, Consumer<Options> chosen) {
        Map<String, String> titles = new LinkedHashMap<>(Map.of(AUTOMATIC, "Recognise it"));
        titles.putAll(Protocols.titles());
        titles.put(NONE, "None");
        ComboBox<String> protocol = Nodes.choice(List.copyOf(titles.keySet()), name -> titles.getOrDefault(name, name));
        protocol.setValue(now.forcedProtocols().values().stream().findFirst().orElse(AUTOMATIC));
        TextField services = ports(now.forcedProtocols().keySet(), "every connection");
        services.disableProperty().bind(protocol.valueProperty().isEqualTo(AUTOMATIC));
        TextField roce = ports(now.otherRocePorts(), "besides 4791");
        Node form = Dialogs.fields(List.of(
                Map.entry("UDP ports that carry RoCEv2", roce),
                Map.entry("Upper protocol", protocol),
                Map.entry("On service ports", services)));
        dialogs.confirm(
                "Decode as",
                form,
                "Read Again",
                Bindings.createBooleanBinding(
                        () -> !isValid(roce) || !isValid(services), roce.textProperty(), services.textProperty()),
                () -> {
                    Set<Integer> where = parse(services).isEmpty() ? Set.of(0) : parse(services);
                    Map<Integer, String> forced = protocol.getValue().equals(AUTOMATIC)
                            ? Map.of()
                            : where.stream().collect(Collectors.toMap(port -> port, port -> protocol.getValue()));
                    chosen.accept(new Options(parse(roce), forced, true, true).with(now.grammars()));
                });
    }

    private static TextField ports(Set<Integer> ports, String prompt) {
        TextField field = new TextField(ports.stream()
                .filter(port -> port != 0)
                .sorted()
                .map(String::valueOf)
                .collect(Collectors.joining(", ")));
        field.setPromptText(prompt);
        return field;
    }

    private static Stream<String> words(TextField field) {
        return Pattern.compile("[, ]+").splitAsStream(field.getText()).filter(word -> !word.isEmpty());
    }

    private static boolean isValid(TextField field) {
        return words(field).allMatch(word -> word.matches("\\d{1,5}") && Integer.parseInt(word) <= MAX_PORT);
    }

    private static Set<Integer> parse(TextField field) {
        return words(field).map(Integer::valueOf).collect(Collectors.toSet());
    }
}
