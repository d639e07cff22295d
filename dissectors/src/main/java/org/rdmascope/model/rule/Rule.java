package org.rdmascope.model.rule;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A kind of finding, with the text that the reports, {@code rdmascope explain} and docs/findings.md show for it. */
public interface Rule extends Serializable {
    /** The name of its constant. */
    String name();

    Definition definition();

    static List<Rule> all() {
        return Stream.<Rule[]>of(
                        SetupRule.values(),
                        DepthRule.values(),
                        KeyRule.values(),
                        PathRule.values(),
                        TapRule.values(),
                        CommandRule.values(),
                        SessionRule.values(),
                        FabricRule.values(),
                        DcRule.values(),
                        HostRule.values(),
                        CaptureRule.values())
                .flatMap(Stream::of)
                .toList();
    }

    static Optional<Rule> withId(String id) {
        return all().stream().filter(rule -> rule.id().equals(id)).findFirst();
    }

    /** Users' scripts depend on it, so a rule's constant is never renamed. */
    default String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    default Area area() {
        return definition().area();
    }

    default String title() {
        return definition().title();
    }

    default String explanation() {
        return definition().explanation();
    }

    default String advice() {
        return definition().advice();
    }
}
