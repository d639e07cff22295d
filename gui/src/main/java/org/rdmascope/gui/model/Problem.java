package org.rdmascope.gui.model;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Something that went wrong, for a dialog. */
public record Problem(String title, String message) {
    static Problem of(String title, Throwable cause) {
        if (cause instanceof UncheckedIOException wrapper) {
            return of(title, Objects.requireNonNull(wrapper.getCause()));
        }
        if (cause instanceof OutOfMemoryError) {
            return new Problem(title, "Java ran out of memory. Give it more, for example with JAVA_OPTS=-Xmx2g.");
        }
        StackTraceElement[] trace = cause.getStackTrace();
        return new Problem(
                title,
                cause instanceof IOException
                        ? String.valueOf(cause.getMessage())
                        : "This is a bug in rdmascope: " + cause + (trace.length == 0 ? "" : " at " + trace[0]));
    }
}
