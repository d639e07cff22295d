package org.rdmascope.fuzz;

import java.io.IOException;
import java.util.List;

/** Something that takes bytes from strangers. {@code docs/limits.md} says how to fuzz these. */
interface FuzzTarget {
    List<String> NAMES = List.of(
            "readers",
            "headers",
            "mpa",
            "conversations",
            "sflow",
            "management",
            "nfs",
            "hosts",
            "share",
            "taps",
            "filter");

    /** Returns normally for any input whatever, unless it has found a fault. */
    void run(byte[] input) throws IOException;

    /** Good inputs to start from, made from the samples and from synthetic traffic. */
    List<byte[]> seeds() throws IOException;

    static FuzzTarget named(String name) throws IOException {
        return switch (name) {
            case "readers" -> new ReadersTarget();
            case "headers" -> new HeadersTarget();
            case "mpa" -> new MpaTarget();
            case "conversations" -> new ConversationsTarget();
            case "sflow" -> new SflowTarget();
            case "management" -> new ManagementTarget();
            case "nfs" -> new NfsTarget();
            case "hosts" -> new HostsTarget();
            case "share" -> new ShareTarget();
            case "taps" -> new TapsTarget();
            case "filter" -> new FilterTarget();
            default -> throw new IllegalArgumentException("the targets are " + NAMES);
        };
    }

    static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
