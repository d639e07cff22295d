package org.rdmascope.source.live;

import java.io.IOException;

/** A file of ours could not be written, which is no fault of the source. The message is for the user. */
public final class WriteFailure extends IOException {
    private static final long serialVersionUID = 1;

    WriteFailure(String message, IOException cause) {
        super(message, cause);
    }
}
