package org.rdmascope.model.rule;

/** The dynamically connected transport. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum DcRule implements Rule {
    DC_CONNECT_RETRIED(Area.DC
            .rule(
                    "DC connects were refused or repeated",
                    "The target refuses a DC connect with a CNAK when it has no free context; that says nothing about the access key. DC has no public standard, so this rests on a reconstructed layout.",
                    "If it is frequent, spread the initiators over more targets or keep connections for longer.")
            .needs(Need.DC_CONNECT)),
    DC_KEY_MISMATCH(Area.DC
            .rule(
                    "Possible DC key mismatch",
                    "Connects to this target succeeded with another access key, and this one got no positive answer. What a wrong key causes on the wire is not known, so this is a hint only.",
                    "Compare the initiator's key with the target's, and read the target's key violation counter.")
            .needs(Need.DC_CONNECT));

    private final Definition definition;

    DcRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
