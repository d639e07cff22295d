package org.rdmascope.spark;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.rdmascope.api.CaptureAnalysis;
import org.rdmascope.engine.Options;
import org.rdmascope.model.flow.FlowOptions;
import org.rdmascope.protocol.Protocols;
import org.rdmascope.text.Words;

/** The options of one read. A wrong one is refused on the driver, before any task starts. */
record Request(TreeMap<String, String> options) implements Serializable {
    private static final String PACKETS = "packets";
    private static final int MAX_PORT = 0xffff;

    /** Which files are read as one capture. */
    enum Grouping {
        RING,
        FOLDER,
        NONE
    }

    static Request of(Map<String, String> given) {
        TreeMap<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(given);
        Request request = new Request(options);
        request.engineOptions();
        request.grouping();
        return request;
    }

    List<String> tableNames() {
        List<String> names = list("table");
        return names.isEmpty() && options.containsKey("fields") ? List.of(PACKETS) : names;
    }

    RowMaker rows() {
        List<String> names = tableNames();
        if (names.equals(List.of(PACKETS))) {
            return new PacketRows(
                    list("fields"),
                    options.getOrDefault("filter", ""),
                    choice("occurrence", PacketRows.Occurrence.FIRST));
        }
        if (options.containsKey("fields") || options.containsKey("filter")) {
            throw new IllegalArgumentException("the options 'fields' and 'filter' are for the table " + PACKETS);
        }
        if (names.isEmpty() || !CaptureAnalysis.tables().containsAll(names)) {
            throw new IllegalArgumentException("the option 'table' must be " + PACKETS + ", or one or more of "
                    + String.join(", ", CaptureAnalysis.tables()));
        }
        return new TableRows(names);
    }

    /** The files, folders and globs. Spark passes several as a JSON array. */
    List<String> paths() {
        List<String> paths = new ArrayList<>();
        try {
            paths.addAll(List.of(new ObjectMapper().readValue(options.getOrDefault("paths", "[]"), String[].class)));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("the option 'paths' is not a JSON array of names", e);
        }
        if (options.containsKey("path")) {
            paths.add(options.get("path"));
        }
        if (paths.isEmpty()) {
            throw new IllegalArgumentException("give load() a capture, a folder or a glob");
        }
        return paths;
    }

    Grouping grouping() {
        return choice("group", Grouping.RING);
    }

    Options engineOptions() {
        Set<Integer> rocePorts = new HashSet<>();
        list("rocePorts").forEach(port -> rocePorts.add((int) number("rocePorts", port, MAX_PORT)));
        Map<Integer, String> protocols = new HashMap<>();
        for (String rule : list("protocols")) {
            int equals = rule.indexOf('=');
            String protocol = rule.substring(equals + 1);
            if (!protocol.equals("none")
                    && Protocols.ALL.stream().noneMatch(known -> known.name().equals(protocol))) {
                throw new IllegalArgumentException("the option 'protocols' names no protocol in '" + rule + "'");
            }
            protocols.put(equals < 0 ? 0 : (int) number("protocols", rule.substring(0, equals), MAX_PORT), protocol);
        }
        long linkSpeed = number("linkSpeed", options.getOrDefault("linkSpeed", "0"), Long.MAX_VALUE);
        return new Options(rocePorts, protocols, true, true).with(new FlowOptions(linkSpeed, 0));
    }

    private List<String> list(String option) {
        return Stream.of(options.getOrDefault(option, "").split("[,\\s]+", -1))
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
    }

    private static long number(String option, String text, long most) {
        if (!text.matches("\\d{1,18}") || Long.parseLong(text) > most) {
            throw new IllegalArgumentException("the option '" + option + "' cannot be '" + text + "'");
        }
        return Long.parseLong(text);
    }

    private <E extends Enum<E>> E choice(String option, E usual) {
        String given = options.getOrDefault(option, usual.name());
        List<E> all = List.of(usual.getDeclaringClass().getEnumConstants());
        return all.stream()
                .filter(one -> one.name().equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the option '" + option + "' must be one of "
                        + all.stream().map(Words::of).toList()));
    }
}
