package org.rdmascope.diagnosis;

/** The last event of a run. Every connection has been closed. */
public record CaptureEnded(CaptureFacts capture) {}
