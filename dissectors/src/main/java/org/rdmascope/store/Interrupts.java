package org.rdmascope.store;

import java.io.InterruptedIOException;

/** Long scans end when their thread is interrupted. */
public final class Interrupts {
    private Interrupts() {}

    public static void check() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("cancelled");
        }
    }
}
