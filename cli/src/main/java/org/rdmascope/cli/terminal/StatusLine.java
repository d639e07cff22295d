package org.rdmascope.cli.terminal;

import java.io.PrintWriter;

/** One line of standard error that is drawn over and over, if that is a terminal. */
public final class StatusLine {
    private static final String ERASE = "\r\033[K";

    private final PrintWriter err;
    private boolean enabled;
    private boolean shown;

    StatusLine(PrintWriter err, boolean enabled) {
        this.err = err;
        this.enabled = enabled;
    }

    public synchronized boolean isEnabled() {
        return enabled;
    }

    public synchronized void show(String text) {
        if (enabled) {
            err.print(ERASE + text);
            err.flush();
            shown = true;
        }
    }

    public synchronized void clear() {
        if (shown) {
            err.print(ERASE);
            err.flush();
            shown = false;
        }
    }

    /** Clears the line for good. */
    public synchronized void retire() {
        clear();
        enabled = false;
    }
}
