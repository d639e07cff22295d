package org.rdmascope.output.report;

/** A labelled sentence of a report. The text may quote packets. */
public record Line(String label, String text) {}
