package org.rdmascope.text;

import java.util.Objects;

/** Which rdmascope this is. */
public final class Version {
    private Version() {}

    /** Only the jars of the front ends state it, so it takes a class of one. */
    public static String of(Class<?> frontEnd) {
        return "rdmascope "
                + Objects.requireNonNullElse(frontEnd.getPackage().getImplementationVersion(), "(not packaged)");
    }
}
