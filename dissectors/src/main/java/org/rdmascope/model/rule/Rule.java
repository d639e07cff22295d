package org.rdmascope.model.rule;

import java.io.Serializable;
import java.util.Locale;

/** A kind of finding, with the text that the reports, {@code rdmascope explain} and docs/findings.md show for it. */
public interface Rule extends Serializable {
    /** The name of its constant. */
    String name();

    Definition definition();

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
