package org.rdmascope.diagnosis.contrast;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Value;

/**
 * What sets some commands that a person chose apart from others, by the search that describes failures.
 *
 * @param shares empty if nothing does
 * @param isBeyondChance false for a clean difference among too few commands for chance to be judged
 */
public record Distinction(List<Share> shares, boolean isBeyondChance, String advice) {
    public static final Distinction NONE = new Distinction(List.of(), false, "");

    /** A trait, whose phrase goes on after "they are", and the parts of both groups that have it, from 0 to 1. */
    public record Share(Sentence phrase, double ofChosen, double ofOthers) {}

    /** The traits in which the chosen gather. The others must have run meanwhile, or time alone would yield some. */
    public static Distinction among(List<Specimen> chosen, List<Specimen> meanwhile) {
        List<Case> subject = List.copyOf(chosen);
        return of(new Cluster(subject, subject, List.copyOf(meanwhile)).traits(), true, chosen, meanwhile);
    }

    /** The choices in which all the chosen agree, and differ from all the others. */
    public static Distinction between(List<Specimen> chosen, List<Specimen> others) {
        List<Trait> traits = new ArrayList<>();
        for (Attribute attribute : Attribute.values()) {
            Value value = Contrast.common(attribute, chosen);
            boolean counts = attribute.sort == Attribute.Sort.LABEL || attribute.sort == Attribute.Sort.CHOICE;
            if (counts && value != null && traits.size() < Contrast.MOST_DIFFERENCES) {
                Trait trait = new Trait.Equal(attribute, value);
                if (others.stream().anyMatch(other -> other.valueOf(attribute) != null)
                        && others.stream().noneMatch(trait::fits)) {
                    traits.add(trait);
                }
            }
            // Another kind of command differs in much else by its nature.
            if (attribute == Attribute.COMMAND && traits.stream().anyMatch(trait -> trait.attribute() == attribute)) {
                break;
            }
        }
        return of(traits, false, chosen, others);
    }

    private static Distinction of(
            List<Trait> traits, boolean isBeyondChance, List<Specimen> chosen, List<Specimen> others) {
        if (traits.isEmpty()) {
            return NONE;
        }
        Attribute telling = traits.stream()
                .map(Trait::attribute)
                .filter(attribute -> attribute != Attribute.COMMAND)
                .findFirst()
                .orElse(null);
        return new Distinction(
                traits.stream()
                        .map(trait -> new Share(trait.phrase(), share(trait, chosen), share(trait, others)))
                        .toList(),
                isBeyondChance,
                telling == null ? "" : (telling.lead == Lead.HOST ? Lead.SETTINGS : telling.lead).advice);
    }

    private static double share(Trait trait, List<Specimen> group) {
        return (double) group.stream().filter(trait::fits).count() / group.size();
    }
}
