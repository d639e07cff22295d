package org.rdmascope.analysis.hosts;

/**
 * A snapshot that cannot be used.
 *
 * @param file the capture that holds it; empty if that has no name
 */
public record IgnoredSnapshot(String file, String reason) {}
