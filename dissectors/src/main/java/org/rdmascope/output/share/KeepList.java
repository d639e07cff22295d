package org.rdmascope.output.share;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Says what becomes of each field. The list itself, with its reasons, is {@code fields.txt} beside this class. */
final class KeepList {
    private final Map<String, Decision> decisions = new HashMap<>();

    KeepList(String text) {
        text.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .forEach(line -> add(line.strip().split("\\s+", -1)));
    }

    static KeepList standard() throws IOException {
        try (InputStream in = Objects.requireNonNull(KeepList.class.getResourceAsStream("fields.txt"))) {
            return new KeepList(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    private void add(String[] words) {
        Decision decision = Decision.parse(words[0]);
        String name = "";
        for (int i = 1; i < words.length; i++) {
            char first = words[i].charAt(0);
            name = first == '.' || first == ':'
                    ? name.substring(0, Math.max(0, name.lastIndexOf(first))) + words[i]
                    : words[i];
            if (decisions.put(name, decision) != null) {
                throw new IllegalArgumentException("fields.txt decides twice on " + name);
            }
        }
    }

    Set<String> names() {
        return decisions.keySet();
    }

    Decision of(String name) {
        return decisions.getOrDefault(name, Decision.ZERO);
    }
}
