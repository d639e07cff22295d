package org.rdmascope.model;

import java.io.Serializable;

/** One thing that an upper protocol's set-up said or agreed. */
public record Fact(Topic topic, String name, String value) implements Serializable {
    public enum Topic {
        PRIVATE_DATA,
        /** From the private data of a rejection: why, in words. */
        REJECTION,
        /** Agreed in messages after the transport's set-up. */
        LOGIN,
        /** The name is that of a group of connections between two hosts, and the value this one's part in it. */
        GROUP
    }
}
