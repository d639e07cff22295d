package org.rdmascope.gui.model;

/** The tabs of an open capture, in order. */
public enum View {
    PACKETS("Packets"),
    FINDINGS("Findings"),
    CONNECTIONS("Connections"),
    SEQUENCE("Sequence"),
    KEYS("Key chains"),
    PLOTS("Plots"),
    IO("I/O"),
    OPERATIONS("Operations"),
    FLOWS("Flows"),
    SESSIONS("Sessions"),
    PATH("Taps");

    public final String title;

    View(String title) {
        this.title = title;
    }

    public boolean hasTimeAxis() {
        return this == PLOTS || this == FLOWS || this == SESSIONS;
    }
}
