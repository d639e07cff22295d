package org.rdmascope.model;

/** How bad a finding is, with all that follows from it: the worst severity among them, and then the most time lost. */
public record Harm(Severity severity, long nanos) implements Comparable<Harm> {
    public static Harm of(Finding finding) {
        return new Harm(finding.severity(), finding.cost().nanos());
    }

    /** A cause and its effect lose the same time, so the two do not add up. */
    public Harm with(Harm other) {
        return new Harm(severity.isAtLeast(other.severity) ? severity : other.severity, Math.max(nanos, other.nanos));
    }

    @Override
    public int compareTo(Harm other) {
        return severity != other.severity ? severity.compareTo(other.severity) : Long.compare(nanos, other.nanos);
    }
}
