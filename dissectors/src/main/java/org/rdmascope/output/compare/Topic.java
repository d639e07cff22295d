package org.rdmascope.output.compare;

/** What a comparison looks at, in the order in which it is shown. */
public enum Topic {
    FINDINGS("Findings"),
    CAPTURE("Capture"),
    SETUP("Set-up"),
    PRIVATE_DATA("Private data"),
    LOGIN("Login"),
    DEPTHS("Depths"),
    OPERATIONS("Operation mix"),
    COMMANDS("Command mix"),
    LATENCY("Latency");

    private final String title;

    Topic(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
