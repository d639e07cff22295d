package org.rdmascope.model.rule;

import java.util.Set;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;

/** A group of rules, which the report names as checked or not. */
public enum Area {
    SETUP("Set-up"),
    DEPTH("Read depth (ORD/IRD)"),
    KEYS("Memory keys"),
    STALLS("Refusals, loss and stalls"),
    COMMANDS("Commands"),
    CONGESTION("Congestion"),
    DC("DC"),
    CAPTURE("The capture itself");

    private final String title;

    Area(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public Definition rule(String ruleTitle, String explanation, String advice) {
        return new Definition(
                this, ruleTitle, explanation, advice, Set.of(), null, Set.of(), false, Definition.Extent.ANYTHING);
    }

    /** Whether the connection has anything for this area to judge. */
    public boolean concerns(ConnectionResult connection) {
        boolean used = connection.established()
                && connection.active().packets() + connection.passive().packets() > 0;
        boolean dc = connection.service() == Service.DC;
        return switch (this) {
            case SETUP -> connection.service() != Service.UD || connection.setup() != Setup.INFERRED;
            case STALLS, CONGESTION -> used;
            case DEPTH -> used && !dc && connection.service().isReliable();
            case KEYS -> used && !connection.totals().keys().isEmpty();
            case COMMANDS -> used && connection.protocolName() != null;
            case DC -> used && dc;
            case CAPTURE -> false;
        };
    }
}
