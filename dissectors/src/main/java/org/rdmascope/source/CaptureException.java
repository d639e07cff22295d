package org.rdmascope.source;

import java.io.IOException;

/** Input that cannot be read. The message is one line for the user, and names the cause. */
public final class CaptureException extends IOException {
    private static final long serialVersionUID = 1;

    public CaptureException(String message) {
        super(message);
    }
}
