package org.rdmascope.grammar.compile;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place in a grammar's YAML, which may hold nothing. */
public final class Spec {
    private final KsyFile file;
    private final @Nullable Spec parent;
    private final String key;
    private final @Nullable Object value;

    Spec(KsyFile file, @Nullable Spec parent, String key, @Nullable Object value) {
        this.file = file;
        this.parent = parent;
        this.key = key;
        this.value = value;
    }

    public boolean isTop() {
        return parent == null;
    }

    public Spec parent() {
        return Objects.requireNonNull(parent);
    }

    /** In a list, its index. */
    public String key() {
        return key;
    }

    public boolean exists() {
        return value != null;
    }

    public String text() {
        return value == null || value instanceof Map || value instanceof List ? "" : value.toString();
    }

    public List<Spec> children() {
        List<Spec> children = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((name, child) -> children.add(new Spec(file, this, String.valueOf(name), child)));
        } else if (value instanceof List<?> list) {
            list.forEach(child -> children.add(new Spec(file, this, Integer.toString(children.size()), child)));
        }
        return children;
    }

    public Spec get(String name) {
        return children().stream()
                .filter(child -> child.key.equals(name))
                .findFirst()
                .orElseGet(() -> new Spec(file, this, name, null));
    }

    public boolean has(String name) {
        return get(name).exists();
    }

    /** This type and those inside it. */
    Stream<Spec> types() {
        return Stream.concat(Stream.of(this), get("types").children().stream().flatMap(Spec::types));
    }

    /** The attributes and instances of this type and of those inside it. */
    public Stream<Spec> allMembers() {
        return types().flatMap(type ->
                Stream.concat(type.get("seq").children().stream(), type.get("instances").children().stream()));
    }

    private List<String> path() {
        List<String> path = new ArrayList<>();
        for (Spec at = this; at.parent != null; at = at.parent) {
            path.add(0, at.key);
        }
        return path;
    }

    public IOException error(String reason) {
        return file.error(file.lineOf(path()), reason);
    }
}
