package org.rdmascope.model.rule;

/** Findings about who broke a protocol. {@link Breach} has the rules. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum ConformanceRule implements Rule {
    PROTOCOL_VIOLATION(Area.STALLS
            .rule(
                    "A host broke a rule of the protocol",
                    "The finding names the rule, the value that was seen and the one that was due. It is an error if the peer refused it or data went wrong, a warning if the peer let it pass, and a note if it harms nobody.",
                    "Mend the driver, the firmware or the program of the host that is at fault. The other host is not to blame for refusing it.")
            .explains(
                    Symptom.REFUSAL,
                    Symptom.REFUSED_ACCESS,
                    Symptom.SILENCE,
                    Symptom.BLOCKED,
                    Symptom.LOSS,
                    Symptom.STUCK_WORK,
                    Symptom.HANG_UP,
                    Symptom.NO_CONNECTION,
                    Symptom.REFUSED_COMMAND,
                    Symptom.MISSING_PACKETS));

    private final Definition definition;

    ConformanceRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
