package org.rdmascope.model.rule;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a rule says and needs, and its place among causes and consequences.
 *
 * @param needs without these the rule may miss its fault, so its area counts as not checked
 * @param symptom what its findings are, for those that other findings can explain
 * @param explains the symptoms that its warnings and errors account for
 * @param betweenHosts whether they do so on every connection between the same two hosts, and not only on their own
 * @param extent how much a finding can account for
 */
public record Definition(
        Area area,
        String title,
        String explanation,
        String advice,
        Set<Need> needs,
        @Nullable Symptom symptom,
        Set<Symptom> explains,
        boolean betweenHosts,
        Extent extent) {
    public enum Extent {
        /** Whatever follows it. */
        ANYTHING,
        /** As many lost packets as it counts. */
        ITS_PACKETS,
        /** A wait about as long as its own. */
        ITS_TIME
    }

    public Definition accountsFor(Extent most) {
        return new Definition(area, title, explanation, advice, needs, symptom, explains, betweenHosts, most);
    }

    public Definition needs(Need... all) {
        return new Definition(area, title, explanation, advice, Set.of(all), symptom, explains, betweenHosts, extent);
    }

    public Definition is(Symptom kind) {
        return new Definition(area, title, explanation, advice, needs, kind, explains, betweenHosts, extent);
    }

    public Definition explains(Symptom... kinds) {
        return new Definition(area, title, explanation, advice, needs, symptom, Set.of(kinds), false, extent);
    }

    public Definition explainsBetweenHosts(Symptom... kinds) {
        return new Definition(area, title, explanation, advice, needs, symptom, Set.of(kinds), true, extent);
    }

    /** For a cause that stops all traffic between two hosts. */
    public Definition cutsOffHosts() {
        return explainsBetweenHosts(
                Symptom.SILENCE, Symptom.STUCK_WORK, Symptom.HANG_UP, Symptom.NO_CONNECTION, Symptom.SLOWNESS);
    }
}
